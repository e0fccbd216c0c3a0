import { IconMathFunction } from '@tabler/icons-react';
import { textOf } from '../../draft/values';
import { Expression } from '../../fields/inputs';
import type { Kind } from '../../kind';

export const transform: Kind = {
  type: 'transform',
  label: 'Work out a value',
  Icon: IconMathFunction,
  blank: { key: 'value' },
  summary: ({ value }) => `Work out ${textOf(value) || '…'}`,
  Form: () => (
    <Expression
      name="value"
      label="Value"
      description="Later steps can pick the result."
      placeholder="$sum(trigger.body.lines.price)"
      minRows={2}
    />
  ),
};
