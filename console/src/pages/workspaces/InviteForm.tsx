import { Button, SegmentedControl, Stack, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import type { Role } from '../../../../src/accounts/role';
import { api, fieldError } from '../../api/client';
import { useAction } from '../../api/queries';
import { DialogForm } from '../../components/DialogForm';
import { EmailInput } from '../../components/EmailInput';
import { ShownOnce } from '../../components/ShownOnce';
import { defineMessages } from '../../messages';
import { RoleChoice } from './RoleChoice';

const say = defineMessages({
  byEmail: { en: 'By e-mail', ru: 'По почте' },
  byLink: { en: 'By link', ru: 'По ссылке' },
  emailHelp: {
    en: 'Someone who has an account becomes a member at once.',
    ru: 'Тот, у кого уже есть учётная запись, сразу станет участником.',
  },
  invite: { en: 'Invite', ru: 'Пригласить' },
  makeLink: { en: 'Make the link', ru: 'Создать ссылку' },
  linkLabel: { en: 'Invitation link', ru: 'Ссылка-приглашение' },
  link: {
    en: 'The first person to accept the link joins. It works for a week.',
    ru: 'Участником станет первый, кто примет приглашение по ссылке. Она действует неделю.',
  },
  added: { en: '{email} is now a member.', ru: '{email} теперь в этом пространстве.' },
  mailed: {
    en: 'The invitation has been mailed to {email}. It works for a week.',
    ru: 'Приглашение отправлено на {email}. Оно действует неделю.',
  },
  pending: {
    en: 'Sheaf could not send an e-mail to {email}, and that address has no account. If an admin of this Sheaf creates one within a week, it joins by itself.',
    ru: 'Sheaf не смог отправить письмо на {email}, а учётной записи с таким адресом нет. Если администратор Sheaf создаст её в течение недели, она сразу получит доступ.',
  },
  passOn: {
    en: 'Sheaf could not send an e-mail to {email}. Give this link to that person alone: it makes their account.',
    ru: 'Sheaf не смог отправить письмо на {email}. Передайте эту ссылку только этому человеку: по ней создаётся его учётная запись.',
  },
  done: { en: 'Done', ru: 'Готово' },
});

interface Outcome {
  words: string;
  url: string | null;
}

export function InviteForm({ workspaceId, onClose }: { workspaceId: string; onClose: () => void }): ReactNode {
  const [way, setWay] = useState('email');
  const [email, setEmail] = useInputState('');
  const [role, setRole] = useState<Role>('viewer');
  const invite = useAction(
    async (): Promise<Outcome> => {
      if (way === 'link') {
        const { url } = await api.post('/api/workspaces/{workspaceId}/invitations', { workspaceId }, { role });
        return { words: say.link(), url };
      }
      const invited = await api.post('/api/workspaces/{workspaceId}/members', { workspaceId }, { email, role });
      return { words: say[invited.url ? 'passOn' : invited.status]({ email: invited.email }), url: invited.url };
    },
    { inline: true },
  );

  if (invite.data?.url) {
    return (
      <ShownOnce label={say.linkLabel()} value={invite.data.url} onDone={onClose}>
        {invite.data.words}
      </ShownOnce>
    );
  }
  if (invite.data) {
    return (
      <Stack>
        <Text role="status">{invite.data.words}</Text>
        <Button ml="auto" autoFocus onClick={onClose}>
          {say.done()}
        </Button>
      </Stack>
    );
  }
  const ways = [
    { value: 'email', label: say.byEmail() },
    { value: 'link', label: say.byLink() },
  ];
  return (
    <DialogForm action={invite} button={way === 'link' ? say.makeLink() : say.invite()} onCancel={onClose}>
      <SegmentedControl data={ways} value={way} onChange={setWay} />
      {way === 'link' ? (
        <Text c="dimmed">{say.link()}</Text>
      ) : (
        <EmailInput
          description={say.emailHelp()}
          data-autofocus
          value={email}
          error={fieldError(invite.error, 'email')}
          onChange={setEmail}
        />
      )}
      <RoleChoice value={role} onChange={setRole} />
    </DialogForm>
  );
}
