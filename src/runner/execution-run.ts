import { STEP_KINDS, TRIGGER_KEY, type Step } from '../catalog/step-kind.js';
import { failed } from '../catalog/step-result.js';
import { hasMoved, positionsOf } from '../catalog/step-tree.js';
import type { Outcome } from '../journal/execution.entity.js';
import type { Attempt } from '../journal/records.js';
import { addressText } from '../journal/step-address.js';
import { eventIn } from '../journal/stored-event.js';
import { ExecutionTooLarge } from '../journal/too-large.js';
import { plus } from '../platform/clock/clock.js';
import { write, type Write } from '../platform/database/write.js';
import { toFailure } from '../platform/failure.js';
import { Postponed } from '../platform/queue/postponed.js';
import { Admission } from './admission.js';
import { AttemptLog } from './attempt-log.js';
import { AttemptMaker, type Try } from './attempt-maker.js';
import { failureAfter, mustRunAgain, outcomeOfError } from './attempt.rules.js';
import type { NextState } from './record.sql.js';
import { movedMessage } from './resend.rules.js';
import type { Loaded, RunServices } from './run-context.js';
import { addressOf, Traversal, type Position, type Visited } from './traversal.js';

const TRIGGER = { stepKey: TRIGGER_KEY };

/**
 * Takes an execution through its steps until it ends or is suspended, always from the top. A step that has been
 * recorded gives its output again without running, so a crash, a suspension and a resend all go on in the same way.
 */
export class ExecutionRun {
  private readonly log: AttemptLog;
  private readonly maker: AttemptMaker;
  /** Set while the run goes over what the execution has been through before. */
  private catchingUpTo: string | undefined;
  private lastStepKey: string = TRIGGER_KEY;
  /** How the execution goes on, if the last step is suspended. */
  private suspension: { dueAt: Date | undefined; write?: Write } | undefined;
  /** A step has handed its item to another execution's digest. */
  private isCollected = false;

  constructor(
    private readonly loaded: Loaded,
    private readonly services: RunServices,
  ) {
    const { execution, claim, progress } = loaded;
    this.log = new AttemptLog(execution, claim, progress, services.recorder);
    this.maker = new AttemptMaker(loaded, services, this.log);
    const { furthest } = progress.attempts;
    this.catchingUpTo = furthest === TRIGGER_KEY ? undefined : furthest;
  }

  async run(): Promise<void> {
    let state: NextState;
    try {
      state = this.stateAfter(await this.goThrough());
    } catch (error) {
      state = this.stateAfterThrow(error);
    }
    await this.log.commit(state, this.suspension?.write);
  }

  private stateAfterThrow(error: unknown): NextState {
    const { execution, progress } = this.loaded;
    if (error instanceof ExecutionTooLarge) {
      this.noteError({ error: toFailure('config', error.detail), stepKey: this.lastStepKey });
      return this.stateAfter('halt');
    }
    if (!(error instanceof Postponed)) throw error;
    // Nothing was sent, so there is no attempt: the step begins again when its wait is about to end.
    const dueAt = plus(this.services.clock.now(), error.waitMs);
    return {
      status: 'queued',
      dueAt,
      stepClock: this.maker.stepClock,
      checkpoint: progress.checkpointAt(execution.version),
    };
  }

  private async goThrough(): Promise<Outcome> {
    const { execution, definition, progress, record } = this.loaded;
    const event = eventIn(record, progress.attempts.at(TRIGGER));
    const admission = new Admission(execution, definition.trigger, record, event, this.services.expressions);
    const outcome = (await this.refuseIfMoved()) ?? (await this.admit(admission));
    if (outcome !== 'next') return outcome;
    const top = { data: { trigger: admission.event, steps: {} }, items: [], isShielded: false };
    return new Traversal((step, position) => this.visit(step, position), progress).list(definition.steps, top);
  }

  private stateAfter(outcome: Outcome): NextState {
    const { execution, progress } = this.loaded;
    if (outcome === 'retry' || outcome === 'wait') {
      const checkpoint = progress.checkpointAt(execution.version);
      if (outcome === 'retry') return { status: 'retrying', dueAt: this.maker.resendAt, checkpoint };
      return { status: 'waiting', dueAt: this.suspension?.dueAt, checkpoint };
    }
    if (progress.failure) return { status: 'failed', reachedEnd: outcome !== 'halt' };
    if (this.isCollected) return { status: 'collected' };
    return { status: outcome === 'filtered' ? 'filtered' : 'succeeded' };
  }

  private async visit(step: Step, position: Position): Promise<Visited | undefined> {
    const { execution, addedKeys, progress } = this.loaded;
    const address = addressOf(step, position);
    this.lastStepKey = step.key;
    let attempt = progress.attempts.at(address).at(-1);
    // A step that was added later does not run for the part that is already done.
    const isBehind = this.catchingUpTo !== undefined || execution.reachedEnd;
    if (!attempt && isBehind && addedKeys.includes(step.key)) return undefined;
    if (this.catchingUpTo !== undefined && this.catchingUpTo === addressText(address)) this.catchingUpTo = undefined;

    const how = { address, data: position.data, onError: outcomeOfError(step, position.isShielded) };
    if (!attempt || attempt.part !== undefined || mustRunAgain(attempt, execution.resentAfter)) {
      do {
        attempt = await this.maker.make({ action: (setting) => this.services.steps.run(step, setting), ...how });
      } while (attempt.part !== undefined);
    } else if (attempt.outcome === 'wait') {
      attempt = await this.resume(step, attempt, how);
    }
    if (attempt.outcome === 'wait') this.suspend(step, attempt);
    if (attempt.collectedInto) this.isCollected = true;
    this.noteError(attempt);
    progress.visited(address);
    return attempt;
  }

  /** Gives the suspended attempt back if what it waits for has not come. */
  private async resume(step: Step, suspended: Attempt, how: Omit<Try, 'action'>): Promise<Attempt> {
    const { execution, setting } = this.loaded;
    const { clock, resumptions, steps } = this.services;
    const isDue = suspended.until !== undefined && suspended.until <= clock.now().getTime();
    if (!STEP_KINDS.of(step).resume) {
      const isOver = isDue || suspended.until === undefined || suspended.number < this.log.count;
      return isOver ? { ...suspended, outcome: 'next' } : suspended;
    }
    const payload = await resumptions.find({ ...how.address, executionId: execution.id }, setting.redactor);
    if (payload === undefined && !isDue) return suspended;
    return this.maker.make({ ...how, action: (given) => steps.resume(step, payload, given) });
  }

  private suspend(step: Step, { stepKey, items, until }: Attempt): void {
    const awaited = { stepKey, items, executionId: this.loaded.execution.id };
    this.suspension = {
      dueAt: until === undefined ? undefined : new Date(until),
      write: STEP_KINDS.of(step).resume && write(this.services.resumptions, awaited),
    };
  }

  private noteError({ error, stepKey }: Pick<Attempt, 'error' | 'stepKey'>): void {
    const { progress, definition } = this.loaded;
    if (error) progress.failure = failureAfter(progress.failure, error, stepKey, positionsOf(definition.steps));
  }

  private async refuseIfMoved(): Promise<Outcome | undefined> {
    const { execution, definition, progress } = this.loaded;
    const { failedAfter } = execution;
    const address = progress.attempts.lastFailed;
    if (!address || !failedAfter || !hasMoved(failedAfter, positionsOf(definition.steps))) return undefined;
    const error = toFailure('config', movedMessage(failedAfter));
    const attempt = await this.maker.make({
      address,
      data: {},
      onError: 'halt',
      action: () => Promise.resolve(failed(error)),
    });
    progress.failure = { error: { ...error, stepKey: address.stepKey }, failedAfter };
    return attempt.outcome;
  }

  /** The trigger is no step: it leaves an attempt only if it fails, when that is mended, or if it has news. */
  private async admit(admission: Admission): Promise<Outcome> {
    if (!admission.isNeeded || this.catchingUpTo !== undefined) return 'next';
    const { event } = admission;
    const attempt = await this.maker.make({
      address: TRIGGER,
      data: { trigger: event, steps: {} },
      onError: 'halt',
      action: (setting) => admission.run(setting),
      isKept: ({ status }) => status === 'failed' || admission.event !== event || this.loaded.progress.hasHadError,
    });
    this.noteError(attempt);
    return attempt.outcome;
  }
}
