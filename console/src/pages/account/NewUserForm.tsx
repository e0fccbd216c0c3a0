import { useInputState } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { api, fieldError } from '../../api/client';
import { useAction } from '../../api/queries';
import { DialogForm } from '../../components/DialogForm';
import { EmailInput } from '../../components/EmailInput';
import { defineMessages, language } from '../../messages';
import { useMe } from '../../shell/me';
import { PasswordLink } from './PasswordLink';
import { RightsFields, type Rights } from './RightsFields';
import { typedZone } from './zones';
import { ZoneSelect } from './ZoneSelect';

const say = defineMessages({
  create: { en: 'Create', ru: 'Создать' },
});

export function NewUserForm({ onClose }: { onClose: () => void }): ReactNode {
  const [email, setEmail] = useInputState('');
  const [timezone, setTimezone] = useState(useMe().timezone);
  const [rights, setRights] = useState<Rights>({ isAdmin: false, deliveryQuota: null });
  const create = useAction(
    async () => {
      const { id } = await api.post(
        '/api/users',
        {},
        { email, timezone: typedZone(timezone, language()), ...rights, withKey: false },
      );
      return api.post('/api/users/{id}/password-link', { id });
    },
    { inline: true },
  );
  if (create.data) return <PasswordLink email={email} url={create.data.url} onDone={onClose} />;
  return (
    <DialogForm action={create} button={say.create()} onCancel={onClose}>
      <EmailInput data-autofocus error={fieldError(create.error, 'email')} value={email} onChange={setEmail} />
      <ZoneSelect value={timezone} error={fieldError(create.error, 'timezone')} onChange={setTimezone} />
      <RightsFields rights={rights} onChange={(changed) => setRights({ ...rights, ...changed })} />
    </DialogForm>
  );
}
