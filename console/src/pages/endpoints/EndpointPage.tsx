import { Alert, Button, Group, Tabs, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useParams, useSearchParams } from 'react-router';
import { api } from '../../api/client';
import { useAction, useGet } from '../../api/queries';
import { Loaded } from '../../components/Loaded';
import { Page } from '../../components/Page';
import { counted } from '../../components/words';
import { CallHistory } from './CallHistory';
import { EndpointSettings } from './EndpointSettings';
import { EndpointStatus } from './EndpointStatus';
import { EventList } from './EventList';
import { Recovery } from './Recovery';
import { TestResult } from './TestResult';

const TABS = { calls: 'Calls', held: 'Held', failed: 'Failed', settings: 'Settings' };

export function EndpointPage(): ReactNode {
  const { id = '' } = useParams();
  const [search, setSearch] = useSearchParams();
  const tab = Object.keys(TABS).find((name) => name === search.get('tab')) ?? 'calls';
  const query = useGet('/api/endpoints/{id}', { id }, { live: true });
  const test = useAction(() => api.post('/api/endpoints/{id}/test', { id }));
  const enable = useAction(() => api.patch('/api/endpoints/{id}', { id }, { status: 'enabled' }), {
    done: 'The endpoint is enabled.',
    onSuccess: test.reset,
  });
  return (
    <Loaded query={query}>
      {(endpoint) => {
        const counts: Record<string, number> = { held: endpoint.heldEvents, failed: endpoint.failedEvents };
        return (
          <Page
            title={endpoint.name}
            back={{ to: '/endpoints', label: 'Endpoints' }}
            lead={
              <Group gap="xs">
                <EndpointStatus endpoint={endpoint} />
                <Text miw={0}>{endpoint.url}</Text>
              </Group>
            }
            actions={
              <Button variant="default" loading={test.isPending} onClick={() => test.mutate()}>
                Send a test
              </Button>
            }
          >
            {endpoint.status === 'disabled' ? (
              <Alert color="red" icon={<IconAlertTriangle />} title="This endpoint is disabled">
                <Text>
                  {endpoint.consecutiveFailures > 0 &&
                    `${counted(endpoint.consecutiveFailures, 'call')} in a row failed. `}
                  New events are held, so none is lost. Once a test gets through, enable the endpoint and recover them.
                </Text>
                <Button mt="sm" variant="default" loading={enable.isPending} onClick={() => enable.mutate()}>
                  Enable
                </Button>
              </Alert>
            ) : (
              <Recovery endpoint={endpoint} />
            )}
            {test.data && <TestResult call={test.data} onClose={test.reset} />}
            <Tabs value={tab} onChange={(name) => setSearch({ tab: name ?? '' }, { replace: true })}>
              <Tabs.List mb="md">
                {Object.entries(TABS).map(([name, label]) => (
                  <Tabs.Tab key={name} value={name} px="sm">
                    {counts[name] ? `${label} (${counts[name].toLocaleString('en')})` : label}
                  </Tabs.Tab>
                ))}
              </Tabs.List>
              <Tabs.Panel value={tab}>
                {tab === 'calls' && <CallHistory id={id} />}
                {(tab === 'held' || tab === 'failed') && <EventList endpoint={endpoint} status={tab} />}
                {tab === 'settings' && <EndpointSettings endpoint={endpoint} />}
              </Tabs.Panel>
            </Tabs>
          </Page>
        );
      }}
    </Loaded>
  );
}
