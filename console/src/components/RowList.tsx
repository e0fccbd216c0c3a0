import { Anchor, Box, Card, Divider, Group, Text } from '@mantine/core';
import { Children, Fragment, isValidElement, type ReactNode } from 'react';
import { Link } from 'react-router';

/** One card with a line between its rows. */
export function RowList({ children }: { children: ReactNode }): ReactNode {
  return (
    <Card p={0} role="list">
      {Children.toArray(children).map((row, at) => (
        <Fragment key={isValidElement(row) ? row.key : at}>
          {at > 0 && <Divider aria-hidden />}
          <Box role="listitem" px="md" py="sm">
            {row}
          </Box>
        </Fragment>
      ))}
    </Card>
  );
}

interface Props {
  title: string;
  to?: string;
  detail: ReactNode;
  children?: ReactNode;
}

export function NamedRow({ title, to, detail, children }: Props): ReactNode {
  return (
    <Group justify="space-between" gap="xs">
      <Box miw={0} flex="1 1 180px">
        {to ? (
          <Anchor component={Link} to={to} fw={600} c="inherit">
            {title}
          </Anchor>
        ) : (
          <Text fw={600}>{title}</Text>
        )}
        <Text size="xs" c="dimmed" lineClamp={2}>
          {detail}
        </Text>
      </Box>
      <Group gap="xs">{children}</Group>
    </Group>
  );
}
