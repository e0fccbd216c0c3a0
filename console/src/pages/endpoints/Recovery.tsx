import { Alert, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState, type ReactNode } from 'react';
import { api, type Schemas } from '../../api/client';
import { useAction } from '../../api/queries';
import { DialogButton } from '../../components/DialogButton';
import { DialogForm } from '../../components/DialogForm';
import { counted } from '../../components/words';
import { ZonedTimeInput } from './ZonedTimeInput';

const EVER = new Date(0).toISOString();

function RecoverForm({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const [since, setSince] = useState('');
  const recover = useAction(() => api.post('/api/endpoints/{id}/recover', { id }, { since: since || EVER }), {
    inline: true,
    onSuccess: ({ recovered }) => {
      notifications.show({
        message: recovered ? `Sending ${counted(recovered, 'event')}.` : 'There is no such event since then.',
      });
      onClose();
    },
  });
  return (
    <DialogForm action={recover} button={since ? 'Recover these' : 'Recover all'} onCancel={onClose}>
      <Text>Sheaf sends the held and the failed events, with three new attempts each.</Text>
      <ZonedTimeInput
        label="Only events since"
        description="Leave it empty for all of them."
        initial=""
        onChange={setSince}
      />
    </DialogForm>
  );
}

/** Offers to send what an enabled endpoint has missed. */
export function Recovery({ endpoint: { id, heldEvents, failedEvents } }: { endpoint: Schemas['Endpoint'] }): ReactNode {
  if (heldEvents + failedEvents === 0) return null;
  return (
    <Alert color="yellow" title={`${counted(heldEvents + failedEvents, 'event')} not delivered`}>
      <Text>Held and failed events are sent only when you recover them.</Text>
      <DialogButton label="Recover" title="Recover events" mt="sm" variant="default">
        {(close) => <RecoverForm id={id} onClose={close} />}
      </DialogButton>
    </Alert>
  );
}
