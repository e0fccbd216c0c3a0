import { Checkbox, NumberInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';

export type Rights = Pick<Schemas['User'], 'isAdmin' | 'deliveryQuota'>;

interface Props {
  rights: Rights;
  isMe?: boolean;
  onChange: (rights: Rights) => void;
}

export function RightsFields({ rights, isMe, onChange }: Props): ReactNode {
  return (
    <>
      <NumberInput
        label="Quota"
        description="Calls to endpoints in a month. Leave it empty for no limit."
        placeholder="No limit"
        allowNegative={false}
        allowDecimal={false}
        thousandSeparator=","
        hideControls
        value={rights.deliveryQuota ?? ''}
        onValueChange={({ floatValue }) => onChange({ ...rights, deliveryQuota: floatValue ?? null })}
      />
      <Checkbox
        label="Admin"
        description={isMe ? 'Only another admin can take your role away.' : 'Manages users and their quotas.'}
        disabled={isMe}
        checked={rights.isAdmin}
        onChange={({ target }) => onChange({ ...rights, isAdmin: target.checked })}
      />
    </>
  );
}
