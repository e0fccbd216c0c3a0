import { Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { TimeFilter } from '../../components/TimeFilter';
import { ERROR_NAMES } from '../../components/words';
import { useMe } from '../../shell/me';
import { NO_FILTER, useFilter } from './filter';
import classes from './journal.module.css';
import { SearchBox } from './SearchBox';
import { STATUSES, stepName } from './words';

const STATUS_NAMES = new Map([
  ['failed,retrying', 'Failed or retrying'],
  ...Object.entries(STATUSES).map(([status, { name }]) => [status, name] as const),
]);

/** A link may name a value that is not among the choices. It is added, so that the field never hides a filter. */
function choices(
  all: string,
  names: Map<string, string>,
  chosen = '',
  other = chosen,
): { value: string; label: string }[] {
  const labels = new Map([['', all], ...names]);
  if (!labels.has(chosen)) labels.set(chosen, other);
  return [...labels].map(([value, label]) => ({ value, label }));
}

export function Filters({ bundleNames }: { bundleNames: Map<string, string> }): ReactNode {
  const { timezone } = useMe();
  const [filter, change] = useFilter();
  const { q = '', bundleId = '', status = '', errorType = '', stepKey, cause, from, to } = filter;
  const [hasMore, { toggle }] = useDisclosure(Boolean(from ?? to));
  const hidden = hasMore ? 0 : [errorType, from, to].filter(Boolean).length;
  return (
    <Stack gap="xs" role="search" className={classes.filters}>
      <Group gap="xs">
        <SearchBox value={q} onChange={(text) => change({ q: text })} />
        <NativeSelect
          aria-label="Bundle"
          flex="1 1 160px"
          data={choices('All bundles', bundleNames, bundleId, 'Unknown bundle')}
          value={bundleId}
          onChange={({ target }) => change({ bundleId: target.value, stepKey: '', cause: '' })}
        />
        <NativeSelect
          aria-label="Status"
          flex="1 1 160px"
          data={choices('Any status', STATUS_NAMES, status, status.replaceAll(',', ' or '))}
          value={status}
          onChange={({ target }) => change({ status: target.value })}
        />
        <Button variant="default" aria-expanded={hasMore} onClick={toggle}>
          More filters{hidden > 0 && ` (${hidden})`}
        </Button>
        {Object.keys(filter).length > 0 && (
          <Button variant="subtle" onClick={() => change(NO_FILTER)}>
            Clear filters
          </Button>
        )}
      </Group>
      {hasMore && (
        <Group gap="xs" align="flex-start">
          <TimeFilter end="from" value={from} onChange={(iso) => change({ from: iso })} />
          <TimeFilter end="to" value={to} onChange={(iso) => change({ to: iso })} />
          <NativeSelect
            label="Kind of error"
            flex="1 1 200px"
            data={choices('Any', new Map(Object.entries(ERROR_NAMES)), errorType)}
            value={errorType}
            onChange={({ target }) => change({ errorType: target.value })}
          />
          <Text size="xs" c="dimmed" w="100%">
            Times are in {timezone}.
          </Text>
        </Group>
      )}
      {(stepKey ?? cause) && (
        <Text c="dimmed" lineClamp={2}>
          Only errors{cause && ' of one cause'}
          {stepKey && ` in: ${stepName(stepKey)}`}
        </Text>
      )}
    </Stack>
  );
}
