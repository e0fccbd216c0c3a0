import { SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Time } from '../../components/Time';
import { counted } from '../../components/words';
import classes from '../journal/journal.module.css';
import { Fact } from './Fact';
import type { Bundle } from './words';

export function Checks({ checks: { daily, weekly } }: { checks: NonNullable<Bundle['checks']> }): ReactNode {
  const checks = [
    { ...daily, label: 'Next daily check', failures: counted(daily.counts.failedExecutions ?? 0, 'failed execution') },
    { ...weekly, label: 'Next weekly check', failures: counted(weekly.counts.errors ?? 0, 'error') },
  ];
  return (
    <SimpleGrid cols={{ base: 1, sm: 2 }} verticalSpacing="xs">
      {checks.map(({ label, nextAt, wouldStop, failures }) => (
        <Fact key={label} label={label}>
          <Time value={nextAt} /> ·{' '}
          <Text span c={wouldStop ? undefined : 'dimmed'} className={wouldStop ? classes.error : undefined}>
            {wouldStop ? `would stop it: ${failures} and no success` : 'would let it run'}
          </Text>
        </Fact>
      ))}
    </SimpleGrid>
  );
}
