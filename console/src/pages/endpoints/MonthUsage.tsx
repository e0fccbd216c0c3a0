import { Alert, Card, Group, Progress, Text, Title } from '@mantine/core';
import type { DateTime } from 'luxon';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';
import { Bars } from '../../components/Bars';
import { counted } from '../../components/words';

interface Props {
  month: DateTime;
  usage: Schemas['Usage'];
  isPast: boolean;
}

export function MonthUsage({ month, usage: { used, quota, days }, isPast }: Props): ReactNode {
  const everyDay = Array.from({ length: month.daysInMonth ?? 0 }, (_, at) => {
    const day = month.plus({ days: at });
    return { name: day.toFormat('d LLL'), calls: days.find(({ date }) => date === day.toISODate())?.used ?? 0 };
  });
  const busiest = everyDay.reduce((most, day) => (day.calls > most.calls ? day : most));
  const summary = used ? `Most on ${busiest.name}: ${counted(busiest.calls, 'call')}` : 'No calls in this month';
  const isUsedUp = !isPast && quota !== null && used >= quota;
  const bars = everyDay.map(({ name, calls }) => ({
    label: `${name}: ${counted(calls, 'call')}`,
    parts: [{ value: calls, color: 'sheaf' }],
  }));
  return (
    <>
      {isUsedUp && (
        <Alert color="red" title="The quota is used up">
          New events are held. Recover them on their endpoint’s page next month, or once an admin has raised the quota.
        </Alert>
      )}
      <Card>
        <Text fz={26} fw={620}>
          {counted(used, 'call')}
        </Text>
        <Text c="dimmed">
          {quota === null ? 'You have no monthly limit.' : `Your quota is ${counted(quota, 'call')} a month.`}
          {quota !== null && !isPast && !isUsedUp && ` ${(quota - used).toLocaleString('en')} left.`}
        </Text>
        {quota !== null && (
          <Progress
            mt="sm"
            aria-label="Quota used"
            color={isUsedUp ? 'red' : 'sheaf'}
            value={Math.min(100, (100 * used) / (quota || 1))}
          />
        )}
      </Card>
      <Card>
        <Group justify="space-between" mb="md">
          <Title order={2}>Calls per day</Title>
          <Text size="xs" c="dimmed">
            {summary}
          </Text>
        </Group>
        <Bars bars={bars} height={180} summary={`Calls per day. ${summary}`} />
        <Group justify="space-between" mt={6}>
          {[0, Math.floor(everyDay.length / 2), -1].map((at) => (
            <Text key={at} size="xs" c="dimmed">
              {everyDay.at(at)?.name}
            </Text>
          ))}
        </Group>
      </Card>
    </>
  );
}
