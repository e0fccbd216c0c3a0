import { NativeSelect, SegmentedControl, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api, fieldError, type Schemas } from '../../api/client';
import { useAction } from '../../api/queries';
import { DialogForm } from '../../components/DialogForm';
import { AuthFields } from './AuthFields';
import { CheckFields } from './CheckFields';
import { AUTH_NAMES, BLANK_AUTH, isSmtp, type Auth, type Connection } from './kinds';
import { OAuthFields } from './OAuthFields';
import { RateLimitFields } from './RateLimitFields';

const KINDS = [
  { value: 'http', label: 'Web service' },
  { value: 'smtp', label: 'Mail server (SMTP)' },
];
const NO_CHECK = { method: 'GET', url: '' } as Schemas['Request'];

/** Edits copies of the stored parts, so that masks and the fields that it does not show go back as they came. */
export function ConnectionForm({ stored, onClose }: { stored?: Connection; onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const [chosenKind, setKind] = useState(isSmtp(stored?.baseUrl ?? '') ? 'smtp' : 'http');
  const [name, setName] = useInputState(stored?.name ?? '');
  const [address, setAddress] = useInputState(stored?.baseUrl ?? '');
  const [from, setFrom] = useInputState(stored?.from ?? '');
  const [chosenAuth, setAuth] = useState(stored?.auth ?? BLANK_AUTH.none);
  const [check, setCheck] = useState(stored?.check ?? NO_CHECK);
  const [rateLimit, setRateLimit] = useState(stored?.rateLimit ?? null);

  const isMail = chosenKind === 'smtp' || isSmtp(address);
  const types = (isMail ? ['none', 'basic'] : Object.keys(AUTH_NAMES)) as Auth['type'][];
  const auth = types.includes(chosenAuth.type) ? chosenAuth : BLANK_AUTH.basic;
  const chooseAuth = (type: Auth['type']): void => setAuth(type === stored?.auth.type ? stored.auth : BLANK_AUTH[type]);

  const save = useAction(
    () => {
      const baseUrl = address.includes('://') ? address : `${isMail ? 'smtp' : 'https'}://${address.trim()}`;
      const body = {
        name,
        baseUrl,
        auth,
        rateLimit,
        from: isMail ? from : null,
        check: isMail || !check.url.trim() ? null : check,
      };
      return stored
        ? api.patch('/api/connections/{id}', { id: stored.id }, body)
        : api.post('/api/connections', {}, body);
    },
    { inline: true, onSuccess: ({ id }) => (stored ? onClose() : navigate(`/connections/${id}`)) },
  );
  const required = (field: string): object => ({
    required: true,
    error: fieldError(save.error, field),
  });

  return (
    <DialogForm action={save} button="Save and check" onCancel={onClose}>
      {!stored && (
        <SegmentedControl aria-label="Kind" data={KINDS} value={isMail ? 'smtp' : 'http'} onChange={setKind} />
      )}
      <TextInput label="Name" data-autofocus {...required('name')} value={name} onChange={setName} />
      <TextInput
        label="Address"
        description={
          isMail ? 'The server and its port.' : 'What the service’s URLs begin with. Your key is sent only there.'
        }
        placeholder={isMail ? 'smtp://mail.example.com:587' : 'https://api.example.com/v2'}
        {...required('baseUrl')}
        value={address}
        onChange={setAddress}
      />
      {isMail && (
        <TextInput
          label="Sender"
          placeholder="Shop <shop@example.com>"
          {...required('from')}
          value={from}
          onChange={setFrom}
        />
      )}
      <NativeSelect
        label="Sign-in"
        data={types.map((value) => ({ value, label: AUTH_NAMES[value] }))}
        error={fieldError(save.error, 'auth.type')}
        value={auth.type}
        onChange={({ target }) => chooseAuth(target.value as Auth['type'])}
      />
      {auth.type === 'oauth2' ? (
        <OAuthFields auth={auth} error={save.error} onChange={setAuth} />
      ) : (
        <AuthFields auth={auth} error={save.error} onChange={setAuth} />
      )}
      {!isMail && <CheckFields check={check} error={save.error} onChange={setCheck} />}
      <RateLimitFields limit={rateLimit} onChange={setRateLimit} />
    </DialogForm>
  );
}
