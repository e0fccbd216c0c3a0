import { Button, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { TimeFilter } from '../../components/TimeFilter';
import { ERROR_NAMES } from '../../components/words';
import { defineMessages } from '../../messages';
import { useMe } from '../../shell/me';
import { NO_FILTER, useFilter, type Filter } from './filter';
import classes from './journal.module.css';
import { SearchBox } from './SearchBox';
import { StepName } from './StepName';
import { statusNames, stepName } from './words';

const say = defineMessages({
  bundle: { en: 'Bundle', ru: 'Связка' },
  allBundles: { en: 'All bundles', ru: 'Все связки' },
  unknownBundle: { en: 'Unknown bundle', ru: 'Неизвестная связка' },
  status: { en: 'Status', ru: 'Статус' },
  anyStatus: { en: 'Any status', ru: 'Любой статус' },
  resendable: { en: 'Failed or retrying', ru: 'Ошибка или ждёт переотправки' },
  more: { en: 'More filters', ru: 'Ещё фильтры' },
  clear: { en: 'Clear filters', ru: 'Сбросить фильтры' },
  errorType: { en: 'Kind of error', ru: 'Вид ошибки' },
  anyError: { en: 'Any', ru: 'Любой' },
  zone: { en: 'Times are in {timezone}.', ru: 'Время указано в поясе {timezone}.' },
  ofCause: { en: 'Only errors of one cause', ru: 'Только ошибки с одной причиной' },
  inStep: { en: 'Only errors in: <step></step>', ru: 'Только ошибки в одном месте: <step></step>' },
  ofCauseInStep: {
    en: 'Only errors of one cause in: <step></step>',
    ru: 'Только ошибки с одной причиной: <step></step>',
  },
});

const inWords = (names: Record<string, () => string>): Map<string, string> =>
  new Map(Object.entries(names).map(([value, name]) => [value, name()]));

function statusChoices(chosen: string): { value: string; label: string }[] {
  const names = inWords(statusNames);
  const chosenNames = chosen.split(',').map((status) => names.get(status) ?? status);
  return choices(
    say.anyStatus(),
    new Map([['failed,retrying', say.resendable()], ...names]),
    chosen,
    chosenNames.join(', '),
  );
}

function errorsNote({ bundleId, stepKey, cause }: Filter): ReactNode {
  if (!stepKey) return say.ofCause();
  const step = (): ReactNode => (bundleId ? <StepName bundleId={bundleId} stepKey={stepKey} /> : stepName(stepKey));
  return (cause ? say.ofCauseInStep : say.inStep).rich({ step });
}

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
          aria-label={say.bundle()}
          flex="1 1 160px"
          data={choices(say.allBundles(), bundleNames, bundleId, say.unknownBundle())}
          value={bundleId}
          onChange={({ target }) => change({ bundleId: target.value, stepKey: '', cause: '' })}
        />
        <NativeSelect
          aria-label={say.status()}
          flex="1 1 160px"
          data={statusChoices(status)}
          value={status}
          onChange={({ target }) => change({ status: target.value })}
        />
        <Button variant="default" aria-expanded={hasMore} onClick={toggle}>
          {say.more()}
          {hidden > 0 && ` (${hidden})`}
        </Button>
        {Object.keys(filter).length > 0 && (
          <Button variant="subtle" onClick={() => change(NO_FILTER)}>
            {say.clear()}
          </Button>
        )}
      </Group>
      {hasMore && (
        <Group gap="xs" align="flex-start">
          <TimeFilter end="from" value={from} onChange={(iso) => change({ from: iso })} />
          <TimeFilter end="to" value={to} onChange={(iso) => change({ to: iso })} />
          <NativeSelect
            label={say.errorType()}
            flex="1 1 200px"
            data={choices(say.anyError(), inWords(ERROR_NAMES), errorType)}
            value={errorType}
            onChange={({ target }) => change({ errorType: target.value })}
          />
          <Text size="xs" c="dimmed" w="100%">
            {say.zone({ timezone })}
          </Text>
        </Group>
      )}
      {(stepKey ?? cause) && (
        <Text c="dimmed" lineClamp={2}>
          {errorsNote(filter)}
        </Text>
      )}
    </Stack>
  );
}
