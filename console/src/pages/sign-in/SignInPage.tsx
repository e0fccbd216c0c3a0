import { Anchor, Button, PasswordInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { api } from '../../api/client';
import { useAction, useGet } from '../../api/queries';
import { EmailInput } from '../../components/EmailInput';
import { Form } from '../../components/Form';
import { defineMessages } from '../../messages';
import { ProviderButton } from './ProviderButton';
import { SignInFrame } from './SignInFrame';

const say = defineMessages({
  signIn: { en: 'Sign in', ru: 'Войти' },
  title: { en: 'Sign in', ru: 'Вход' },
  password: { en: 'Password', ru: 'Пароль' },
  forgot: { en: 'Forgotten your password?', ru: 'Забыли пароль?' },
  askAdmin: {
    en: 'No password yet, or forgotten it? An admin can give you a link. The first admin’s link is printed when Sheaf starts.',
    ru: 'Нет пароля или забыли его? Ссылку выдаст администратор. Ссылка для первого администратора выводится при запуске Sheaf.',
  },
});

export function SignInPage(): ReactNode {
  const { data: options } = useGet('/auth/options');
  const [email, setEmail] = useInputState('');
  const [password, setPassword] = useInputState('');
  // A reload leaves nothing of another user's in the page.
  const signIn = useAction(() => api.post('/auth/sign-in', {}, { email, password }), {
    inline: true,
    onSuccess: () => location.reload(),
  });
  const resetLink = (
    <Anchor component={Link} to="/forgot-password" state={email} size="xs">
      {say.forgot()}
    </Anchor>
  );
  return (
    <SignInFrame title={say.title()} hint={options && (options.sendsMail ? resetLink : say.askAdmin())}>
      <Form action={signIn}>
        <EmailInput autoComplete="username" autoFocus value={email} onChange={setEmail} />
        <PasswordInput
          label={say.password()}
          autoComplete="current-password"
          required
          value={password}
          onChange={setPassword}
        />
        <Button type="submit" loading={signIn.isPending}>
          {say.signIn()}
        </Button>
      </Form>
      {options?.provider && <ProviderButton provider={options.provider} />}
    </SignInFrame>
  );
}
