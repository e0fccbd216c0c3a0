import { Button, Card, Checkbox, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { api, fieldError } from '../../api/client';
import { useAction } from '../../api/queries';
import { Form } from '../../components/Form';
import { useMe } from '../../shell/me';
import { ZoneSelect } from './ZoneSelect';

export function Preferences(): ReactNode {
  const me = useMe();
  const [timezone, setTimezone] = useState(me.timezone);
  const [notifyOnErrors, setNotifyOnErrors] = useInputState(me.notifyOnErrors);
  const [email, setEmail] = useInputState(me.email);
  const [additional, setAdditional] = useInputState(me.notificationEmail ?? '');
  const save = useAction(
    () => api.patch('/api/me', {}, { email, timezone, notifyOnErrors, notificationEmail: additional.trim() || null }),
    { inline: true, done: 'Your profile is saved.' },
  );
  return (
    <Card>
      <Form action={save}>
        <ZoneSelect value={timezone} onChange={setTimezone} />
        <TextInput
          label="E-mail address"
          description="You sign in with it."
          type="email"
          required
          error={fieldError(save.error, 'email')}
          value={email}
          onChange={setEmail}
        />
        <TextInput
          label="Additional address"
          description="If you give one, Sheaf’s e-mails go there instead."
          type="email"
          error={fieldError(save.error, 'notificationEmail')}
          value={additional}
          onChange={setAdditional}
        />
        <Checkbox
          label="Report errors"
          description="At most one e-mail an hour. You always hear when Sheaf stops a bundle."
          checked={notifyOnErrors}
          onChange={setNotifyOnErrors}
        />
        <Button type="submit" mr="auto" loading={save.isPending}>
          Save
        </Button>
      </Form>
    </Card>
  );
}
