import { ActionIcon, Text } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { DateTime } from 'luxon';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useGet } from '../../api/queries';
import { Loaded } from '../../components/Loaded';
import { Page } from '../../components/Page';
import { useNow } from '../../components/Time';
import { MonthUsage } from './MonthUsage';

const UTC = { zone: 'utc', locale: 'en' };

export function UsagePage(): ReactNode {
  const [search, setSearch] = useSearchParams();
  const thisMonth = DateTime.fromMillis(useNow(), UTC).startOf('month');
  const asked = DateTime.fromFormat(search.get('month') ?? '', 'yyyy-LL', UTC);
  const month = asked.isValid ? asked : thisMonth;
  const isPast = month < thisMonth;
  const usage = useGet('/api/usage', { month: month.toFormat('yyyy-LL') });
  const move = (months: number): void => setSearch({ month: month.plus({ months }).toFormat('yyyy-LL') });
  return (
    <Page
      title="Usage"
      lead="Calls to your endpoints, with retries and tests. Days and months are in UTC."
      actions={
        <>
          <ActionIcon variant="default" size="lg" aria-label="Previous month" onClick={() => move(-1)}>
            <IconChevronLeft size={18} />
          </ActionIcon>
          <Text fw={600} w={124} ta="center" aria-live="polite">
            {month.toFormat('LLLL yyyy')}
          </Text>
          <ActionIcon variant="default" size="lg" aria-label="Next month" disabled={!isPast} onClick={() => move(1)}>
            <IconChevronRight size={18} />
          </ActionIcon>
        </>
      }
    >
      <Loaded query={usage}>{(data) => <MonthUsage month={month} usage={data} isPast={isPast} />}</Loaded>
    </Page>
  );
}
