import { Button, Card, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api, type Schemas } from '../../api/client';
import { useAction } from '../../api/queries';
import { ConfirmButton } from '../../components/ConfirmButton';
import { DialogButton } from '../../components/DialogButton';
import { DialogForm } from '../../components/DialogForm';
import { FactList } from '../../components/FactList';
import { ShownOnce } from '../../components/ShownOnce';
import { EndpointForm } from './EndpointForm';
import { SUBSCRIPTIONS, type NoticeType } from './subscriptions';

function RotateForm({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const rotate = useAction(() => api.post('/api/endpoints/{id}/rotate-secret', { id }), { inline: true });
  if (rotate.data)
    return (
      <ShownOnce label="Signing secret" value={rotate.data.secret} onDone={onClose}>
        Give this to your receiver within 24 hours.
      </ShownOnce>
    );
  return (
    <DialogForm action={rotate} button="Make a new secret" onCancel={onClose}>
      <Text>The old secret goes on working for 24 hours, so that you have time to change your receiver.</Text>
    </DialogForm>
  );
}

export function EndpointSettings({ endpoint }: { endpoint: Schemas['Endpoint'] }): ReactNode {
  const { id, url, headers, events, status } = endpoint;
  const navigate = useNavigate();
  const disable = useAction(() => api.patch('/api/endpoints/{id}', { id }, { status: 'disabled' }));
  const remove = useAction(() => api.delete('/api/endpoints/{id}', { id }), {
    done: 'The endpoint is deleted.',
    onSuccess: () => navigate('/endpoints'),
  });
  const facts = {
    URL: url,
    Headers: Object.keys(headers).join(', ') || 'None',
    Notifications: events.map((type) => SUBSCRIPTIONS[type as NoticeType]).join(' · ') || 'None',
  };
  return (
    <Card>
      <FactList facts={facts} />
      <Group gap="xs" mt="lg">
        <DialogButton label="Edit" title="Edit the endpoint" variant="default">
          {(close) => <EndpointForm stored={endpoint} onClose={close} />}
        </DialogButton>
        <DialogButton label="Rotate the secret" variant="default">
          {(close) => <RotateForm id={id} onClose={close} />}
        </DialogButton>
        {status === 'enabled' && (
          <Button variant="default" onClick={() => disable.mutate()}>
            Disable
          </Button>
        )}
        <ConfirmButton label="Delete" question="Delete this endpoint?" onConfirm={remove.mutate}>
          Its calls and its undelivered events are deleted with it. An endpoint that a bundle uses cannot be deleted.
        </ConfirmButton>
      </Group>
    </Card>
  );
}
