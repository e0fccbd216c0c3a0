import { Checkbox, Stack } from '@mantine/core';
import { IconAdjustments } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { PartContext, useField } from './draft/editing';
import { Whole } from './fields/inputs';
import { PartCard } from './PartCard';

const REASONS = {
  timeout: 'A timeout',
  connection: 'A failed connection',
  '429': 'Too many requests (429)',
  '5xx': 'A server error (5xx)',
};
const ORDER = ['timeout', 'connection', '429', '5xx'] as const;

export function PolicyCard(): ReactNode {
  const { value, set, error } = useField('policy.resendOn');
  const chosen = ORDER.filter((reason) => reason === 'timeout' || [value].flat().map(String).includes(reason));
  const summary = `Resend after ${chosen.map((reason) => REASONS[reason].toLowerCase()).join(', ')}`;
  return (
    <PartContext value={['policy']}>
      <PartCard id="policy" Icon={IconAdjustments} title="Resends and pace" summary={summary}>
        <Checkbox.Group label="Resend automatically after" value={chosen} onChange={set} error={error}>
          <Stack gap="xs" mt="xs">
            {ORDER.map((reason) => (
              <Checkbox key={reason} value={reason} label={REASONS[reason]} disabled={reason === 'timeout'} />
            ))}
          </Stack>
        </Checkbox.Group>
        <Whole
          name="concurrency"
          label="Events to run at once"
          description="With 1, they begin in the order in which they arrived."
          placeholder="64"
        />
      </PartCard>
    </PartContext>
  );
}
