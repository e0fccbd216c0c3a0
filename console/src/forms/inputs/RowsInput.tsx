import { ActionIcon, Box, Checkbox, CloseButton, Group, Input, Menu, Stack, Text, TextInput } from '@mantine/core';
import { IconDots } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { isCredentialField } from '../../../../src/platform/secrets/credential-names';
import { MaskedInput } from '../../components/MaskedInput';
import { INDENTED } from '../../components/styles';
import { defineMessages } from '../../messages';
import { useField, useForm } from '../form';
import { fieldName, underField, Unfinished, type Path } from '../values';
import { AddButton } from './AddButton';
import { PickingInput } from './PickingInput';
import { DEEPEST_GROUP, emptied, EMPTY_ROW, LITERAL, rowsOf, valueOf, type Row, type RowGroup } from './rows';
import { useTyped } from './typed';

const say = defineMessages({
  name: { en: 'Name', ru: 'Название' },
  value: { en: 'Value', ru: 'Значение' },
  nameIn: { en: 'Name of {noun} {number}', ru: 'Название: {noun} {number}' },
  valueIn: { en: 'Value of {noun} {number}', ru: 'Значение: {noun} {number}' },
  remove: { en: 'Remove {noun} {number}', ru: 'Удалить {noun} {number}' },
  literal: { en: 'Send without quotes', ru: 'Отправлять без кавычек' },
  item: { en: 'item', ru: 'элемент' },
  group: { en: 'A group of fields', ru: 'Группа полей' },
  list: { en: 'A list', ru: 'Список' },
  addNested: { en: 'Add a group or a list', ru: 'Добавить группу или список' },
});

/** What is the same for the rows at all depths. */
interface RowOptions {
  noun: string;
  /** The value is JSON, so it can hold numbers, groups and lists. */
  isTyped?: boolean;
  /** The values are no templates, so there is nothing to pick. */
  isPlain?: boolean;
}

interface Position {
  path: Path;
  /** Counted from 1 at each depth: `[2, 1]` is the first row within the second. */
  numbers: number[];
  isSecret: boolean;
}

function useErrorAt(path: Path): string | undefined {
  const problem = useForm().problems.find(({ field }) => field === fieldName(path));
  return problem && underField(problem.message);
}

interface RowProps extends Position {
  row: Row;
  options: RowOptions;
  isItem: boolean;
  isNew: boolean;
  onChange: (row: Row) => void;
  onRemove: () => void;
}

function OneRow({ row, options, isItem, isNew, onChange, onRemove, ...position }: RowProps): ReactNode {
  const { inner } = row;
  const error = useErrorAt(position.path);
  const place = { noun: isItem ? say.item() : options.noun, number: position.numbers.join('.') };
  const input = {
    'aria-label': say.valueIn(place),
    placeholder: say.value(),
    error,
    value: row.text,
    onChange: (text: string) => onChange({ ...row, text }),
  };
  const value = options.isPlain ? (
    <MaskedInput {...input} />
  ) : (
    <PickingInput {...input} syntax="template" isSecret={position.isSecret} />
  );
  return (
    <>
      <Group gap={4} align="flex-start" wrap="nowrap">
        <Group gap={6} align="flex-start" flex={1} miw={0}>
          {!isItem && (
            <TextInput
              flex="1 1 140px"
              aria-label={say.nameIn(place)}
              placeholder={say.name()}
              autoFocus={isNew}
              value={row.name}
              onChange={({ target }) => onChange({ ...row, name: target.value })}
            />
          )}
          {inner ? (
            <Text c="dimmed" py={8}>
              {inner.isList ? say.list() : say.group()}
            </Text>
          ) : (
            <Box flex={options.isPlain ? '1 1 140px' : '3 1 240px'} miw={0}>
              {value}
              {options.isTyped && LITERAL.test(row.text) && (
                <Checkbox
                  mt={6}
                  size="xs"
                  label={say.literal()}
                  checked={row.isLiteral}
                  onChange={({ target }) => onChange({ ...row, isLiteral: target.checked })}
                />
              )}
            </Box>
          )}
        </Group>
        <CloseButton mt={4} aria-label={say.remove(place)} onClick={onRemove} />
      </Group>
      {inner && (
        <Box role="group" aria-label={say.valueIn(place)} pl="sm" style={INDENTED}>
          <Rows
            {...position}
            group={inner}
            options={options}
            error={error}
            onChange={(rows) => onChange({ ...row, inner: { ...inner, rows } })}
          />
        </Box>
      )}
    </>
  );
}

function AddNested({ onAdd }: { onAdd: (row: Row) => void }): ReactNode {
  return (
    <Menu position="bottom-start" shadow="md" returnFocus={false}>
      <Menu.Target>
        <ActionIcon variant="subtle" title={say.addNested()} aria-label={say.addNested()}>
          <IconDots size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => onAdd({ ...EMPTY_ROW, inner: { isList: false, rows: [EMPTY_ROW] } })}>
          {say.group()}
        </Menu.Item>
        <Menu.Item onClick={() => onAdd({ ...EMPTY_ROW, inner: { isList: true, rows: [] } })}>{say.list()}</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

interface RowsProps extends Position {
  group: RowGroup;
  options: RowOptions;
  error: string | undefined;
  onChange: (rows: Row[]) => void;
}

function Rows({ group: { isList, rows }, options, error, path, numbers, isSecret, onChange }: RowsProps): ReactNode {
  const [added, setAdded] = useState<number>();
  const last = rows.at(-1);
  const add = (row: Row): void => {
    setAdded(rows.length);
    onChange([...rows, row]);
  };
  return (
    <Stack gap="xs">
      {rows.map((row, at) => (
        <OneRow
          key={at}
          row={row}
          options={options}
          path={[...path, isList ? at : row.name]}
          numbers={[...numbers, at + 1]}
          isSecret={isSecret || isCredentialField(row.name, path.at(-1))}
          isItem={isList}
          isNew={at === added}
          onChange={(changed) => onChange(rows.with(at, changed))}
          onRemove={() => onChange(rows.toSpliced(at, 1))}
        />
      ))}
      {error && <Input.Error data-error>{error}</Input.Error>}
      <Group gap={4}>
        <AddButton
          noun={isList ? say.item() : options.noun}
          onClick={() => add(isList && last ? emptied(last) : EMPTY_ROW)}
        />
        {options.isTyped && numbers.length < DEEPEST_GROUP && <AddNested onAdd={add} />}
      </Group>
    </Stack>
  );
}

/** Names with their values. An object or a list among them has rows of its own, indented. */
export function RowsInput({ name, ...options }: RowOptions & { name: string }): ReactNode {
  const { path, value, ownError } = useField(name);
  const [rows, change] = useTyped(name, rowsOf, valueOf);
  return (
    <Rows
      group={{ isList: false, rows }}
      options={options}
      path={path}
      numbers={[]}
      isSecret={false}
      error={value instanceof Unfinished ? underField(value.message) : ownError}
      onChange={change}
    />
  );
}
