import { IconWebhook } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useAll } from '../../../../api/queries';
import { useField } from '../../draft/editing';
import { Choice, Select, Template } from '../../fields/inputs';
import { Pairs } from '../../fields/Pairs';
import type { Kind } from '../../kind';

const WHOLE_EVENT = '{{ trigger.body }}';

function DeliverForm(): ReactNode {
  const { data = [] } = useAll('/api/endpoints');
  const { value = WHOLE_EVENT, set } = useField('json');
  const shape = typeof value === 'string' ? 'value' : 'fields';
  return (
    <>
      <Choice
        name="endpointId"
        label="Endpoint"
        options={{ '': 'Choose…', ...Object.fromEntries(data.map(({ id, name }) => [id, name])) }}
      />
      <Select
        label="Deliver"
        options={{ value: 'One value, such as the whole event', fields: 'Fields that I choose' }}
        value={shape}
        onChange={(chosen) => set(chosen === 'value' ? WHOLE_EVENT : {})}
      />
      {shape === 'value' ? (
        <Template name="json" label="Value" placeholder={WHOLE_EVENT} />
      ) : (
        <Pairs name="json" label="Fields to send" noun="field" isTyped />
      )}
    </>
  );
}

export const deliver: Kind = {
  type: 'deliver',
  label: 'Deliver to an endpoint',
  Icon: IconWebhook,
  blank: { key: 'deliver', json: WHOLE_EVENT },
  summary: () => 'Deliver to an endpoint',
  effect: 'This really delivers an event to the endpoint.',
  Form: DeliverForm,
};
