import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Time } from '../../components/Time';
import { counted } from '../../components/words';
import type { Bundle } from './words';

export function EmptyPolls({ bundle: { emptyPolls } }: { bundle: Bundle }): ReactNode {
  if (!emptyPolls) return null;
  return (
    <Text c="dimmed">
      {counted(emptyPolls.count, 'poll')} found nothing new,{' '}
      {emptyPolls.count > 1 ? (
        <>
          from <Time value={emptyPolls.from} /> to{' '}
        </>
      ) : (
        'at '
      )}
      <Time value={emptyPolls.to} />.
    </Text>
  );
}
