import { Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { defineMessages } from '../../messages';
import { useCan } from '../../shell/workspace';
import { BulkButton } from './BulkButton';
import { useErrorGroups } from './error-groups';
import { rereadMsOf, type Filter } from './filter';

const say = defineMessages({
  resend: {
    en: '{count, plural, one {Resend the # failure that matches} other {Resend all # failures that match}}',
    ru: 'Переотправить все найденные с ошибкой: {count, number}',
  },
  resendSome: {
    en: 'Resend the {count, number} that can be re-sent',
    ru: 'Переотправить те, что можно: {count, number}',
  },
  replay: { en: 'Replay all that match', ru: 'Повторить все найденные' },
});

/** What can be done with everything that the filter finds. */
export function MatchActions({ filter }: { filter: Filter }): ReactNode {
  const canResend = useCan('operator');
  const { data } = useQuery({
    queryKey: ['/api/resends/preview', filter],
    queryFn: () => api.get('/api/resends/preview', filter),
    refetchInterval: rereadMsOf(filter),
    enabled: canResend,
  });
  const groups = useErrorGroups(filter);
  if (!canResend) return null;
  const inStarted = groups.data?.items.filter(({ isBundleStopped }) => !isBundleStopped) ?? [];
  const stranded = inStarted.reduce((sum, group) => sum + group.stranded, 0);
  const count = data && !groups.isPending ? data.total - data.inStoppedBundles - stranded : 0;
  return (
    <Group gap="xs" justify="flex-end">
      {count > 0 && (
        <BulkButton filter={filter} mode="resend" stranded={stranded} variant="default">
          {(stranded > 0 ? say.resendSome : say.resend)({ count })}
        </BulkButton>
      )}
      <BulkButton filter={filter} mode="replay" variant="default">
        {say.replay()}
      </BulkButton>
    </Group>
  );
}
