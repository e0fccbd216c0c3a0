import { Text } from '@mantine/core';
import { IconPlus, IconWebhook } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useList } from '../../api/queries';
import { DialogButton } from '../../components/DialogButton';
import { Empty } from '../../components/Empty';
import { Loaded } from '../../components/Loaded';
import { Page } from '../../components/Page';
import { NamedRow, RowList } from '../../components/RowList';
import { counted } from '../../components/words';
import { EndpointForm } from './EndpointForm';
import { EndpointStatus } from './EndpointStatus';

export function EndpointsPage(): ReactNode {
  const endpoints = useList('/api/endpoints', {}, { live: true });
  const add = (
    <DialogButton label="New endpoint" leftSection={<IconPlus size={16} />}>
      {(close) => <EndpointForm onClose={close} />}
    </DialogButton>
  );
  return (
    <Page title="Endpoints" lead="Your own URLs, to which Sheaf delivers events." actions={add}>
      <Loaded query={endpoints}>
        {(items) =>
          items.length === 0 ? (
            <Empty icon={IconWebhook} title="No endpoints yet">
              Add a URL of yours to get events from bundles, or Sheaf’s notifications, as signed calls.
            </Empty>
          ) : (
            <RowList>
              {items.map((endpoint) => {
                const undelivered = endpoint.heldEvents + endpoint.failedEvents;
                return (
                  <NamedRow
                    key={endpoint.id}
                    title={endpoint.name}
                    to={`/endpoints/${endpoint.id}`}
                    detail={endpoint.url}
                  >
                    {undelivered > 0 && (
                      <Text size="xs" c="dimmed">
                        {counted(undelivered, 'event')} not delivered
                      </Text>
                    )}
                    <EndpointStatus endpoint={endpoint} />
                  </NamedRow>
                );
              })}
            </RowList>
          )
        }
      </Loaded>
    </Page>
  );
}
