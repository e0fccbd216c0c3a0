import { Anchor, Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api, type Schemas } from '../../api/client';
import { useAction } from '../../api/queries';
import { isResendable, type Status } from '../../api/statuses';
import { defineMessages } from '../../messages';
import { BulkButton } from './BulkButton';
import type { Filter } from './filter';

const say = defineMessages({
  resend: {
    en: '{count, plural, =1 {Resend 1} other {Resend all #}}',
    ru: '{count, plural, =1 {Переотправить 1} other {Переотправить все #}}',
  },
  resendSome: {
    en: 'Resend {count, number} of {total, number}',
    ru: 'Переотправить {count, number} из {total, number}',
  },
  replay: {
    en: '{count, plural, =1 {Replay 1} other {Replay all #}}',
    ru: '{count, plural, =1 {Повторить 1} other {Повторить все #}}',
  },
  stopped: {
    en: '<link>Start the bundle</link> to resend {count, plural, =1 {it} other {these #}}',
    ru: '<link>Запустите связку</link>, чтобы переотправить: {count, number}',
  },
  stoppedReplay: {
    en: '<link>Start the bundle</link> to replay {count, plural, =1 {it} other {these #}}',
    ru: '<link>Запустите связку</link>, чтобы повторить: {count, number}',
  },
  stoppedPolls: { en: 'The bundle is stopped', ru: 'Связка остановлена' },
  poll: { en: 'Poll again', ru: 'Опросить снова' },
  polling: { en: 'Polling now.', ru: 'Опрос запущен.' },
});

interface Props {
  group: Schemas['ErrorGroup'];
  /** Picks the group's own executions. */
  filter: Filter;
}

/** The one thing that would get a group's events through now, if there is one. */
export function Remedy({ group, filter }: Props): ReactNode {
  const { bundleId, count, stranded, replayed, isFailedPoll, isBundleStopped } = group;
  // One poll fetches all that the failed ones missed.
  const poll = useAction(() => api.post('/api/bundles/{id}/poll', { id: bundleId }), { done: say.polling() });
  const resendable = count - stranded;
  if (resendable === 0 && replayed === count) return null;
  if (isBundleStopped) {
    const link = (words: ReactNode): ReactNode => (
      <Anchor component={Link} to={`/bundles/${bundleId}`} inherit>
        {words}
      </Anchor>
    );
    const advice = resendable > 0 ? say.stopped : say.stoppedReplay;
    return (
      <Text size="xs" c="dimmed">
        {isFailedPoll ? say.stoppedPolls() : advice.rich({ link, count: resendable || count })}
      </Text>
    );
  }
  if (isFailedPoll) {
    return (
      <Button variant="light" size="xs" disabled={poll.isPending} onClick={() => poll.mutate()}>
        {say.poll()}
      </Button>
    );
  }
  if (resendable === 0) {
    // Without a status, a replay would also take the cancelled failures, which the group does not count.
    const asked = (filter.status ?? 'failed,retrying').split(',') as Status[];
    const status = asked.filter(isResendable).join(',');
    return (
      <BulkButton filter={{ ...filter, status }} mode="replay" variant="light">
        {say.replay({ count })}
      </BulkButton>
    );
  }
  return (
    <BulkButton filter={filter} mode="resend" stranded={stranded} variant="light">
      {stranded > 0 ? say.resendSome({ count: resendable, total: count }) : say.resend({ count })}
    </BulkButton>
  );
}
