import { Button, Checkbox, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Schemas } from '../../api/client';
import { counted } from '../../components/words';
import { AttemptRow } from './AttemptRow';
import classes from './journal.module.css';

const AT_FIRST = 20;
const MORE = 200;

interface Props {
  attempts: Schemas['Attempt'][];
  hasError: boolean;
}

/** Oldest first. Of a long loop only the end is drawn, until the user asks for more. */
export function Attempts({ attempts, hasError }: Props): ReactNode {
  const [limit, setLimit] = useState(AT_FIRST);
  const [onlyErrors, setOnlyErrors] = useState(false);
  const matching = [...attempts.entries()].filter(([, { error }]) => error || !onlyErrors);
  const lastError = hasError ? attempts.findLastIndex(({ error }) => error) : -1;
  return (
    <>
      {attempts.length > AT_FIRST && (
        <div className={classes.row}>
          <Text c="dimmed">{counted(attempts.length, 'attempt')}</Text>
          <Checkbox size="xs" label="Only errors" checked={onlyErrors} onChange={() => setOnlyErrors(!onlyErrors)} />
          {matching.length > limit && (
            <Button variant="subtle" size="compact-xs" onClick={() => setLimit(limit + MORE)}>
              Show {Math.min(MORE, matching.length - limit)} earlier
            </Button>
          )}
        </div>
      )}
      {matching.slice(-limit).map(([at, attempt]) => (
        <AttemptRow key={at} attempt={attempt} isLastError={at === lastError} />
      ))}
    </>
  );
}
