import { Alert, Button, Divider, Loader, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'react-router';
import { api, fieldError } from '../../api/client';
import { useAction, useGet } from '../../api/queries';
import { addressIn } from '../../api/workspace';
import { EmailInput } from '../../components/EmailInput';
import { Form } from '../../components/Form';
import { defineMessages } from '../../messages';
import { readMe } from '../../shell/SignedIn';
import { BackToSignIn } from '../sign-in/BackToSignIn';
import { NewPassword } from '../sign-in/NewPassword';
import { SignInFrame } from '../sign-in/SignInFrame';
import { SignInPage } from '../sign-in/SignInPage';
import { roleNames } from './words';

const say = defineMessages({
  title: { en: 'Invitation', ru: 'Приглашение' },
  offer: {
    en: '{inviter} invites you to the workspace “{workspace}”. Your role: {role}.',
    ru: '{inviter} приглашает вас в пространство «{workspace}». Ваша роль: {role}.',
  },
  join: { en: 'Join as {email}', ru: 'Присоединиться как {email}' },
  signIn: { en: 'Sign in to accept', ru: 'Войти, чтобы принять' },
  signUp: { en: 'Create the account and join', ru: 'Создать учётную запись' },
  noAccount: { en: 'No account yet?', ru: 'Нет учётной записи?' },
  mail: { en: 'Mail me a link', ru: 'Прислать ссылку' },
  mailed: {
    en: 'Open the link that we have mailed to {email}.',
    ru: 'Откройте ссылку из письма, отправленного на {email}.',
  },
  askAdmin: {
    en: 'Ask an admin of this Sheaf for one, and then open this link again.',
    ru: 'Попросите администратора Sheaf создать её, а затем откройте эту ссылку снова.',
  },
});

const enter = ({ workspaceId }: { workspaceId: string }): void => location.replace(addressIn(workspaceId));

function SignUp({ token, email }: { token: string; email: string }): ReactNode {
  const [password, setPassword] = useInputState('');
  const signUp = useAction(() => api.post('/auth/sign-up', {}, { token, password }), {
    inline: true,
    onSuccess: enter,
  });
  return (
    <Form action={signUp}>
      <NewPassword email={email} value={password} onChange={setPassword} />
      <Button type="submit" loading={signUp.isPending}>
        {say.signUp()}
      </Button>
    </Form>
  );
}

function Accept({ token, email }: { token: string; email: string }): ReactNode {
  const accept = useAction(() => api.post('/api/invitations/accept', {}, { token }), {
    inline: true,
    onSuccess: enter,
  });
  return (
    <Form action={accept}>
      <Button
        type="submit"
        loading={accept.isPending}
        h="auto"
        py="xs"
        styles={{ label: { whiteSpace: 'normal', lineHeight: 1.3 } }}
      >
        {say.join({ email })}
      </Button>
    </Form>
  );
}

/** Whoever made the link has seen it, so an account needs a second one from the newcomer's own mailbox. */
function AskForMail({ token }: { token: string }): ReactNode {
  const options = useGet('/auth/options').data;
  const [email, setEmail] = useInputState('');
  const ask = useAction(() => api.post('/auth/mail-invitation', {}, { token, email }), { inline: true });
  if (!options) return null;
  if (!options.sendsMail) return <Text c="dimmed">{say.askAdmin()}</Text>;
  if (ask.isSuccess) return <Alert>{say.mailed({ email })}</Alert>;
  return (
    <Form action={ask}>
      <EmailInput autoComplete="email" value={email} error={fieldError(ask.error, 'email')} onChange={setEmail} />
      <Button type="submit" variant="default" loading={ask.isPending}>
        {say.mail()}
      </Button>
    </Form>
  );
}

export function JoinPage(): ReactNode {
  const token = useLocation().hash.slice(1);
  const [isSigningIn, setSigningIn] = useState(false);
  const { data, error } = useQuery({
    queryKey: ['invitation', token],
    queryFn: async () => {
      // First, since the profile decides the language of the other's error.
      const me = await readMe();
      return { me, offer: await api.post('/auth/read-invitation', {}, { token }) };
    },
    // Once it is accepted, reading it again would show an error.
    staleTime: 'static',
  });
  // It comes back to this address.
  if (isSigningIn) return <SignInPage />;

  function choices({ me, offer: { email, hasAccount } }: NonNullable<typeof data>): ReactNode {
    if (email && !hasAccount) return <SignUp token={token} email={email} />;
    if (me && (!email || email === me.email)) return <Accept token={token} email={me.email} />;
    return (
      <>
        <Button onClick={() => setSigningIn(true)}>{say.signIn()}</Button>
        {!email && <Divider label={say.noAccount()} />}
        {!email && <AskForMail token={token} />}
      </>
    );
  }

  return (
    <SignInFrame title={say.title()} hint={error && <BackToSignIn />}>
      {error && <Alert color="red">{error.message}</Alert>}
      {!data && !error && <Loader mx="auto" />}
      {data && (
        <Text>
          {say.offer({
            inviter: data.offer.inviter,
            workspace: data.offer.workspace,
            role: roleNames[data.offer.role]().toLowerCase(),
          })}
        </Text>
      )}
      {data && choices(data)}
    </SignInFrame>
  );
}
