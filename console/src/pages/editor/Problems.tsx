import { Anchor, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { withFieldName } from '../../components/field-problem';
import { catalog, kindOf, type Kind } from '../../forms/catalog';
import { placedFields } from '../../forms/declared';
import { fieldName, isWithin, sentence, type FieldProblem, type Fields, type Path } from '../../forms/values';
import { defineMessages } from '../../messages';
import type { AppPart } from '../../picture/app-parts';
import { useLooks, type Looks } from '../../picture/looks';
import { TRIGGER_KEY } from '../../picture/step-tree';
import { Banner } from './Banner';
import { cardOf, useEditing, type CardId } from './draft/editing';
import { stepKindOf, stepsAround, type Draft } from './draft/steps';

const say = defineMessages({
  title: { en: 'Some fields need another look.', ru: 'Некоторые поля нужно поправить.' },
  trigger: { en: 'Trigger', ru: 'Триггер' },
  condition: { en: 'Condition', ru: 'Условие' },
  settings: { en: 'Settings', ru: 'Настройки' },
});

/** The words for the parts of a field's name that no kind declares. */
const WORDS = defineMessages({
  url: { en: 'URL', ru: 'URL' },
  json: { en: 'body', ru: 'тело' },
  headers: { en: 'header', ru: 'заголовок' },
  query: { en: 'parameter', ru: 'параметр' },
  connectionId: { en: 'connection', ru: 'подключение' },
  endpointId: { en: 'endpoint', ru: 'адресат' },
  name: { en: 'name', ru: 'название' },
  key: { en: 'name', ru: 'имя' },
  title: { en: 'title', ru: 'название' },
  when: { en: 'condition', ru: 'условие' },
  steps: { en: 'steps', ru: 'шаги' },
  orderBy: { en: 'order of events', ru: 'порядок событий' },
  concurrency: { en: 'events to run at once', ru: 'событий одновременно' },
  expectEvery: { en: 'silence', ru: 'перерыв в событиях' },
  dateZone: { en: 'time zone', ru: 'часовой пояс' },
});
const SILENT = ['', 'request', 'policy', 'type'];

const wordsFor = (field: string): string[] =>
  field
    .split('.')
    .filter((name) => !SILENT.includes(name))
    .map((name) => (Object.hasOwn(WORDS, name) ? WORDS[name as keyof typeof WORDS]() : name));

function asSentence(words: string[], message: string): string {
  const text = words.length > 0 ? withFieldName(sentence(words.join(' ')), message) : sentence(message);
  return text.replace(/\.?$/, '.');
}

export const problemText = ({ field, message }: FieldProblem): string => asSentence(wordsFor(field), message);

/** A step or the trigger, and where it stands in the draft. */
interface Part {
  kind: Kind;
  values: Fields;
  path: Path;
}

/** Names the field by its label in the form, as far as the kind or the app declares it. */
function textWithin({ kind, values, path }: Part, app: AppPart | undefined, { field, message }: FieldProblem): string {
  const declared = [
    ...placedFields(kind.fields, values, path),
    ...placedFields(app?.part.fields ?? [], values.input, [...path, 'input']),
  ].findLast((placed) => placed.field.control !== 'request' && isWithin(field, placed.path));
  const rest = wordsFor(field.slice(fieldName(declared?.path ?? path).length));
  if (!declared) return asSentence(rest, message);
  // A condition's label is the beginning of a sentence.
  return asSentence(
    [declared.field.control === 'condition' ? say.condition() : declared.field.label, ...rest],
    message,
  );
}

interface Described {
  /** The key and the title of the step or the trigger that has the problem. */
  key?: string;
  title?: string;
  text: string;
}

export function describeProblem({ trigger, steps }: Draft, problem: FieldProblem, looks: Looks): Described {
  if (isWithin(problem.field, ['trigger'])) {
    const part = { kind: kindOf(catalog().triggers, trigger), values: trigger, path: ['trigger'] };
    return { key: TRIGGER_KEY, title: say.trigger(), text: textWithin(part, looks.appPartOf(trigger), problem) };
  }
  const place = stepsAround(steps, problem.field).at(-1);
  if (!place) return { text: problemText(problem) };
  const { step, path } = place;
  const text = textWithin({ kind: stepKindOf(step), values: step, path }, looks.appPartOf(step), problem);
  return { key: step.key, title: looks.ofStep(step).title, text };
}

/** All that is wrong in one place, since its steps may be out of sight, and some of it in fields that no form shows. */
export function Problems({ onOpen }: { onOpen: (card: CardId) => void }): ReactNode {
  const { problems, draft } = useEditing();
  const looks = useLooks(draft.steps, draft.trigger);
  if (problems.length === 0) return null;
  const byCard = new Map<CardId, { title: string; texts: string[] }>();
  for (const problem of problems) {
    const card = cardOf(draft, problem.field);
    const { title = say.settings(), text } = describeProblem(draft, problem, looks);
    byCard.set(card, { title, texts: [...(byCard.get(card)?.texts ?? []), text] });
  }
  return (
    <Banner isError>
      <Text fw={600}>{say.title()}</Text>
      {[...byCard].map(([card, { title, texts }]) => (
        <Text key={card ?? ''}>
          {card !== undefined && (
            <>
              <Anchor component="button" inherit c="inherit" underline="always" onClick={() => onOpen(card)}>
                {title}
              </Anchor>
              {' · '}
            </>
          )}
          {texts.join(' ')}
        </Text>
      ))}
    </Banner>
  );
}
