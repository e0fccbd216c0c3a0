import { Button, type ButtonProps } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Confirm } from './Confirm';

interface Props extends ButtonProps {
  label: string;
  question: string;
  /** The dialog's button, if it differs from `label`. */
  answer?: string;
  onConfirm: () => void;
  /** What will follow. */
  children: ReactNode;
}

export function ConfirmButton({ label, question, answer = label, onConfirm, children, ...button }: Props): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" {...button} onClick={open}>
        {label}
      </Button>
      <Confirm opened={opened} onClose={close} title={question} button={answer} onConfirm={onConfirm}>
        {children}
      </Confirm>
    </>
  );
}
