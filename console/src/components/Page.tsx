import { Anchor, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

interface Props {
  title: string;
  lead?: ReactNode;
  back?: { to: string; label: string };
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lead, back, actions, children }: Props): ReactNode {
  return (
    <Stack gap="lg">
      <title>{`${title} · Sheaf`}</title>
      <Group justify="space-between" align="flex-end">
        <Stack gap={4} miw={0} flex="1 1 280px" align="flex-start">
          {back && (
            <Anchor component={Link} to={back.to} c="dimmed">
              ← {back.label}
            </Anchor>
          )}
          <Title maw="100%">{title}</Title>
          {lead && (
            <Text component="div" c="dimmed" maw="100%">
              {lead}
            </Text>
          )}
        </Stack>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}
