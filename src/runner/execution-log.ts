import type { Attempt, StepFailure } from '../journal/records.js';
import type { Clock } from '../platform/clock/clock.js';
import { Interrupted, type Tenure } from '../platform/queue/tenure.js';
import type { Redactor } from '../platform/secrets/redactor.js';
import type { Vault } from '../platform/secrets/vault.js';
import { AttemptIndex } from './attempt-index.js';
import type { ClaimedExecution } from './claims.js';
import type { Consequences, Entry, Recorder } from './recorder.js';

export interface Trouble {
  error: StepFailure;
  failedAfter: string[];
}

export interface Holding {
  execution: ClaimedExecution;
  token: string;
  tenure: Tenure;
  redactor: Redactor;
  stillWanted: () => Promise<void>;
}

type NextState = Pick<Entry, 'status' | 'dueAt' | 'stepClock' | 'reachedEnd'>;

/**
 * One execution's attempts. The newest is kept back until it is known what comes after it, so that it is
 * committed together with that status, and always before the next step begins.
 */
export class ExecutionLog {
  /** The error that the execution shows. */
  trouble: Trouble | undefined;
  readonly index: AttemptIndex;
  private count: number;
  private stepClock: Date;
  private uncommitted: (Consequences & Pick<Entry, 'attempt'>) | undefined;

  constructor(
    private readonly holding: Holding,
    past: Attempt[],
    private readonly recorder: Recorder,
    private readonly vault: Vault,
    private readonly clock: Clock,
  ) {
    this.count = holding.execution.attemptCount;
    this.stepClock = holding.execution.stepClock;
    this.index = new AttemptIndex(past);
  }

  /** Commits what went before, and gives the step's `$now()`. Throws `Interrupted` if no step may begin. */
  async beforeStep(): Promise<number> {
    const { tenure } = this.holding;
    if (this.uncommitted) {
      this.stepClock = this.clock.now();
      await this.commit({ status: tenure.closing ? 'queued' : 'running', stepClock: this.stepClock });
    }
    await tenure.proceed();
    return this.stepClock.getTime();
  }

  add(made: Omit<Attempt, 'number'>, consequences: Consequences): Attempt {
    const attempt = { ...made, number: this.count + 1 };
    const { number, stepKey, cause, sequel, startedAt, durationMs, ...data } = attempt;
    const stored = this.vault.store(data, this.holding.redactor);
    this.uncommitted = {
      ...consequences,
      attempt: { number, stepKey, cause, sequel, startedAt, durationMs, ...stored },
    };
    this.index.add(attempt);
    return attempt;
  }

  /** Commits the newest attempt, with the state that it leaves the execution in. */
  async commit(state: NextState): Promise<void> {
    const { execution, token, tenure } = this.holding;
    const { marks = [], deed = {} } = this.uncommitted ?? {};
    const endedSound = state.status === 'succeeded' || state.status === 'filtered';
    const entry: Entry = {
      execution,
      token,
      attemptsBefore: this.count,
      ...state,
      ...this.trouble,
      ...this.uncommitted,
      marks: endedSound ? [...marks, 'success'] : marks,
      deed: { ...deed, endedSound },
    };
    if (!(await tenure.persist(() => this.recorder.record(entry)))) throw new Interrupted();
    if (this.uncommitted) this.count++;
    this.uncommitted = undefined;
  }
}
