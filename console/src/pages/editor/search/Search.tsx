import './search.css';
import { Box, Button, Loader, Modal, Text, TextInput } from '@mantine/core';
import { IconArrowLeft, IconChevronRight, IconSearch } from '@tabler/icons-react';
import { useId, useRef, useState, type ClipboardEvent, type KeyboardEvent, type ReactNode } from 'react';
import { defineMessages } from '../../../messages';
import { LookIcon } from '../../../picture/LookIcon';
import { useKeyKeeping } from '../controls/curl/key-keeping';
import { KeyChoices } from '../controls/curl/KeyChoices';
import { isCurl } from '../controls/curl/read-curl';
import type { App, Choice, Family, Offer } from './offers';
import { useResults } from './results';

const say = defineMessages({
  title: {
    en: '{family, select, steps {Add a step} other {What starts this bundle?}}',
    ru: '{family, select, steps {Добавить шаг} other {Что запускает связку?}}',
  },
  search: {
    en: '{family, select, steps {Search apps, actions and tools} other {Search apps and events}}',
    ru: '{family, select, steps {Поиск приложений, действий и инструментов} other {Поиск приложений и событий}}',
  },
  searchIn: { en: 'Search in {name}', ru: 'Поиск в приложении {name}' },
  back: { en: 'All apps', ru: 'Все приложения' },
  more: { en: 'Show more', ru: 'Показать ещё' },
});

interface OptionProps {
  id: string;
  offer: Offer;
  isActive: boolean;
  onClick: () => void;
}

function Option({ id, offer, isActive, onClick }: OptionProps): ReactNode {
  return (
    <div
      id={id}
      role="option"
      aria-label={offer.title}
      aria-description={offer.detail}
      aria-selected={isActive}
      onClick={onClick}
    >
      <LookIcon look={offer} />
      <div>
        <Text fw={550}>{offer.title}</Text>
        <Text size="xs" c="dimmed" lineClamp={2}>
          {offer.detail}
        </Text>
      </div>
      {'app' in offer && <IconChevronRight size={16} aria-hidden />}
    </div>
  );
}

interface Props {
  family: Family;
  isSheet: boolean;
  onChoose: (choice: Choice) => void;
  onClose: () => void;
}

/** One search over all that can be a step, or over all that can be the trigger. */
export function Search({ family, isSheet, onChoose, onClose }: Props): ReactNode {
  const listId = useId();
  const box = useRef<HTMLInputElement>(null);
  const [query, setQuery] = useState('');
  const [app, setApp] = useState<App>();
  const [activeId, setActiveId] = useState<string>();
  const { groups, isLoading, notes, pasted, showMore } = useResults(family, query, app);
  const keeping = useKeyKeeping(pasted);
  const all = groups.flatMap(({ offers }) => offers);
  const active = all.find(({ id }) => id === activeId) ?? all[0];
  const elementId = (offer: Offer): string => `${listId}-${all.indexOf(offer)}`;
  const label = app ? say.searchIn({ name: app.name }) : say.search({ family });

  function look(words: string, within: App | undefined): void {
    setQuery(words);
    setApp(within);
    setActiveId(undefined);
    box.current?.focus();
  }

  function take(offer: Offer): void {
    if ('app' in offer) look('', offer.app);
    else if (!pasted) onChoose(offer.choice);
    else keeping.finish((request) => onChoose({ ...offer.choice, part: { ...offer.choice.part, request } }));
  }

  /** The box would drop a command's line breaks, which are part of it. */
  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData('text');
    if (!isCurl(text)) return;
    event.preventDefault();
    look(text, undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Backspace' && query === '' && !event.repeat) look('', undefined);
    if (!active || !['Enter', 'ArrowDown', 'ArrowUp'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Enter') return take(active);
    const next = all.at((all.indexOf(active) + (event.key === 'ArrowDown' ? 1 : -1)) % all.length) ?? active;
    setActiveId(next.id);
    document.getElementById(elementId(next))?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <Modal
      opened
      onClose={onClose}
      title={say.title({ family })}
      size={820}
      fullScreen={isSheet}
      returnFocus={false}
      classNames={{ content: 'search', body: 'search-body' }}
    >
      <TextInput
        ref={box}
        data-autofocus
        role="combobox"
        aria-label={label}
        aria-expanded
        aria-controls={listId}
        aria-activedescendant={active && elementId(active)}
        autoComplete="off"
        placeholder={label}
        leftSection={app ? <LookIcon look={{ icon: app }} size={22} /> : <IconSearch size={16} />}
        rightSection={(isLoading || keeping.isPending) && <Loader size="xs" />}
        value={query}
        onChange={({ target }) => look(target.value, app)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
      {app && (
        <Button
          variant="subtle"
          size="compact-sm"
          w="fit-content"
          mt="xs"
          leftSection={<IconArrowLeft size={14} />}
          onClick={() => look('', undefined)}
        >
          {say.back()}
        </Button>
      )}
      <div className="search-results">
        <div id={listId} role="listbox" aria-label={say.title({ family })} data-columns={(!app && !query) || undefined}>
          {groups.map(({ title, offers }) => (
            <div key={title} role="group" aria-label={title}>
              <Text size="xs" c="dimmed" fw={600} px={8} pt="sm" pb={4} aria-hidden>
                {title}
              </Text>
              {offers.map((offer) => (
                <Option
                  key={offer.id}
                  id={elementId(offer)}
                  offer={offer}
                  isActive={offer === active}
                  onClick={() => take(offer)}
                />
              ))}
            </div>
          ))}
        </div>
        {showMore && (
          <Button variant="subtle" fullWidth onClick={showMore}>
            {say.more()}
          </Button>
        )}
        {keeping.keys.length > 0 && (
          <Box px={8} pt="sm">
            <KeyChoices keeping={keeping} />
          </Box>
        )}
        <div role="status">
          {notes.map((note) => (
            <Text key={note} c="dimmed" px={8} pt="sm">
              {note}
            </Text>
          ))}
        </div>
      </div>
    </Modal>
  );
}
