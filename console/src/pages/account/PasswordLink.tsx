import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../../api/client';
import { useAction } from '../../api/queries';
import { DialogForm } from '../../components/DialogForm';
import { ShownOnce } from '../../components/ShownOnce';

export function PasswordLink({ email, url, onDone }: { email: string; url: string; onDone: () => void }): ReactNode {
  return (
    <ShownOnce label="Link" value={url} onDone={onDone}>
      Send this link to {email}. It lets them set a password, once and within a day.
    </ShownOnce>
  );
}

export function PasswordLinkForm({
  user: { id, email },
  onClose,
}: {
  user: Schemas['User'];
  onClose: () => void;
}): ReactNode {
  const make = useAction(() => api.post('/api/users/{id}/password-link', { id }), { inline: true });
  if (make.data) return <PasswordLink email={email} url={make.data.url} onDone={onClose} />;
  return (
    <DialogForm action={make} button="Make a link" onCancel={onClose}>
      <Text>Whoever opens the link can set a new password for {email}. Until then, nothing changes.</Text>
    </DialogForm>
  );
}
