import { ActionIcon, Button, Menu, Stack } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconCopy, IconPlus, IconTrash } from '@tabler/icons-react';
import { Fragment, useState, type ReactNode } from 'react';
import { PartContext, useEditing, useField } from '../draft/editing';
import { CARD, copyOf, freeKey, keysOf, withCards, type Step } from '../draft/steps';
import type { Kind } from '../kind';
import { STEP_KINDS } from './kinds';
import { RemovedStep } from './RemovedStep';
import { StepCard } from './StepCard';

export function StepList({ name, adding }: { name: string; adding: string }): ReactNode {
  const { draft, toggle } = useEditing();
  const { path, value, set } = useField(name);
  const steps = (value ?? []) as Step[];
  // A removal can be undone until the list changes again, since the step's key and place may then be taken.
  const [removal, setRemoval] = useState<{ at: number; before: Step[]; after: Step[] }>();
  const undoAt = (at: number): ReactNode =>
    removal?.at === at &&
    removal.after === value && (
      <RemovedStep stepKey={removal.before[at]?.key ?? ''} onUndo={() => set(removal.before)} />
    );
  const add = ({ type, blank }: Kind): void => {
    const added = withCards([{ ...blank, key: freeKey(blank.key as string, keysOf(draft.steps)), type }]);
    set([...steps, ...added]);
    toggle(added[0]?.[CARD]);
  };
  const actionsFor = (step: Step, at: number): ReactNode => {
    const others = steps.toSpliced(at, 1);
    const actions = [
      {
        label: `Move ${step.key} up`,
        Icon: IconArrowUp,
        isOff: at === 0,
        next: () => others.toSpliced(at - 1, 0, step),
      },
      {
        label: `Move ${step.key} down`,
        Icon: IconArrowDown,
        isOff: at === others.length,
        next: () => others.toSpliced(at + 1, 0, step),
      },
      {
        label: `Duplicate ${step.key}`,
        Icon: IconCopy,
        next: () => steps.toSpliced(at + 1, 0, ...copyOf(step, keysOf(draft.steps))),
      },
      {
        label: `Remove ${step.key}`,
        Icon: IconTrash,
        next: () => (setRemoval({ at, before: steps, after: others }), others),
      },
    ];
    // A disabled button would drop the focus of someone who moves a step to the end.
    return actions.map(({ label, Icon, isOff, next }, place) => (
      <ActionIcon
        key={place}
        variant="subtle"
        color="gray"
        title={label}
        aria-label={label}
        aria-disabled={isOff}
        opacity={isOff ? 0.3 : 1}
        onClick={() => isOff || set(next())}
      >
        <Icon size={16} />
      </ActionIcon>
    ));
  };
  return (
    <Stack gap="xs">
      {steps.map((step, at) => (
        <Fragment key={step[CARD]}>
          {undoAt(at)}
          <PartContext value={[...path, at]}>
            <StepCard step={step} actions={actionsFor(step, at)} />
          </PartContext>
        </Fragment>
      ))}
      {undoAt(steps.length)}
      <Menu position="bottom-start" shadow="md">
        <Menu.Target>
          <Button
            variant="default"
            w="fit-content"
            size={path.length > 1 ? 'xs' : 'sm'}
            leftSection={<IconPlus size={16} />}
          >
            {adding}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {STEP_KINDS.map((kind) => (
            <Menu.Item key={kind.type} leftSection={<kind.Icon size={16} />} onClick={() => add(kind)}>
              {kind.label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </Stack>
  );
}
