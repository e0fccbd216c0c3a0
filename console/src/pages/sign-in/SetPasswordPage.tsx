import { PasswordInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useAction } from '../../api/queries';
import { Doorway } from './Doorway';

export function SetPasswordPage(): ReactNode {
  const [password, setPassword] = useInputState('');
  const save = useAction(() => api.post('/auth/set-password', {}, { token: location.hash.slice(1), password }), {
    inline: true,
    onSuccess: () => location.replace('/bundles'),
  });
  return (
    <Doorway title="Set your password" button="Save and sign in" action={save} hint="This link works once.">
      <PasswordInput
        label="New password"
        description="At least 8 characters"
        autoComplete="new-password"
        autoFocus
        required
        minLength={8}
        value={password}
        onChange={setPassword}
      />
    </Doorway>
  );
}
