import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';
import { Bars } from '../../components/Bars';
import { useLocalTime } from '../../components/Time';
import { counted } from '../../components/words';

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);
const tally = (good: number, errors: number): string =>
  `${good.toLocaleString('en')} succeeded, ${counted(errors, 'error')}`;

export function LastDay({ overview: { from, successes, errors } }: { overview: Schemas['Overview'] }): ReactNode {
  const start = useLocalTime()(from);
  const bars = successes.map((good, hours) => ({
    label: `${start.plus({ hours }).toFormat('HH:mm')}: ${tally(good, errors[hours] ?? 0)}`,
    parts: [
      { value: good, color: 'sheaf' },
      { value: errors[hours] ?? 0, color: 'red' },
    ],
  }));
  return <Bars bars={bars} height={24} summary={tally(sum(successes), sum(errors))} />;
}
