import { Alert, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';

export function TestResult({ call, onClose }: { call: Schemas['EndpointCall']; onClose: () => void }): ReactNode {
  return (
    <Alert
      color={call.ok ? 'sheaf' : 'red'}
      title={call.ok ? 'The test got through' : 'The test failed'}
      withCloseButton
      closeButtonLabel="Close"
      onClose={onClose}
    >
      <Text lineClamp={4} style={{ overflowWrap: 'anywhere' }}>
        {call.statusCode !== null && `The endpoint answered with ${call.statusCode} after ${call.durationMs} ms. `}
        {call.error?.message}
      </Text>
    </Alert>
  );
}
