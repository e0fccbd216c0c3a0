import { Accordion, Badge, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';
import { Exchange } from '../../components/Exchange';
import { Time } from '../../components/Time';
import { ERROR_NAMES } from '../../components/words';

export function CallRow({ call, isOpen }: { call: Schemas['EndpointCall']; isOpen: boolean }): ReactNode {
  const { ok, error, statusCode, test, attempt, durationMs } = call;
  const answer = error && statusCode === null ? ERROR_NAMES[error.type] : `Answered ${statusCode}`;
  return (
    <Accordion.Item value={call.id}>
      <Accordion.Control>
        <Group component="span" gap="sm" pr="xs" style={{ rowGap: 2 }}>
          <Badge component="span" w={80} color={ok ? 'sheaf' : 'red'}>
            {ok ? 'Delivered' : 'Failed'}
          </Badge>
          <Text span flex="1 0 auto">
            <Time value={call.startedAt} />
          </Text>
          <Text span size="xs" c="dimmed">
            {test ? 'Test' : `Attempt ${attempt}`} · {answer} · {durationMs.toLocaleString('en')} ms
          </Text>
        </Group>
      </Accordion.Control>
      <Accordion.Panel>
        {isOpen && (
          <Stack gap="sm">
            {error && !call.response && <Text>{error.message}</Text>}
            <Exchange request={call.request} response={call.response} />
          </Stack>
        )}
      </Accordion.Panel>
    </Accordion.Item>
  );
}
