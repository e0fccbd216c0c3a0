import { IconHourglass } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useField } from '../../draft/editing';
import { textOf, type Fields } from '../../draft/values';
import { Select, Template } from '../../fields/inputs';
import type { Kind } from '../../kind';

const modeOf = ({ until }: Fields): 'for' | 'until' => (typeof until === 'string' ? 'until' : 'for');

function DelayForm({ part }: { part: Fields }): ReactNode {
  const [duration, until] = [useField('for'), useField('until')];
  const choose = (mode: string): void => (duration.set(null), until.set(mode === 'until' ? '' : null));
  return (
    <>
      <Select
        label="Wait"
        options={{ for: 'For a while', until: 'Until a time' }}
        value={modeOf(part)}
        onChange={choose}
      />
      {modeOf(part) === 'for' ? (
        <Template name="for" label="How long" placeholder="15 minutes, 2h 30m or 1 day" isKept />
      ) : (
        <Template
          name="until"
          label="Until"
          description="A time without an offset is in UTC."
          placeholder="2031-03-04 09:00"
          isKept
        />
      )}
    </>
  );
}

export const delay: Kind = {
  type: 'delay',
  label: 'Wait',
  Icon: IconHourglass,
  blank: { key: 'wait', for: '1 hour' },
  summary: (step) => `Wait ${modeOf(step)} ${textOf(step[modeOf(step)]).replace(/^[\d.]+$/, '$& seconds')}`,
  Form: DelayForm,
};
