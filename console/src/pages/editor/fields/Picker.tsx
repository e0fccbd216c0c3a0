import { ActionIcon, NavLink, Popover, Stack, Text, TextInput } from '@mantine/core';
import { IconCirclePlus } from '@tabler/icons-react';
import { createContext, useContext, useMemo, useRef, useState, type ReactNode } from 'react';
import { counted } from '../../../components/words';
import { isFields, textOf } from '../draft/values';
import { pickables } from './paths';

/** What the expressions below it see, and how to get more into it. */
export const ScopeContext = createContext<{ scope: unknown; hint?: string }>({ scope: {} });

const MOST_SHOWN = 100;

function glimpse(value: unknown): string {
  if (Array.isArray(value)) return `A list of ${counted(value.length, 'item')}`;
  return isFields(value) ? counted(Object.keys(value).length, 'field') : textOf(value).slice(0, 200) || 'Empty';
}

function FieldList({ onPick }: { onPick: (path: string) => void }): ReactNode {
  const { scope, hint } = useContext(ScopeContext);
  const [search, setSearch] = useState('');
  const all = useMemo(() => pickables(scope), [scope]);
  const found = all.filter(({ path, value }) =>
    `${path} ${glimpse(value)}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  return (
    <Stack gap={6}>
      <TextInput
        aria-label="Search the fields"
        placeholder="Search by name or value"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
        onKeyDown={(event) => event.key === 'Enter' && found[0] && (event.preventDefault(), onPick(found[0].path))}
      />
      <Stack gap={0} mah={280} style={{ overflowY: 'auto' }}>
        {found.slice(0, MOST_SHOWN).map(({ path, value }) => (
          <NavLink
            key={path}
            component="button"
            py={4}
            flex="none"
            bdrs="sm"
            onClick={() => onPick(path)}
            label={
              <Text span size="xs" ff="monospace" style={{ overflowWrap: 'anywhere' }}>
                {path}
              </Text>
            }
            description={
              <Text span size="xs" lineClamp={1}>
                {glimpse(value)}
              </Text>
            }
          />
        ))}
      </Stack>
      <Text size="xs" c="dimmed" px="xs">
        {found.length > MOST_SHOWN && 'Search to see the rest. '}
        {found.length === 0 && 'No field found. '}
        {hint}
      </Text>
    </Stack>
  );
}

export function Picker({ label, onPick }: { label: string; onPick: (path: string) => void }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  return (
    <Popover opened={isOpen} onChange={setOpen} position="bottom-end" width={350} shadow="md" trapFocus>
      <Popover.Target>
        <ActionIcon
          ref={button}
          variant="subtle"
          title="Pick a field"
          aria-label={`Pick a field for ${label}`}
          onClick={() => setOpen(!isOpen)}
        >
          <IconCirclePlus size={18} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown p="xs" onKeyDown={({ key }) => key === 'Escape' && button.current?.focus()}>
        <FieldList onPick={(path) => (setOpen(false), onPick(path))} />
      </Popover.Dropdown>
    </Popover>
  );
}
