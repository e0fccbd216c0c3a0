import { Button, PasswordInput, Stack, Text } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { api, fieldError } from '../../api/client';
import { useAction } from '../../api/queries';
import { DialogForm } from '../../components/DialogForm';
import { EmailInput } from '../../components/EmailInput';
import { defineMessages } from '../../messages';

const say = defineMessages({
  email: { en: 'New address', ru: 'Новый адрес' },
  current: { en: 'Current password', ru: 'Текущий пароль' },
  change: { en: 'Change the address', ru: 'Сменить адрес' },
  changed: { en: 'You now sign in as {email}.', ru: 'Теперь вы входите с адресом {email}.' },
  mailed: {
    en: 'A link has been sent to {email}. Your address changes once you open it and confirm.',
    ru: 'На {email} отправлена ссылка. Адрес изменится, когда вы откроете её и подтвердите.',
  },
  close: { en: 'Close', ru: 'Закрыть' },
});

export function EmailForm({ onClose }: { onClose: () => void }): ReactNode {
  const [email, setEmail] = useInputState('');
  const [current, setCurrent] = useInputState('');
  const change = useAction(() => api.post('/api/me/email', {}, { email, current }), { inline: true });
  if (change.data) {
    return (
      <Stack>
        <Text role="status">{say[change.data.status]({ email })}</Text>
        <Button ml="auto" onClick={onClose}>
          {say.close()}
        </Button>
      </Stack>
    );
  }
  return (
    <DialogForm action={change} button={say.change()} onCancel={onClose}>
      <EmailInput
        label={say.email()}
        data-autofocus
        error={fieldError(change.error, 'email')}
        value={email}
        onChange={setEmail}
      />
      <PasswordInput
        label={say.current()}
        autoComplete="current-password"
        required
        error={fieldError(change.error, 'current')}
        value={current}
        onChange={setCurrent}
      />
    </DialogForm>
  );
}
