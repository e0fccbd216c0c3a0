import { IconWorld } from '@tabler/icons-react';
import { RequestForm, requestSummary } from '../../fields/RequestForm';
import type { Kind } from '../../kind';

export const http: Kind = {
  type: 'http',
  label: 'Call a service',
  Icon: IconWorld,
  blank: { key: 'call', request: { method: 'GET' } },
  summary: requestSummary,
  effect: 'This really sends the request.',
  Form: ({ answer }) => <RequestForm answer={answer} />,
};
