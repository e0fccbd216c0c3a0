import { Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';
import { stringifyJson } from '../../api/json';
import { DataView } from '../../components/DataView';
import { Disclosure } from './Disclosure';
import classes from './journal.module.css';

const PREVIEW_CHARACTERS = 200;

interface Props {
  event: Schemas['Execution']['trigger'];
  startsOpen: boolean;
}

export function EventRow({ event, startsOpen }: Props): ReactNode {
  const [isOpen, { toggle }] = useDisclosure(startsOpen);
  const extras = Object.entries({ Query: event.query, Headers: event.headers });
  return (
    <div>
      <Disclosure isOpen={isOpen} onToggle={toggle}>
        <Text span fw={550}>
          Event
        </Text>
        <Text span size="xs" c="dimmed" ff="monospace" truncate className={classes.gist}>
          {!isOpen && stringifyJson(event.body).slice(0, PREVIEW_CHARACTERS)}
        </Text>
      </Disclosure>
      {isOpen && (
        <Stack gap={6} px="md" pb="sm">
          <DataView value={event.body} />
          {extras
            .filter(([, fields]) => Object.keys(fields).length > 0)
            .map(([title, fields]) => (
              <details key={title}>
                <Text component="summary" size="xs" c="dimmed" style={{ cursor: 'pointer' }}>
                  {title} ({Object.keys(fields).length})
                </Text>
                <DataView value={fields} />
              </details>
            ))}
        </Stack>
      )}
    </div>
  );
}
