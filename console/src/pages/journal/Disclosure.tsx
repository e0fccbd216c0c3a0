import { UnstyledButton } from '@mantine/core';
import { IconChevronRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './journal.module.css';

interface Props {
  isOpen: boolean;
  onToggle: () => void;
  children: ReactNode;
}

/** A row that opens what is below it. */
export function Disclosure({ isOpen, onToggle, children }: Props): ReactNode {
  return (
    <UnstyledButton className={classes.row} aria-expanded={isOpen} onClick={onToggle}>
      <IconChevronRight size={14} className={classes.chevron} aria-hidden />
      {children}
    </UnstyledButton>
  );
}
