import { Accordion, Card, Group, NativeSelect, Stack } from '@mantine/core';
import { IconWebhook } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useList } from '../../api/queries';
import { Empty } from '../../components/Empty';
import { Loaded } from '../../components/Loaded';
import { TimeFilter } from '../../components/TimeFilter';
import { CallRow } from './CallRow';

const OUTCOMES = [
  { value: '', label: 'All calls' },
  { value: 'true', label: 'Delivered' },
  { value: 'false', label: 'Failed' },
];

export function CallHistory({ id }: { id: string }): ReactNode {
  const [search, setSearch] = useSearchParams();
  const [opened, setOpened] = useState<string[]>([]);
  const [ok = '', from = '', to = ''] = ['ok', 'from', 'to'].map((name) => search.get(name) ?? '');
  const calls = useList('/api/endpoints/{id}/calls', { id, ok, from, to }, { live: true });
  const filter = (change: Record<string, string>): void =>
    setSearch(
      Object.entries({ ok, from, to, ...change }).filter(([, value]) => value),
      { replace: true },
    );
  return (
    <Stack>
      <Group gap="xs">
        <NativeSelect
          label="Outcome"
          w={{ base: '100%', xs: 160 }}
          data={OUTCOMES}
          value={ok}
          onChange={({ target }) => filter({ ok: target.value })}
        />
        <TimeFilter end="from" value={from} onChange={(time) => filter({ from: time })} />
        <TimeFilter end="to" value={to} onChange={(time) => filter({ to: time })} />
      </Group>
      <Loaded query={calls}>
        {(items) =>
          items.length === 0 ? (
            <Empty icon={IconWebhook} title={ok || from || to ? 'No calls match' : 'No calls yet'}>
              {ok || from || to
                ? 'Try another outcome or a longer period.'
                : 'Send a test, or deliver to this endpoint from a bundle.'}
            </Empty>
          ) : (
            <Card p={0}>
              <Accordion multiple mb={-1} value={opened} onChange={setOpened}>
                {items.map((call) => (
                  <CallRow key={call.id} call={call} isOpen={opened.includes(call.id)} />
                ))}
              </Accordion>
            </Card>
          )
        }
      </Loaded>
    </Stack>
  );
}
