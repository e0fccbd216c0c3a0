import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';

export function EndpointStatus({ endpoint }: { endpoint: Schemas['Endpoint'] }): ReactNode {
  if (endpoint.status === 'disabled') return <Badge color="red">Disabled</Badge>;
  return endpoint.consecutiveFailures > 0 ? <Badge color="yellow">Failing</Badge> : <Badge>Enabled</Badge>;
}
