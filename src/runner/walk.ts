import type { Definition } from '../bundles/bundle.schemas.js';
import type { Sequel } from '../journal/execution.entity.js';
import type { Attempt, TriggerEvent } from '../journal/records.js';
import type { JsonObject } from '../platform/json/json.js';
import type { Expressions } from '../requests/expressions/expressions.js';
import { TRIGGER_KEY } from '../steps/step-kind.js';
import type { StepKinds } from '../steps/step-kinds.js';
import type { ClaimedExecution } from './claims.js';
import type { ExecutionLog } from './execution-log.js';
import { hasMoved, movedMessage } from './resend.rules.js';
import type { StepAttempts } from './step-attempts.js';

const STATUS_AFTER = { next: 'succeeded', filtered: 'filtered', retry: 'retrying', halt: 'failed' } as const;

/** Takes an execution through its steps from the top. A step with a recorded success gives its output again. */
export class Walk {
  constructor(
    private readonly execution: ClaimedExecution,
    private readonly definition: Definition,
    private readonly log: ExecutionLog,
    private readonly attempts: StepAttempts,
    private readonly kinds: StepKinds,
    private readonly expressions: Expressions,
  ) {}

  async run(trigger: TriggerEvent): Promise<void> {
    const steps: JsonObject = {};
    const data = { trigger, steps };
    let sequel = (await this.refuseIfMoved()) ?? (await this.filter(data));
    for (const step of this.definition.steps) {
      if (sequel !== 'next') break;
      let attempt = this.log.attemptsOf(step.key).at(-1);
      if (!attempt || attempt.error) {
        attempt = this.attempts.keep(
          await this.attempts.try(step.key, data, (context) => this.kinds.of(step).run(step, context)),
        );
      }
      steps[step.key] = attempt.response ?? { body: attempt.output ?? null };
      sequel = this.sequelOf(attempt);
    }
    await this.log.close(STATUS_AFTER[sequel], sequel === 'retry' ? this.attempts.dueAt : undefined);
  }

  private sequelOf({ error, stepKey, sequel }: Attempt, failedAfter?: string[]): Sequel {
    if (!error) return sequel;
    const positions = this.kinds.positions(this.definition.steps);
    failedAfter ??= positions.slice(0, positions.indexOf(stepKey) + 1);
    this.log.trouble = { error: { ...error, stepKey }, failedAfter };
    return sequel;
  }

  private async refuseIfMoved(): Promise<Sequel | undefined> {
    const { failedAfter } = this.execution;
    if (!failedAfter || !hasMoved(failedAfter, this.kinds.positions(this.definition.steps))) return undefined;
    const error = { type: 'config', message: movedMessage(failedAfter) } as const;
    const attempt = await this.attempts.try(failedAfter.at(-1) as string, {}, () => Promise.resolve({ error }));
    return this.sequelOf(this.attempts.keep(attempt), failedAfter);
  }

  /** The trigger's filter is no step: it leaves an attempt only if it fails, and when that is mended. */
  private async filter(data: JsonObject): Promise<Sequel> {
    const { filter } = this.definition.trigger;
    const tried = this.log.stepsTried;
    if (!filter || tried.some((key) => key !== TRIGGER_KEY)) return 'next';
    const attempt = await this.attempts.try(TRIGGER_KEY, data, async ({ scope }) => {
      const passed = await this.expressions.test(filter, scope, 'trigger.filter');
      return { output: passed, filtered: !passed };
    });
    return attempt.error || tried.length > 0 ? this.sequelOf(this.attempts.keep(attempt)) : attempt.sequel;
  }
}
