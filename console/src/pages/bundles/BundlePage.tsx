import { Card, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useGet } from '../../api/queries';
import { Loaded } from '../../components/Loaded';
import { Page } from '../../components/Page';
import { BundleActions } from './BundleActions';
import { BundleState } from './BundleState';
import { Checks } from './Checks';
import { EmptyPolls } from './EmptyPolls';
import { History } from './History';
import { LatestExecutions } from './LatestExecutions';
import { PointsChart } from './PointsChart';
import { Section } from './Section';
import { Vitals } from './Vitals';
import { WebhookUrl } from './WebhookUrl';
import { STOP_POINTS } from './words';

export function BundlePage(): ReactNode {
  const { id = '' } = useParams();
  const query = useGet('/api/bundles/{id}', { id }, { live: true });
  const overview = useGet('/api/overview', { bundleId: id }, { live: true }).data?.items[0];
  return (
    <Page
      key={id}
      title={query.data?.name ?? 'Bundle'}
      back={{ to: '/bundles', label: 'Bundles' }}
      lead={query.data && <BundleState bundle={query.data} />}
      actions={query.data && <BundleActions bundle={query.data} />}
    >
      <Loaded query={query}>
        {(bundle) => (
          <>
            <Card>
              <Stack>
                <Vitals bundle={bundle} overview={overview} />
                {bundle.checks && <Checks checks={bundle.checks} />}
                {bundle.webhookUrl && <WebhookUrl id={id} url={bundle.webhookUrl} />}
                <EmptyPolls bundle={bundle} />
              </Stack>
            </Card>
            <LatestExecutions bundleId={id} />
            <Section title="Points over time">
              <Card>
                <PointsChart bundle={bundle} height={150} />
                <Text size="xs" c="dimmed" mt="sm">
                  A timeout or a failed connection adds a point, and a success takes points away. At {STOP_POINTS} the
                  bundle stops.
                </Text>
              </Card>
            </Section>
            <Section title="History">
              <History id={id} />
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}
