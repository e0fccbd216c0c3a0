import { Button, SegmentedControl } from '@mantine/core';
import { IconBell } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { api } from '../../api/client';
import { useAction, useList } from '../../api/queries';
import { Empty } from '../../components/Empty';
import { Loaded } from '../../components/Loaded';
import { Page } from '../../components/Page';
import { RowList } from '../../components/RowList';
import { NotificationRow } from './NotificationRow';

export function NotificationsPage(): ReactNode {
  const [search, setSearch] = useSearchParams();
  const onlyUnread = search.get('read') === 'false';
  const notifications = useList('/api/notifications', { read: onlyUnread ? false : null }, { live: true });
  const readAll = useAction(() => api.post('/api/notifications/read'));
  return (
    <Page
      title="Notifications"
      actions={
        <>
          <SegmentedControl
            aria-label="Show"
            data={['All', 'Unread']}
            value={onlyUnread ? 'Unread' : 'All'}
            onChange={(shown) => setSearch(shown === 'All' ? {} : { read: 'false' })}
          />
          <Button variant="default" disabled={!notifications.data?.length} onClick={() => readAll.mutate()}>
            Mark all as read
          </Button>
        </>
      }
    >
      <Loaded query={notifications}>
        {(items) =>
          items.length === 0 ? (
            <Empty icon={IconBell} title={onlyUnread ? 'You have read everything' : 'Nothing to report'}>
              Sheaf tells you here about errors, stopped bundles and anything else that needs you.
            </Empty>
          ) : (
            <RowList>
              {items.map((item) => (
                <NotificationRow key={item.id} notification={item} />
              ))}
            </RowList>
          )
        }
      </Loaded>
    </Page>
  );
}
