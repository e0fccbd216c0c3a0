import { Anchor } from '@mantine/core';
import type { ReactNode } from 'react';
import { useAll } from '../../../api/queries';
import { isSmtp } from '../../connections/kinds';
import { Choice } from './inputs';

export function ConnectionChoice({ name, isMail = false }: { name: string; isMail?: boolean }): ReactNode {
  const { data = [] } = useAll('/api/connections');
  const fitting = data.filter(({ baseUrl }) => isSmtp(baseUrl) === isMail);
  return (
    <Choice
      name={name}
      label={isMail ? 'Mail server' : 'Connection'}
      description={
        <>
          {isMail ? 'One of your SMTP ' : 'Signs in for you. It is one of your '}
          <Anchor inherit href="/connections" target="_blank">
            connections
          </Anchor>
          .
        </>
      }
      options={{ '': isMail ? 'Choose…' : 'None', ...Object.fromEntries(fitting.map(({ id, name }) => [id, name])) }}
    />
  );
}
