import { Button, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import { api } from '../../api/client';
import { useAction } from '../../api/queries';
import { EmailInput } from '../../components/EmailInput';
import { Form } from '../../components/Form';
import { defineMessages } from '../../messages';
import { BackToSignIn } from './BackToSignIn';
import { SignInFrame } from './SignInFrame';

const say = defineMessages({
  title: { en: 'Reset your password', ru: 'Сброс пароля' },
  send: { en: 'Send me a link', ru: 'Прислать ссылку' },
  asked: {
    en: 'If {email} has an account, Sheaf is sending a link to it. If none arrives, ask an admin.',
    ru: 'Если у адреса {email} есть учётная запись, Sheaf отправит на него ссылку. Если письмо не придёт, обратитесь к администратору.',
  },
});

export function ForgotPasswordPage(): ReactNode {
  const typedBefore = useLocation().state as string | null;
  const [email, setEmail] = useInputState(typedBefore ?? '');
  const ask = useAction(() => api.post('/auth/forgot-password', {}, { email }), { inline: true });
  return (
    <SignInFrame title={say.title()} hint={<BackToSignIn />}>
      {ask.isSuccess ? (
        <Text role="status">{say.asked({ email })}</Text>
      ) : (
        <Form action={ask}>
          <EmailInput autoComplete="username" autoFocus value={email} onChange={setEmail} />
          <Button type="submit" loading={ask.isPending}>
            {say.send()}
          </Button>
        </Form>
      )}
    </SignInFrame>
  );
}
