import { Checkbox, Group, NumberInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client';

type Limit = Schemas['RateLimit'] | null;

export function RateLimitFields({ limit, onChange }: { limit: Limit; onChange: (limit: Limit) => void }): ReactNode {
  return (
    <>
      <Checkbox
        label="Limit the rate"
        description="Requests beyond the limit wait their turn."
        checked={limit !== null}
        onChange={({ target }) => onChange(target.checked ? { requests: 60, perSeconds: 60 } : null)}
      />
      {limit && (
        <Group grow gap="xs">
          <NumberInput
            label="Requests"
            required
            min={1}
            allowDecimal={false}
            thousandSeparator=","
            defaultValue={limit.requests}
            onValueChange={({ floatValue = 0 }) => onChange({ ...limit, requests: floatValue })}
          />
          <NumberInput
            label="In this many seconds"
            required
            min={0.1}
            defaultValue={limit.perSeconds}
            onValueChange={({ floatValue = 0 }) => onChange({ ...limit, perSeconds: floatValue })}
          />
        </Group>
      )}
    </>
  );
}
