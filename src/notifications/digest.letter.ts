import type { Bundle } from '../bundles/bundle.entity.js';
import { TRIGGER_KEY } from '../steps/step-kind.js';
import { counted, localPeriod, type Letter, type Reader, type Section } from './letter.js';
import type { NoticeOf } from './notice.js';

/** One source's errors since the last e-mail. */
export interface Tally {
  sourceId: string;
  errors: number;
  resendsUsedUp: number;
  from: Date;
  to: Date;
  firstArrival: Date;
  lastArrival: Date;
  mostFrequent: NoticeOf<'error_digest'>['bundles'][number]['mostFrequent'];
}

function whatComesNext({ mostFrequent }: Tally, { status, triggerType, penaltyPoints }: Bundle): string {
  if (status === 'stopped') return 'The bundle is stopped. Mend the cause, start it, and resend what failed.';
  const points = penaltyPoints > 0 ? ` It has ${counted(penaltyPoints, 'penalty point')}, and is stopped at 20.` : '';
  if (triggerType === 'api' && mostFrequent.stepKey === TRIGGER_KEY) {
    return `The bundle keeps polling, and the next good poll fetches what these missed.${points}`;
  }
  return `The bundle keeps running, but Sheaf will not resend these by itself: mend the cause, then resend them.${points}`;
}

function bundleSection(tally: Tally, bundle: Bundle, { timezone, publicUrl }: Reader): Section {
  const { errors, resendsUsedUp, mostFrequent: most } = tally;
  const filter = {
    bundleId: bundle.id,
    status: 'failed',
    from: tally.firstArrival.toISOString(),
    to: tally.lastArrival.toISOString(),
  };
  const where = most.stepKey === TRIGGER_KEY ? 'the trigger' : `step "${most.stepKey}"`;
  return {
    title: bundle.name,
    facts: [
      ['Errors', `${errors}${resendsUsedUp ? ` (${resendsUsedUp} after all five automatic resends)` : ''}`],
      ['When', localPeriod(tally.from, tally.to, timezone)],
      ['Most frequent', `${most.type} error in ${where}, ${counted(most.count, 'time')}`],
    ],
    quote: most.message,
    advice: whatComesNext(tally, bundle),
    link: { label: 'See these executions', url: `${publicUrl}/journal?${new URLSearchParams(filter).toString()}` },
  };
}

export function digestLetter(bundles: { tally: Tally; bundle: Bundle }[], reader: Reader): Letter {
  const sections = bundles.map(({ tally, bundle }) => bundleSection(tally, bundle, reader));
  const errors = counted(
    bundles.reduce((sum, { tally }) => sum + tally.errors, 0),
    'error',
  );
  const where = sections.length === 1 ? `"${sections[0]?.title}"` : counted(sections.length, 'bundle');
  return {
    subject: `Sheaf: ${errors} in ${where}`,
    heading: `${errors} since the last report`,
    intro: 'The journal has each of them, with what was sent and any answer.',
    sections,
    footer: `Sheaf reports errors at most once an hour. Turn that off in your profile: ${reader.publicUrl}/profile`,
  };
}
