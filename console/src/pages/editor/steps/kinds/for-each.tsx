import { IconRepeat } from '@tabler/icons-react';
import { textOf } from '../../draft/values';
import { Expression } from '../../fields/inputs';
import type { Kind } from '../../kind';
import { StepList } from '../StepList';

export const forEach: Kind = {
  type: 'forEach',
  label: 'Repeat for each item',
  Icon: IconRepeat,
  blank: { key: 'loop', steps: [] },
  summary: ({ items }) => `Repeat for each of ${textOf(items) || '…'}`,
  Form: () => (
    <>
      <Expression
        name="items"
        label="List"
        description="The steps below run once for each of its items."
        placeholder="trigger.body.lines"
      />
      <StepList name="steps" adding="Add a step to this loop" />
    </>
  ),
};
