import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { awaitsConsent, type Connection } from './kinds';

export function ConnectionStatus({ connection }: { connection: Connection }): ReactNode {
  if (connection.status === 'error') return <Badge color="red">Not working</Badge>;
  if (awaitsConsent(connection)) return <Badge color="yellow">Not connected</Badge>;
  return connection.status === 'ok' ? <Badge>Working</Badge> : <Badge color="gray">Not checked</Badge>;
}
