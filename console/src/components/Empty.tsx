import { Card, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface Props {
  icon: Icon;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

/** Says why there is nothing here, and what to do next. */
export function Empty({ icon: Picture, title, action, children }: Props): ReactNode {
  return (
    <Card py={48}>
      <Stack align="center" gap="xs" ta="center">
        <ThemeIcon variant="light" size={44} radius="xl">
          <Picture size={24} stroke={1.6} />
        </ThemeIcon>
        <Title order={2}>{title}</Title>
        {children && (
          <Text c="dimmed" maw={440} mb={4}>
            {children}
          </Text>
        )}
        {action}
      </Stack>
    </Card>
  );
}
