import { Group, Stack, Text, TextInput, Title } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { useAction, useList } from '../../api/queries';
import { ConfirmButton } from '../../components/ConfirmButton';
import { DialogButton } from '../../components/DialogButton';
import { DialogForm } from '../../components/DialogForm';
import { Loaded } from '../../components/Loaded';
import { NamedRow, RowList } from '../../components/RowList';
import { ShownOnce } from '../../components/ShownOnce';
import { Time } from '../../components/Time';

function KeyForm({ onClose }: { onClose: () => void }): ReactNode {
  const [name, setName] = useInputState('');
  const make = useAction(() => api.post('/api/me/keys', {}, { name }), { inline: true });
  if (make.data)
    return (
      <ShownOnce label="Your key" value={make.data.apiKey} onDone={onClose}>
        Whoever has this key can do all that you can.
      </ShownOnce>
    );
  return (
    <DialogForm action={make} button="Make the key" onCancel={onClose}>
      <TextInput label="Name" description="What will use it." data-autofocus required value={name} onChange={setName} />
    </DialogForm>
  );
}

export function ApiKeys(): ReactNode {
  const keys = useList('/api/me/keys');
  const revoke = useAction((id: string) => api.delete('/api/me/keys/{id}', { id }), { done: 'The key is revoked.' });
  return (
    <Stack gap="sm">
      <Group justify="space-between">
        <div>
          <Title order={2}>API keys</Title>
          <Text c="dimmed">For programs that use Sheaf as you.</Text>
        </div>
        <DialogButton label="New key" variant="default">
          {(close) => <KeyForm onClose={close} />}
        </DialogButton>
      </Group>
      <Loaded query={keys}>
        {(items) =>
          items.length === 0 ? (
            <Text c="dimmed">You have no keys.</Text>
          ) : (
            <RowList>
              {items.map(({ id, name, createdAt }) => (
                <NamedRow
                  key={id}
                  title={name}
                  detail={
                    <>
                      Made <Time value={createdAt} />
                    </>
                  }
                >
                  <ConfirmButton
                    label="Revoke"
                    size="xs"
                    question={`Revoke “${name}”?`}
                    onConfirm={() => revoke.mutate(id)}
                  >
                    Programs that use this key lose their access at once.
                  </ConfirmButton>
                </NamedRow>
              ))}
            </RowList>
          )
        }
      </Loaded>
    </Stack>
  );
}
