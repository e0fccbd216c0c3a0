import { Anchor, Box, Button, Card, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { urlOf, type Schemas } from '../../api/client';
import { Can } from '../../components/Can';
import { Time } from '../../components/Time';
import { ERROR_NAMES } from '../../components/words';
import { defineMessages } from '../../messages';
import { AutomaticResendOffer } from './AutomaticResendOffer';
import { useErrorGroups } from './error-groups';
import type { Filter } from './filter';
import classes from './journal.module.css';
import { Remedy } from './Remedy';
import { StepError, StepName } from './StepName';

const say = defineMessages({
  title: { en: 'Errors by cause', ru: 'Ошибки по причинам' },
  notGrouped: { en: 'The errors could not be grouped.', ru: 'Не удалось сгруппировать ошибки.' },
  failedPolls: {
    en: '{count, plural, one {# failed poll} other {# failed polls}}',
    ru: '{count, plural, one {# неудачный опрос} few {# неудачных опроса} many {# неудачных опросов} other {# неудачного опроса}}',
  },
  latest: { en: 'latest <time></time>', ru: 'последняя <time></time>' },
  stranded: {
    en: 'The steps have changed since, so {isAll, select, true {a resend would not work} other {{count, number} of them cannot be re-sent}}.',
    ru: 'Шаги с тех пор изменились, поэтому {isAll, select, true {переотправка невозможна} other {{count, number} из них переотправить нельзя}}.',
  },
  replayed: {
    en: 'Already replayed: {count, number} of {total, number}.',
    ru: 'Уже повторено: {count, number} из {total, number}.',
  },
  fewer: { en: 'Show fewer causes', ru: 'Показать меньше причин' },
  all: { en: 'Show all {count, number} causes', ru: 'Показать все причины: {count, number}' },
});

const AT_FIRST = 3;

type Group = Schemas['ErrorGroup'];

function notesOn({ count, stranded, replayed }: Group): string {
  const notes = [];
  if (stranded > 0) notes.push(say.stranded({ count: stranded, isAll: String(stranded === count) }));
  if (replayed > 0) notes.push(say.replayed({ count: replayed, total: count }));
  return notes.join(' ');
}

function GroupRow({ group, filter, bundleName }: { group: Group; filter: Filter; bundleName?: string }): ReactNode {
  const { bundleId, message, count, isFailedPoll, stepKey, errorType, lastAt, resendReason } = group;
  const notes = notesOn(group);
  return (
    <div className={classes.row}>
      <Box flex="1 1 260px" miw={0}>
        <Anchor component={Link} to={urlOf('/journal', filter)} c="inherit" fw={550} lineClamp={2}>
          <StepError bundleId={bundleId} stepKey={stepKey} message={message} />
        </Anchor>
        <Text size="xs" c="dimmed">
          {bundleName && `${bundleName} · `}
          {isFailedPoll ? say.failedPolls({ count }) : <StepName bundleId={bundleId} stepKey={stepKey} />} ·{' '}
          {ERROR_NAMES[errorType]()} · {say.latest.rich({ time: () => <Time value={lastAt} relative /> })}
        </Text>
        {notes && (
          <Text size="xs" c="dimmed">
            {notes}
          </Text>
        )}
      </Box>
      <Can role="editor">
        {!isFailedPoll && group.stranded < count && resendReason && resendReason !== 'timeout' && (
          <AutomaticResendOffer bundleId={bundleId} reason={resendReason} />
        )}
      </Can>
      <Can role="operator">
        <Remedy group={group} filter={filter} />
      </Can>
    </div>
  );
}

export function ErrorGroups({ filter, bundleNames }: { filter: Filter; bundleNames?: Map<string, string> }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const { data, error } = useErrorGroups(filter);
  if (!data) return error && <Text c="dimmed">{say.notGrouped()}</Text>;
  if (data.items.length === 0) return null;
  return (
    <Card component="section" aria-label={say.title()} p={0} className={classes.rows}>
      {data.items.slice(0, showsAll ? undefined : AT_FIRST).map((group) => {
        const { bundleId, stepKey, errorType, cause } = group;
        const own = { ...filter, bundleId, stepKey, errorType, cause };
        return <GroupRow key={urlOf('', own)} group={group} filter={own} bundleName={bundleNames?.get(bundleId)} />;
      })}
      {data.items.length > AT_FIRST && (
        <Box p={6}>
          <Button variant="subtle" size="compact-xs" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? say.fewer() : say.all({ count: data.items.length })}
          </Button>
        </Box>
      )}
    </Card>
  );
}
