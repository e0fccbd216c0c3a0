import { failed, type StepResult } from '../catalog/step-result.js';
import type { Outcome } from '../journal/execution.entity.js';
import type { Attempt } from '../journal/records.js';
import { addressText, type StepAddress } from '../journal/step-address.js';
import { tooLargeMessage } from '../journal/too-large.js';
import type { Transaction } from '../platform/database/database.js';
import { isTransient } from '../platform/database/transient.js';
import { ConfigError, configFailure, presentable, toFailure } from '../platform/failure.js';
import type { JsonObject } from '../platform/json/json.js';
import { isLarge } from '../platform/memory/estimate.js';
import { defineMessages } from '../platform/messages/messages.js';
import { Interrupted } from '../platform/queue/interrupted.js';
import { Postponed } from '../platform/queue/postponed.js';
import { shownOf } from '../platform/secrets/redact-large.js';
import type { AttemptLog, NewAttempt } from './attempt-log.js';
import { causeAfter, consequencesOf, outcomeOf, sinceLastPart } from './attempt.rules.js';
import { keyStateAfter, keyStateToStore } from './idempotency.rules.js';
import { nextResendAt } from './resend.rules.js';
import type { Loaded, RunServices } from './run-context.js';
import type { AttemptSetting } from './step-executor.js';

const messages = defineMessages('execution', {
  tooLarge: {
    en: 'The event and the attempts so far are over the limit of {limit} bytes (MAX_EXECUTION_BYTES)',
    ru: 'Событие и сделанные попытки превышают лимит в {limit, plural, one {# байт} few {# байта} many {# байт} other {# байта}} (MAX_EXECUTION_BYTES)',
  },
  internalFault: {
    en: 'Sheaf could not run this step; its log has the details.',
    ru: 'Sheaf не смог выполнить этот шаг; подробности — в его логе.',
  },
});

export interface Try {
  address: StepAddress;
  data: JsonObject;
  /** What an error leads to once no automatic resend is left. */
  onError: Outcome;
  action: (setting: AttemptSetting) => Promise<StepResult>;
  /** Whether an attempt with this result goes into the journal. By default every one does. */
  isKept?: (result: StepResult) => boolean;
}

/** Makes the attempts of one run, each after the one before it has been committed. */
export class AttemptMaker {
  /** `$now()` for the next step. It is committed before that step begins, so that a crash does not change it. */
  stepClock: Date;
  /** When the last attempt is to be re-sent, if it is. */
  resendAt: Date | undefined;

  constructor(
    private readonly loaded: Loaded,
    private readonly services: RunServices,
    private readonly log: AttemptLog,
  ) {
    this.stepClock = loaded.execution.stepClock;
  }

  async make(how: Try): Promise<Attempt> {
    const { execution, claim, definition, zone, progress, setting } = this.loaded;
    const { clock } = this.services;
    await this.commitBeforeStep();
    const earlier = progress.attempts.at(how.address);
    const parts = earlier.filter(({ part }) => part !== undefined);
    const { round, clock: now = this.stepClock.getTime() } = keyStateAfter(sinceLastPart(earlier));
    const seed = `${execution.id} ${addressText(how.address)} ${round}`;
    const pin = { execution, token: claim.token, seed, now };
    const resumeUrl = (key: string): string =>
      this.services.links.make(key, { ...how.address, executionId: execution.id }, definition.steps, setting.redactor);
    const scope = {
      resumeUrl,
      workspaceId: setting.workspaceId,
      data: how.data,
      now,
      seed,
      zone,
      variables: this.services.variables.reader(pin, setting.redactor),
    };
    const start = { startedAt: clock.now(), started: performance.now(), now };

    let committed: Attempt | undefined;
    const commit = async <Result extends StepResult>(
      work: (tx: Transaction) => Promise<Result>,
      lockName?: string,
    ): Promise<Result> => {
      let result!: Result;
      const stepClock = clock.now();
      committed = await this.log.commitWith(
        { status: 'running', stepClock },
        async (tx) => {
          result = await work(tx);
          return this.newAttempt(how, start, result);
        },
        lockName,
      );
      this.stepClock = stepClock;
      return result;
    };
    // The spread stands last: Node 20 takes a microsecond for each new field after one, and this runs for every step.
    const result = await this.perform(how, { scope, commit, parts, items: how.address.items, ...setting });
    if (committed) return committed;

    const added = await this.newAttempt(how, start, result);
    if (how.isKept?.(result) ?? true) this.log.add(added);
    return added.attempt;
  }

  /** The attempt before is committed before the next begins, or else the execution goes back in line with it. */
  private async commitBeforeStep(): Promise<void> {
    const { execution, claim, progress, memory } = this.loaded;
    if (this.log.hasUncommitted) {
      if (claim.worker.closing || !claim.mayGoOn() || !memory.tryToKeep()) {
        await this.log.commit({ status: 'queued', checkpoint: progress.checkpointAt(execution.version) });
        throw new Interrupted();
      }
      this.stepClock = this.services.clock.now();
      await this.log.commit({ status: 'running', stepClock: this.stepClock });
    }
    memory.reservation.release();
    await claim.worker.proceed();
  }

  private async perform({ action }: Try, setting: AttemptSetting): Promise<StepResult> {
    const { maxSize, log } = this.services;
    if (this.log.size > maxSize) {
      const message = messages.tooLarge({ limit: maxSize });
      return failed(toFailure('config', message));
    }
    const { memory } = this.loaded;
    if (memory.isOverLimit) return failed(toFailure('config', tooLargeMessage(memory.limit)));
    try {
      return await action(setting);
    } catch (error) {
      if (error instanceof ConfigError) return failed(configFailure(error));
      if (error instanceof Interrupted || error instanceof Postponed || isTransient(error)) throw error;
      // Trying again would meet the same fault for ever, and might repeat a request each time.
      log.error('A step met a fault of ours', error, { executionId: this.loaded.execution.id });
      return failed(toFailure('config', messages.internalFault()));
    }
  }

  private async newAttempt(
    { address, onError }: Try,
    { startedAt, started, now }: { startedAt: Date; started: number; now: number },
    result: StepResult,
  ): Promise<NewAttempt> {
    const { execution, definition, progress, setting, memory } = this.loaded;
    const { vault } = this.services;
    const { resendOn } = definition.policy;
    const earlier = sinceLastPart(progress.attempts.at(address));
    const cause = causeAfter(earlier.at(-1), execution.resentAfter);
    const { request, response, output, logs, logsReason } = result;

    let error: Attempt['error'];
    let resendAt: Date | null = null;
    if (result.status === 'failed') {
      resendAt = nextResendAt(
        result,
        [...earlier.map((each) => each.cause), cause],
        resendOn,
        this.services.clock.now(),
      );
      if (resendAt) this.resendAt = resendAt;
      // The request's own secrets must be known before the message is masked.
      await shownOf(request ?? null, setting.redactor);
      error = presentable(result.error, setting.redactor);
    }
    const until = result.status === 'suspended' ? result.until?.getTime() : undefined;
    const data = {
      items: address.items,
      error,
      request,
      response,
      output,
      logs,
      logsReason,
      until,
      part: result.status === 'done' ? result.part : undefined,
      collectedInto: result.status === 'done' ? result.collectedInto : undefined,
      lag: startedAt.getTime() - now || undefined,
      ...keyStateToStore(earlier, result, now),
    };
    const attempt: Attempt = {
      number: this.log.count + 1,
      stepKey: address.stepKey,
      cause,
      outcome: outcomeOf(result, resendAt !== null, onError),
      startedAt,
      durationMs: Math.round(performance.now() - started),
      ...data,
    };
    const stored = isLarge(data) ? await vault.storeLarge(data, setting.redactor) : vault.store(data, setting.redactor);
    memory.add(stored);
    return {
      attempt,
      stored,
      consequences: consequencesOf(attempt, earlier.at(-1), execution, resendOn),
      write: result.status === 'failed' ? undefined : result.write,
      isFirstError: error !== undefined && !progress.hasHadError,
    };
  }
}
