import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useGet } from '../../api/queries';
import { Loaded } from '../../components/Loaded';
import { Page } from '../../components/Page';
import { Time } from '../../components/Time';
import { ExecutionDetails } from './ExecutionDetails';
import { Gist } from './Gist';
import { StatusBadge } from './StatusBadge';
import { useExecution } from './useExecution';

export function ExecutionPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useExecution(id);
  const bundleId = query.data?.bundleId;
  const bundle = useGet('/api/bundles/{id}', { id: bundleId }, { enabled: Boolean(bundleId) }).data;
  return (
    <Page
      title={bundle ? `Execution of ${bundle.name}` : 'Execution'}
      back={{ to: '/journal', label: 'Journal' }}
      lead={query.data && <Time value={query.data.createdAt} />}
    >
      <Loaded query={query}>
        {(execution) => (
          <>
            <Group gap="sm" wrap="nowrap">
              <StatusBadge status={execution.status} />
              <Text miw={0} lineClamp={3}>
                <Gist execution={execution} />
              </Text>
            </Group>
            <ExecutionDetails key={id} execution={execution} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
