import { Checkbox, NativeSelect, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { NameValueRows } from '../../components/NameValueRows';
import { AuthFields } from './AuthFields';
import type { Auth, OAuth } from './kinds';

const GRANTS = [
  { value: 'authorization_code', label: 'With my consent (authorization code)' },
  { value: 'client_credentials', label: 'By keys alone (client credentials)' },
];

interface Props {
  auth: OAuth;
  error: unknown;
  onChange: (auth: Auth) => void;
}

export function OAuthFields({ auth, error, onChange }: Props): ReactNode {
  const hasConsent = auth.grant === 'authorization_code';
  return (
    <>
      <NativeSelect
        label="How access is granted"
        description={hasConsent && 'After saving you get the redirect URL and a button to connect.'}
        data={GRANTS}
        value={auth.grant}
        onChange={({ target }) => onChange({ ...auth, grant: target.value as OAuth['grant'] })}
      />
      <AuthFields auth={auth} error={error} onChange={onChange} />
      <details>
        <Text component="summary" c="dimmed" style={{ cursor: 'pointer' }}>
          More OAuth settings
        </Text>
        <Stack mt="sm">
          <Checkbox
            label="Send the client ID and secret in the body, not in a header"
            checked={auth.clientAuth === 'body'}
            onChange={({ target }) => onChange({ ...auth, clientAuth: target.checked ? 'body' : 'basic' })}
          />
          {hasConsent && (
            <NameValueRows
              label="Extra parameters for authorization"
              description="Google, for one, needs access_type with the value offline."
              noun="parameter"
              initial={auth.authorizeParams}
              onChange={(authorizeParams) => onChange({ ...auth, authorizeParams })}
            />
          )}
          <NameValueRows
            label="Extra parameters for token requests"
            noun="parameter"
            initial={auth.tokenParams}
            onChange={(tokenParams) => onChange({ ...auth, tokenParams })}
          />
        </Stack>
      </details>
    </>
  );
}
