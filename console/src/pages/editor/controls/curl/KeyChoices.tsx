import { Alert, Checkbox, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { fieldName } from '../../../../forms/values';
import { defineMessages } from '../../../../messages';
import type { KeyKeeping } from './key-keeping';

const say = defineMessages({
  title: { en: 'Secrets in the command', ru: 'Секреты в команде' },
  isSecret: {
    en: '{part, select, query {The parameter} headers {The header} other {The field}} “{name}” is a secret',
    ru: '{part, select, query {Параметр} headers {Заголовок} other {Поле}} «{name}» — секрет',
  },
  moved: {
    en: 'What is ticked goes into a new connection, “{name}”. The rest stays in the step, and shows in the journal and in exports.',
    ru: 'Отмеченное попадёт в новое подключение «{name}». Остальное останется в шаге и будет видно в журнале и при экспорте.',
  },
  emptied: {
    en: 'What is ticked is left empty: put it into a connection yourself, since this command has no fixed address to make one for. The rest shows in the journal and in exports.',
    ru: 'Отмеченное останется пустым: добавьте его в подключение сами, ведь в команде нет постоянного адреса, для которого его можно создать. Остальное будет видно в журнале и при экспорте.',
  },
  failed: { en: 'The connection could not be made. {words}', ru: 'Не удалось создать подключение. {words}' },
});

/** Lets the user say which of a command's likely keys are no secrets. */
export function KeyChoices({ keeping }: { keeping: KeyKeeping }): ReactNode {
  const { keys, connectionName, isPending, error } = keeping;
  if (keys.length === 0) return null;
  return (
    <Stack gap={6} role="group" aria-label={say.title()} style={{ overflowWrap: 'anywhere' }}>
      {keys.map((key) => (
        <Checkbox
          key={fieldName(key.path)}
          label={say.isSecret({ part: String(key.path[0]), name: key.name })}
          disabled={isPending}
          checked={keeping.isSecret(key)}
          onChange={({ target }) => keeping.setSecret(key, target.checked)}
        />
      ))}
      <Text size="xs" c="dimmed">
        {connectionName ? say.moved({ name: connectionName }) : say.emptied()}
      </Text>
      {error && <Alert color="red">{say.failed({ words: error })}</Alert>}
    </Stack>
  );
}
