import { Box, Button, CloseButton, Group, Stack } from '@mantine/core';
import { IconGitBranch, IconPlus } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useField } from '../../draft/editing';
import { freeKey } from '../../draft/steps';
import { textOf, type Fields } from '../../draft/values';
import { Choice, Expression, Plain } from '../../fields/inputs';
import type { Kind } from '../../kind';
import { StepList } from '../StepList';

const pathsOf = ({ paths }: Fields): Fields[] => (Array.isArray(paths) ? (paths as Fields[]) : []);
const namesOf = (step: Fields): string[] => pathsOf(step).map(({ key }) => textOf(key));

function BranchForm({ part }: { part: Fields }): ReactNode {
  const { set } = useField('paths');
  const paths = pathsOf(part);
  const add = (): void => set([...paths, { key: freeKey('path1', namesOf(part)), steps: [] }]);
  return (
    <>
      <Choice
        name="mode"
        label="Take"
        options={{ first: 'The first path that matches', all: 'Every path that matches' }}
      />
      {paths.map((_, at) => (
        <Stack
          key={at}
          role="group"
          aria-label={`Path ${at + 1}`}
          gap="sm"
          pl="sm"
          style={{ borderLeft: '2px solid var(--mantine-color-default-border)' }}
        >
          <Group gap={4} align="flex-start" wrap="nowrap">
            <Group gap="xs" align="flex-start" flex={1} miw={0}>
              <Box flex="1 1 120px">
                <Plain name={`paths.${at}.key`} label="Path name" />
              </Box>
              <Box flex="3 1 240px" miw={0}>
                <Expression name={`paths.${at}.when`} label="When" placeholder="No other path matches" />
              </Box>
            </Group>
            {paths.length > 1 && (
              <CloseButton mt={28} aria-label={`Remove path ${at + 1}`} onClick={() => set(paths.toSpliced(at, 1))} />
            )}
          </Group>
          <StepList name={`paths.${at}.steps`} adding="Add a step to this path" />
        </Stack>
      ))}
      <Button variant="subtle" size="compact-sm" w="fit-content" leftSection={<IconPlus size={14} />} onClick={add}>
        Add a path
      </Button>
    </>
  );
}

export const branch: Kind = {
  type: 'branch',
  label: 'Branch',
  Icon: IconGitBranch,
  blank: { key: 'branch', paths: [{ key: 'path1', steps: [] }] },
  summary: (step) => `Choose among ${namesOf(step).join(', ')}`,
  Form: BranchForm,
};
