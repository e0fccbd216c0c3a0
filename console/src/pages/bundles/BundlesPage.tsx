import { Anchor, Box, Button, Card, Group, Stack } from '@mantine/core';
import { IconPlus, IconStack2 } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useGet, useList } from '../../api/queries';
import { Empty } from '../../components/Empty';
import { Loaded } from '../../components/Loaded';
import { Page } from '../../components/Page';
import { BundleState } from './BundleState';
import { ImportButton } from './ImportButton';
import { StartStop } from './StartStop';
import { Vitals } from './Vitals';

export function BundlesPage(): ReactNode {
  const bundles = useList('/api/bundles', {}, { live: true });
  const overviews = useGet('/api/overview', {}, { live: true }).data?.items;
  const actions = (
    <>
      <ImportButton />
      <Button component={Link} to="/bundles/new" leftSection={<IconPlus size={16} />}>
        New bundle
      </Button>
    </>
  );
  return (
    <Page title="Bundles" actions={actions}>
      <Loaded query={bundles}>
        {(items) => (
          <Stack gap="sm">
            {items.length === 0 && (
              <Empty icon={IconStack2} title="No bundles yet">
                A bundle waits for an event, such as a new order, and takes it through your steps. Build one, or import
                one from a file.
              </Empty>
            )}
            {items.map((bundle) => (
              <Card key={bundle.id} component="article" aria-label={bundle.name}>
                <Group justify="space-between" align="flex-start" wrap="nowrap" mb="sm">
                  <Box miw={0}>
                    <Anchor component={Link} to={`/bundles/${bundle.id}`} size="md" fw={600} c="inherit">
                      {bundle.name}
                    </Anchor>
                    <BundleState bundle={bundle} />
                  </Box>
                  <StartStop bundle={bundle} size="xs" />
                </Group>
                <Vitals bundle={bundle} overview={overviews?.find(({ bundleId }) => bundleId === bundle.id)} />
              </Card>
            ))}
          </Stack>
        )}
      </Loaded>
    </Page>
  );
}
