import { PasswordInput, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useAction } from '../../api/queries';
import { Doorway } from './Doorway';

export function SignInPage(): ReactNode {
  const [email, setEmail] = useInputState('');
  const [password, setPassword] = useInputState('');
  // A reload leaves nothing of another user's in the page.
  const signIn = useAction(() => api.post('/auth/sign-in', {}, { email, password }), {
    inline: true,
    onSuccess: () => location.reload(),
  });
  return (
    <Doorway
      title="Sign in"
      button="Sign in"
      action={signIn}
      hint="No password yet, or forgotten it? An admin can give you a link. The first admin's link is printed when Sheaf starts."
    >
      <TextInput
        label="E-mail address"
        type="email"
        autoComplete="username"
        autoFocus
        required
        value={email}
        onChange={setEmail}
      />
      <PasswordInput
        label="Password"
        autoComplete="current-password"
        required
        value={password}
        onChange={setPassword}
      />
    </Doorway>
  );
}
