import { SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** Labelled values. One that is null is left out. */
export function FactList({ facts }: { facts: Record<string, string | null> }): ReactNode {
  return (
    <SimpleGrid component="dl" cols={{ base: 1, xs: 2 }} m={0}>
      {Object.entries(facts).map(
        ([label, value]) =>
          value !== null && (
            <div key={label}>
              <Text component="dt" size="xs" c="dimmed">
                {label}
              </Text>
              <Text component="dd" style={{ overflowWrap: 'anywhere' }}>
                {value}
              </Text>
            </div>
          ),
      )}
    </SimpleGrid>
  );
}
