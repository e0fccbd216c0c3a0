import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { defineMessages } from '../messages';

const say = defineMessages({ label: { en: 'E-mail address', ru: 'Адрес почты' } });

/** By default the browser offers nothing, since the address is seldom the one that the user signs in with. */
export function EmailInput(props: TextInputProps): ReactNode {
  return <TextInput label={say.label()} type="email" autoComplete="off" required {...props} />;
}
