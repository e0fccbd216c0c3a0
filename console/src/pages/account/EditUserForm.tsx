import { Checkbox } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { api, type Schemas } from '../../api/client';
import { useAction } from '../../api/queries';
import { DialogForm } from '../../components/DialogForm';
import { useMe } from '../../shell/me';
import { RightsFields, type Rights } from './RightsFields';

export function EditUserForm({ user, onClose }: { user: Schemas['User']; onClose: () => void }): ReactNode {
  const isMe = useMe().id === user.id;
  const [rights, setRights] = useState<Rights>({ isAdmin: user.isAdmin, deliveryQuota: user.deliveryQuota });
  const [disabled, setDisabled] = useInputState(user.disabled);
  const save = useAction(() => api.patch('/api/users/{id}', { id: user.id }, { ...rights, disabled }), {
    inline: true,
    done: 'The user is saved.',
    onSuccess: onClose,
  });
  return (
    <DialogForm action={save} button="Save" onCancel={onClose}>
      <RightsFields rights={rights} isMe={isMe} onChange={setRights} />
      {!isMe && (
        <Checkbox
          label="Disabled"
          description="Locks the user out and stops their bundles. Nothing is deleted."
          checked={disabled}
          onChange={setDisabled}
        />
      )}
    </DialogForm>
  );
}
