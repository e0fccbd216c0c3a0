import { ActionIcon, Alert, Button, Divider, Group, Stack, Text } from '@mantine/core';
import { IconChevronLeft, IconChevronRight, IconPlayerPlay } from '@tabler/icons-react';
import { useMutation, type UseQueryResult } from '@tanstack/react-query';
import { useContext, type ReactNode } from 'react';
import { api, type Schemas } from '../../../../api/client';
import { PartContext } from '../../../../forms/form';
import { Fold } from '../../../../forms/inputs/Fold';
import { fieldName, isWithin } from '../../../../forms/values';
import { defineMessages } from '../../../../messages';
import { withInputLabels } from '../../../../picture/input-labels';
import { useLooks } from '../../../../picture/looks';
import { hasValue } from '../../../apps/inputs/fields';
import { useEditing } from '../../draft/editing';
import { CARD, stepByKey, stepKindOf, type Step } from '../../draft/steps';
import { describeProblem } from '../../Problems';
import { LabelledData } from '../LabelledData';
import { itemsOf, useSample } from '../samples/sample';
import { useStepNames } from '../step-names';
import { Outcome } from './Outcome';
import { Remarks } from './Remarks';
import { preview as previewOf, type Input, type Preview } from './trials';

const say = defineMessages({
  preview: { en: 'Preview', ru: 'Предпросмотр' },
  wouldSend: { en: 'What would be sent', ru: 'Что будет отправлено' },
  result: { en: 'Result for the sample', ru: 'Результат для примера' },
  incomplete: {
    en: 'This shows once the step is complete. {problem}',
    ru: 'Появится, когда шаг будет заполнен. {problem}',
  },
  withGaps: { en: 'Preview, with data missing', ru: 'Предпросмотр с неполными данными' },
  item: { en: 'Item {number} of {count}', ru: 'Элемент {number} из {count}' },
  previousItem: { en: 'Previous item', ru: 'Предыдущий элемент' },
  nextItem: { en: 'Next item', ru: 'Следующий элемент' },
  notYet: { en: 'This step cannot be tested yet', ru: 'Этот шаг пока нельзя протестировать' },
  notReached: { en: 'A run of this sample may not get here', ru: 'С этим примером выполнение может сюда не дойти' },
  assumed: { en: 'What the test assumes', ru: 'Допущения теста' },
  test: { en: 'Test this step', ru: 'Протестировать шаг' },
  testAnyway: { en: 'Test it anyway', ru: 'Всё равно протестировать' },
  sendsNothing: { en: 'This sends nothing.', ru: 'Ничего не будет отправлено.' },
  changesNothing: {
    en: 'This sends nothing, and changes nothing that Sheaf stores.',
    ru: 'Ничего не будет отправлено, и данные в Sheaf не изменятся.',
  },
  testResult: { en: 'Test result', ru: 'Результат теста' },
  failed: { en: 'The test failed', ru: 'Тест не прошёл' },
  exchange: { en: 'All that the service answered', ru: 'Полный ответ сервиса' },
  worked: { en: 'The test worked', ru: 'Тест прошёл' },
});

interface Props {
  step: Step;
  input: Input;
  preview: UseQueryResult<Preview>;
  onItems: (items: number[]) => void;
}

function ItemChoice({ loops, onItems }: Pick<Schemas['Trial'], 'loops'> & Pick<Props, 'onItems'>): ReactNode {
  const { titleOf } = useStepNames();
  return loops.map(({ stepKey, index, count }, depth) => {
    const goTo = (next: number): void => onItems([...loops.slice(0, depth).map((outer) => outer.index), next]);
    return (
      <Group key={stepKey} gap={6} wrap="nowrap">
        <ActionIcon
          variant="default"
          aria-label={say.previousItem()}
          disabled={index === 0}
          onClick={() => goTo(index - 1)}
        >
          <IconChevronLeft size={16} />
        </ActionIcon>
        <ActionIcon
          variant="default"
          aria-label={say.nextItem()}
          disabled={index === count - 1}
          onClick={() => goTo(index + 1)}
        >
          <IconChevronRight size={16} />
        </ActionIcon>
        <Text size="xs" c="dimmed">
          {say.item({ number: index + 1, count })}
          {loops.length > 1 && ` · ${titleOf(stepKey)}`}
        </Text>
      </Group>
    );
  });
}

function labelled(trial: Schemas['Trial'], action: Schemas['AppPart'] | undefined): Schemas['Trial'] {
  const { error } = trial;
  return { ...trial, error: error && { ...error, message: withInputLabels(error.message, action?.fields) } };
}

/** What an action asks for while none of its inputs is filled in, such as one of two fields. That is no mistake yet. */
function firstWish({ trial: { error }, body }: Preview, action: Schemas['AppPart'] | undefined): string | undefined {
  const previewed = stepByKey(body.steps as Step[], body.stepKey)?.step;
  if (!action || error?.type !== 'config' || hasValue(previewed?.input)) return undefined;
  return withInputLabels(error.message, action.fields);
}

function TestResult({ trial, action }: { trial: Schemas['Trial']; action?: Schemas['AppPart'] }): ReactNode {
  const outcome = <Outcome trial={trial.earlierExchanges.length > 0 ? trial : { ...trial, request: null }} />;
  return (
    <Stack gap={6} role="status" aria-label={say.testResult()}>
      <Text fw={600}>{trial.error ? say.failed() : say.worked()}</Text>
      {action?.returns.length && !trial.error ? (
        <>
          <LabelledData part={action} body={trial.output ?? trial.response?.body} />
          <Fold title={say.exchange()}>{outcome}</Fold>
        </>
      ) : (
        outcome
      )}
    </Stack>
  );
}

/** What a step would do with the sample, and a button that does it. */
export function StepTrial({ step, input, preview, onItems }: Props): ReactNode {
  const { effect, warning } = stepKindOf(step);
  const looks = useLooks([step]);
  const action = looks.appPartOf(step)?.part;
  const editing = useEditing();
  const path = useContext(PartContext);
  const { remember, testsOf, textError } = useSample();
  const test = useMutation({
    async mutationFn(ignoreConditions: boolean) {
      const { problems, body } = await previewOf({ ...input, ignoreConditions });
      editing.report([
        ...editing.problems.filter(({ field }) => !isWithin(field, path)),
        ...problems.map(({ field, message }) => ({ field: fieldName([...path, field]), message })),
      ]);
      if (problems.length > 0) return;
      const trial = await api.post('/api/steps/run', {}, body);
      // With an obstacle nothing was sent, and the preview says why.
      if (trial.obstacles.length === 0) remember(step[CARD], trial);
    },
  });

  const [problem] = preview.data?.problems ?? [];
  const inDraft = problem && { ...problem, field: fieldName([...path, problem.field]) };
  const wish = preview.data && firstWish(preview.data, action);
  const lacking = inDraft ? describeProblem(editing.draft, inDraft, looks).text : wish;
  const trial = problem ? undefined : preview.data?.trial;
  const obstacles = textError ? [{ stepKey: 'trigger', message: textError }] : (trial?.obstacles ?? []);
  const canIgnore = !textError && trial?.canIgnoreObstacles === true;
  const isBlocked = obstacles.length > 0 && !canIgnore;
  const heading = effect === 'outside' ? say.wouldSend() : say.result();
  const outcome = trial && !wish && !(isBlocked && trial.error) && <Outcome trial={labelled(trial, action)} />;
  // The pills in an action's form already show its values, and few of its users can read a request.
  const isFolded = action !== undefined && trial?.error === null && !isBlocked;
  // A test speaks only of the step and the data that it was made with.
  const isCurrent = (made: Schemas['Trial']): boolean =>
    trial !== undefined && !preview.isPlaceholderData && made.basis === trial.basis && itemsOf(made) === itemsOf(trial);
  const made = test.isPending || textError ? undefined : testsOf(step[CARD]).find(isCurrent);

  return (
    <>
      <Divider />
      <Stack gap={6} role="group" aria-label={say.preview()}>
        {!isFolded && <Text fw={600}>{isBlocked ? say.withGaps() : heading}</Text>}
        {preview.error && <Text c="dimmed">{preview.error.message}</Text>}
        {lacking && <Text c="dimmed">{say.incomplete({ problem: lacking })}</Text>}
        {trial && <ItemChoice loops={trial.loops} onItems={onItems} />}
        <Remarks title={canIgnore ? say.notReached() : say.notYet()} color="yellow" remarks={obstacles} />
        {isFolded ? <Fold title={heading}>{outcome}</Fold> : outcome}
        <Remarks title={say.assumed()} color="blue" remarks={trial?.assumptions ?? []} />
      </Stack>
      <Group gap="sm">
        <Button
          variant="light"
          leftSection={<IconPlayerPlay size={16} />}
          loading={test.isPending}
          disabled={isBlocked}
          onClick={() => test.mutate(canIgnore)}
        >
          {canIgnore ? say.testAnyway() : say.test()}
        </Button>
        {!isBlocked && (
          <Text size="xs" c="dimmed">
            {warning ?? (effect === 'sheaf' ? say.changesNothing() : say.sendsNothing())}
          </Text>
        )}
      </Group>
      {test.error && <Alert color="red">{test.error.message}</Alert>}
      {made && <TestResult trial={labelled(made, action)} action={action} />}
    </>
  );
}
