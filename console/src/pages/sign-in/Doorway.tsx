import { Button, Card, Center, Stack, Text, Title } from '@mantine/core';
import type { UseMutationResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Form } from '../../components/Form';
import { Brand } from '../../shell/Brand';

interface Props {
  title: string;
  button: string;
  hint: string;
  action: UseMutationResult<unknown, Error, void>;
  children: ReactNode;
}

/** The frame of the forms that come before a session. */
export function Doorway({ title, button, hint, action, children }: Props): ReactNode {
  return (
    <Center component="main" mih="100dvh" p="md">
      <title>{`${title} · Sheaf`}</title>
      <Stack w={380} maw="100%" align="center">
        <Brand />
        <Card p="xl" w="100%">
          <Title mb="md">{title}</Title>
          <Form action={action}>
            {children}
            <Button type="submit" loading={action.isPending}>
              {button}
            </Button>
          </Form>
        </Card>
        <Text size="xs" c="dimmed" ta="center">
          {hint}
        </Text>
      </Stack>
    </Center>
  );
}
