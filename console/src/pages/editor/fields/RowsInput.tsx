import { Box, Button, Checkbox, CloseButton, Group, Input, Stack, TextInput } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useEditing, useField } from '../draft/editing';
import { fieldName, sentence, Unfinished } from '../draft/values';
import { PickingInput } from './PickingInput';
import { LITERAL, rowsOf, valueOf, type Row } from './rows';
import { useTyped } from './typed';

export function RowsInput({ name, noun, isTyped }: { name: string; noun: string; isTyped?: boolean }): ReactNode {
  const { path, value } = useField(name);
  const { problems } = useEditing();
  const [rows, change] = useTyped(name, rowsOf, valueOf);
  const [added, setAdded] = useState<number>();
  const errorAt = (...rest: string[]): string | undefined => {
    const problem = problems.find(({ field }) => field === fieldName([...path, ...rest]));
    return problem && sentence(problem.message);
  };
  const error = value instanceof Unfinished ? sentence(value.message) : errorAt();
  const add = (): void => (setAdded(rows.length), change([...rows, { name: '', text: '', isLiteral: false }]));
  return (
    <Stack gap="xs">
      {rows.map((row, at) => {
        const edit = (part: Partial<Row>): void => change(rows.with(at, { ...row, ...part }));
        const title = `${noun} ${at + 1}`;
        return (
          <Group key={at} gap={4} align="flex-start" wrap="nowrap">
            <Group gap={6} align="flex-start" flex={1} miw={0}>
              <TextInput
                flex="1 1 140px"
                aria-label={`Name of ${title}`}
                placeholder="Name"
                autoFocus={at === added}
                value={row.name}
                onChange={({ target }) => edit({ name: target.value })}
              />
              <Box flex="3 1 240px" miw={0}>
                <PickingInput
                  aria-label={`Value of ${title}`}
                  placeholder="Value"
                  syntax="template"
                  error={errorAt(row.name)}
                  value={row.text}
                  onChange={(text) => edit({ text })}
                />
                {isTyped && LITERAL.test(row.text) && (
                  <Checkbox
                    mt={6}
                    size="xs"
                    label="Send without quotes"
                    checked={row.isLiteral}
                    onChange={({ target }) => edit({ isLiteral: target.checked })}
                  />
                )}
              </Box>
            </Group>
            <CloseButton mt={4} aria-label={`Remove ${title}`} onClick={() => change(rows.toSpliced(at, 1))} />
          </Group>
        );
      })}
      {error && <Input.Error data-error>{error}</Input.Error>}
      <Button variant="subtle" size="compact-sm" w="fit-content" leftSection={<IconPlus size={14} />} onClick={add}>
        Add a {noun}
      </Button>
    </Stack>
  );
}
