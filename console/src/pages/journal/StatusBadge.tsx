import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { STATUSES, type Summary } from './words';

export function StatusBadge({ status }: Pick<Summary, 'status'>): ReactNode {
  return (
    <Badge component="span" color={STATUSES[status].color} w={88} flex="none">
      {STATUSES[status].name}
    </Badge>
  );
}
