import { Alert, Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { IconTerminal2 } from '@tabler/icons-react';
import { useMemo, useState, type ReactNode } from 'react';
import { MONOSPACE } from '../../../../components/styles';
import type { Fields } from '../../../../forms/values';
import { defineMessages } from '../../../../messages';
import { useKeyKeeping } from './key-keeping';
import { KeyChoices } from './KeyChoices';
import { readCurl } from './read-curl';

const say = defineMessages({
  open: { en: 'Fill in from a curl command', ru: 'Заполнить из команды curl' },
  command: { en: 'curl command', ru: 'Команда curl' },
  help: {
    en: "Paste it from the service's documentation, or from a browser's “Copy as cURL”. It replaces the request below.",
    ru: 'Вставьте её из документации сервиса или из меню браузера «Копировать как cURL». Она заменит запрос ниже.',
  },
  fill: { en: 'Fill in', ru: 'Заполнить' },
  cancel: { en: 'Cancel', ru: 'Отмена' },
  dismiss: { en: 'Hide these notes', ru: 'Скрыть замечания' },
});

interface FormProps {
  onRead: (request: Fields, notes: string[]) => void;
  onCancel: () => void;
}

function CommandForm({ onRead, onCancel }: FormProps): ReactNode {
  const [command, setCommand] = useState('');
  const [problem, setProblem] = useState<string>();
  const reading = useMemo(() => readCurl(command), [command]);
  const keeping = useKeyKeeping('request' in reading ? reading.request : undefined);
  const edit = (text: string): void => {
    setCommand(text);
    setProblem(undefined);
  };
  const fill = (): void => {
    if ('problem' in reading) setProblem(reading.problem);
    else keeping.finish((request) => onRead(request, reading.notes));
  };
  return (
    <Stack gap="xs">
      <Textarea
        label={say.command()}
        description={say.help()}
        placeholder="curl https://api.example.com/orders"
        autoFocus
        autosize
        minRows={4}
        maxRows={12}
        spellCheck={false}
        styles={MONOSPACE}
        readOnly={keeping.isPending}
        error={problem}
        value={command}
        onChange={({ target }) => edit(target.value)}
      />
      <KeyChoices keeping={keeping} />
      <Group gap="xs">
        <Button size="xs" loading={keeping.isPending} onClick={fill}>
          {say.fill()}
        </Button>
        <Button size="xs" variant="default" disabled={keeping.isPending} onClick={onCancel}>
          {say.cancel()}
        </Button>
      </Group>
    </Stack>
  );
}

export function PasteCurl({ onRead }: { onRead: (request: Fields) => void }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [notes, setNotes] = useState<string[]>([]);
  const take = (request: Fields, remarks: string[]): void => {
    onRead(request);
    setNotes(remarks);
    setOpen(false);
  };
  if (isOpen) return <CommandForm onRead={take} onCancel={() => setOpen(false)} />;
  return (
    <>
      <Button
        variant="subtle"
        size="compact-sm"
        w="fit-content"
        leftSection={<IconTerminal2 size={14} />}
        onClick={() => setOpen(true)}
      >
        {say.open()}
      </Button>
      {notes.length > 0 && (
        <Alert color="yellow" withCloseButton closeButtonLabel={say.dismiss()} onClose={() => setNotes([])}>
          {notes.map((note) => (
            <Text key={note}>{note}</Text>
          ))}
        </Alert>
      )}
    </>
  );
}
