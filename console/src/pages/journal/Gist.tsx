import type { ReactNode } from 'react';
import { Time } from '../../components/Time';
import { counted } from '../../components/words';
import { stepName, type Summary } from './words';

/** Where an execution stands, in one line. */
export function Gist({ execution }: { execution: Summary }): ReactNode {
  const { status, error, nextResendAt, waitingUntil, attemptCount, preview } = execution;
  if (nextResendAt)
    return (
      <>
        Next resend at <Time value={nextResendAt} /> · {error?.message}
      </>
    );
  if (waitingUntil)
    return (
      <>
        Goes on at <Time value={waitingUntil} />
      </>
    );
  if (status === 'held') return 'Runs when the bundle is started';
  if (error) return `${stepName(error.stepKey)}: ${error.message}`;
  return preview === 'null' ? counted(attemptCount, 'attempt') : preview;
}
