import { PasswordInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { api, fieldError } from '../../api/client';
import { useAction } from '../../api/queries';
import { DialogForm } from '../../components/DialogForm';

export function PasswordForm({ onClose }: { onClose: () => void }): ReactNode {
  const [current, setCurrent] = useInputState('');
  const [password, setPassword] = useInputState('');
  const change = useAction(() => api.post('/api/me/password', {}, { current, password }), {
    inline: true,
    done: 'Your password is changed.',
    onSuccess: onClose,
  });
  return (
    <DialogForm action={change} button="Save the password" onCancel={onClose}>
      <PasswordInput
        label="Current password"
        autoComplete="current-password"
        data-autofocus
        required
        error={fieldError(change.error, 'current')}
        value={current}
        onChange={setCurrent}
      />
      <PasswordInput
        label="New password"
        description="At least 8 characters. Your other browsers are signed out."
        autoComplete="new-password"
        required
        minLength={8}
        value={password}
        onChange={setPassword}
      />
    </DialogForm>
  );
}
