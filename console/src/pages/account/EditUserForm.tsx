import { Checkbox } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { api, fieldError, type BodyOf, type Schemas } from '../../api/client';
import { useAction } from '../../api/queries';
import { DialogForm } from '../../components/DialogForm';
import { EmailInput } from '../../components/EmailInput';
import { defineMessages } from '../../messages';
import { useMe } from '../../shell/me';
import { RightsFields } from './RightsFields';

const say = defineMessages({
  emailHelp: { en: 'They sign in with it.', ru: 'С ним пользователь входит в Sheaf.' },
  disabled: { en: 'Disabled', ru: 'Отключён' },
  disabledHelp: {
    en: 'Locks the user out and stops their personal bundles. Shared ones pass to another member. Nothing is deleted.',
    ru: 'Закрывает пользователю вход и останавливает его личные связки. Общие перейдут другому участнику. Ничего не удаляется.',
  },
  save: { en: 'Save', ru: 'Сохранить' },
  saved: { en: 'The user is saved.', ru: 'Пользователь сохранён.' },
});

export function EditUserForm({ user, onClose }: { user: Schemas['User']; onClose: () => void }): ReactNode {
  const isMe = useMe().id === user.id;
  // Only what was edited is sent, so that another admin's change stays.
  const [edits, setEdits] = useState<BodyOf<'patch', '/api/users/{id}'>>({});
  const shown = { ...user, ...edits };
  const save = useAction(() => api.patch('/api/users/{id}', { id: user.id }, edits), {
    inline: true,
    done: say.saved(),
    onSuccess: onClose,
  });
  return (
    <DialogForm action={save} button={say.save()} onCancel={onClose}>
      {!isMe && (
        <EmailInput
          description={say.emailHelp()}
          error={fieldError(save.error, 'email')}
          value={shown.email}
          onChange={({ target }) => setEdits({ ...edits, email: target.value })}
        />
      )}
      <RightsFields rights={shown} isMe={isMe} onChange={(changed) => setEdits({ ...edits, ...changed })} />
      {!isMe && (
        <Checkbox
          label={say.disabled()}
          description={say.disabledHelp()}
          checked={shown.disabled}
          onChange={({ target }) => setEdits({ ...edits, disabled: target.checked })}
        />
      )}
    </DialogForm>
  );
}
