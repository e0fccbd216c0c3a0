import type { ReactNode } from 'react';
import { fieldError } from '../../api/client';
import { MaskedInput } from '../../components/MaskedInput';
import type { Auth } from './kinds';

interface Field {
  name: string;
  label: string;
  description?: string;
  placeholder?: string;
  secret?: boolean;
  optional?: boolean;
}

const KEY: Field = { name: 'value', label: 'Key', secret: true };

function fieldsOf(auth: Auth): Field[] {
  switch (auth.type) {
    case 'none':
      return [];
    case 'bearer':
      return [{ name: 'token', label: 'Token', secret: true }];
    case 'basic':
      return [
        { name: 'username', label: 'User name', optional: true },
        { name: 'password', label: 'Password', secret: true, optional: true },
      ];
    case 'header':
      return [{ name: 'name', label: 'Header name', placeholder: 'X-Api-Key' }, KEY];
    case 'query':
      return [{ name: 'name', label: 'Parameter name', placeholder: 'api_key' }, KEY];
    case 'path':
      return [{ ...KEY, label: 'Secret', description: 'It goes where the address says {secret}.' }];
    case 'oauth2': {
      const hasConsent = auth.grant === 'authorization_code';
      return [
        ...(hasConsent ? [{ name: 'authorizeUrl', label: 'Authorization URL' }] : []),
        { name: 'tokenUrl', label: 'Token URL' },
        { name: 'clientId', label: 'Client ID' },
        { name: 'clientSecret', label: 'Client secret', secret: true, optional: hasConsent },
        {
          name: 'scope',
          label: 'Scope',
          description: 'The permissions to ask for, with spaces between them.',
          optional: true,
        },
      ];
    }
  }
}

interface Props {
  auth: Auth;
  error: unknown;
  onChange: (auth: Auth) => void;
}

/** The text fields of one way to sign in. */
export function AuthFields({ auth, error, onChange }: Props): ReactNode {
  const values = auth as Record<string, string | string[] | null>;
  return fieldsOf(auth).map(({ name, secret, optional, ...texts }) => (
    <MaskedInput
      key={`${auth.type} ${name}`}
      {...texts}
      type={secret ? 'password' : 'text'}
      autoComplete={secret ? 'new-password' : 'off'}
      required={!optional}
      error={fieldError(error, `auth.${name}`)}
      value={[values[name] ?? ''].flat().join(' ')}
      onChange={(value) => onChange({ ...auth, [name]: value })}
    />
  ));
}
