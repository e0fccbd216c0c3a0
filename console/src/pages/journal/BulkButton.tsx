import { Button, type ButtonProps } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState, type ReactNode } from 'react';
import { api, type BodyOf, type ResultOf, type Schemas } from '../../api/client';
import { useAction } from '../../api/queries';
import { Confirm } from '../../components/Confirm';
import { defineMessages } from '../../messages';
import type { Filter } from './filter';

const say = defineMessages({
  resendQuestion: {
    en: 'Resend {count, plural, one {# execution} other {# executions}}?',
    ru: 'Переотправить {count, plural, one {# выполнение} few {# выполнения} many {# выполнений} other {# выполнения}}?',
  },
  resendAnyway: { en: 'Resend anyway', ru: 'Всё равно переотправить' },
  replayQuestion: {
    en: 'Replay {count, plural, one {# event} other {# events}}?',
    ru: 'Повторить {count, plural, one {# событие} few {# события} many {# событий} other {# события}}?',
  },
  replay: { en: 'Replay', ru: 'Повторить' },
  whatReplayDoes: {
    en: 'Each becomes a new execution of its bundle as that is now. Every step runs, also those that have already worked.',
    ru: 'Каждое станет новым выполнением связки в её нынешнем виде. Выполнятся все шаги, в том числе уже сработавшие.',
  },
  overtaken: {
    en: 'For {count, plural, one {# execution} other {# executions}}, a later event of the same record has already run. This may overwrite the newer data.',
    ru: 'У {count, plural, one {# выполнения} other {# выполнений}} уже выполнено более позднее событие той же записи. Новые данные могут быть затёрты.',
  },
  someStopped: {
    en: '{count, plural, one {# more is in a stopped bundle} other {# more are in stopped bundles}}, and will be skipped.',
    ru: 'Ещё {count, number} — в остановленных связках, их Sheaf пропустит.',
  },
  allStopped: {
    en: 'All that match are in stopped bundles. Start those first.',
    ru: 'Все подходящие выполнения — в остановленных связках. Сначала запустите их.',
  },
  nothing: { en: 'No finished execution matches now.', ru: 'Подходящих завершённых выполнений сейчас нет.' },
});

interface Props extends ButtonProps {
  filter: Filter;
  mode: Schemas['BulkResend']['mode'];
  /** How many of those that match a resend will skip, since their step has moved. */
  stranded?: number;
}

/** Counts at the click, and asks first unless it is a resend that will do just what the button says. */
export function BulkButton({ filter, mode, stranded = 0, ...button }: Props): ReactNode {
  const [askedAbout, setAskedAbout] = useState<ResultOf<'get', '/api/resends/preview'>>();
  const isReplay = mode === 'replay';
  const start = useAction(() => api.post('/api/resends', {}, { filter, mode } as BodyOf<'post', '/api/resends'>));
  const preview = useAction(() => api.get('/api/resends/preview', { ...filter, mode }), {
    onSuccess: (counts) => {
      const { total, overtaken, inStoppedBundles } = counts;
      if (total === inStoppedBundles) notifications.show({ message: total > 0 ? say.allStopped() : say.nothing() });
      else if (isReplay || overtaken > 0 || inStoppedBundles > 0) setAskedAbout(counts);
      else start.mutate();
    },
  });
  const { total = 0, overtaken = 0, inStoppedBundles = 0 } = askedAbout ?? {};
  const count = Math.max(0, total - inStoppedBundles - stranded);
  return (
    <>
      <Button size="xs" {...button} loading={preview.isPending || start.isPending} onClick={() => preview.mutate()} />
      <Confirm
        opened={askedAbout !== undefined}
        onClose={() => setAskedAbout(undefined)}
        title={isReplay ? say.replayQuestion({ count }) : say.resendQuestion({ count })}
        button={isReplay ? say.replay() : say.resendAnyway()}
        onConfirm={() => start.mutate()}
      >
        {isReplay && say.whatReplayDoes()} {overtaken > 0 && say.overtaken({ count: overtaken })}{' '}
        {inStoppedBundles > 0 && say.someStopped({ count: inStoppedBundles })}
      </Confirm>
    </>
  );
}
