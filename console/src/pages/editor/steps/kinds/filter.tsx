import { IconFilter } from '@tabler/icons-react';
import { textOf } from '../../draft/values';
import { Expression } from '../../fields/inputs';
import type { Kind } from '../../kind';

export const filter: Kind = {
  type: 'filter',
  label: 'Filter',
  Icon: IconFilter,
  blank: { key: 'filter' },
  summary: ({ when }) => `Go on only if ${textOf(when) || '…'}`,
  Form: () => (
    <Expression
      name="when"
      label="Go on only if"
      description="Compare with =, !=, < or >, and join with and, or. Put text in quotes."
      placeholder='trigger.body.status = "paid"'
    />
  ),
};
