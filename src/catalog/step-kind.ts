import { z } from 'zod';
import { issueText } from '../platform/api/issues.js';
import type { Json } from '../platform/json/json.js';
import type { Text } from '../platform/messages/language.js';
import { defineMessages, type Message } from '../platform/messages/messages.js';
import { Field, type Fields, type Presentation, type ValuesOf } from './field.js';
import { field } from './fields.js';
import { KindRegistry, type Kind, type Needs, type ServicesOf } from './kind.js';
import type { StepContext } from './step-context.js';
import type { Done, Failed, StepResult } from './step-result.js';

const messages = defineMessages('stepKey', {
  invalid: {
    en: 'must start with a letter, and hold only letters, digits, _ and -',
    ru: 'начните с латинской буквы и используйте только латинские буквы, цифры, _ и -',
  },
  reserved: { en: 'is reserved for the trigger', ru: 'это имя зарезервировано для триггера' },
});

export const TRIGGER_KEY = 'trigger';

export const keySchema = z
  .string()
  .max(64)
  .regex(/^\p{L}[\p{L}\p{N}_-]*$/u, issueText(messages.invalid()))
  .refine((key) => key !== TRIGGER_KEY, issueText(messages.reserved()));

/** What the console calls a step or a path. It has no default, so what was stored without one needs no upgrade. */
export const titleSchema = z.string().trim().max(200).nullish();

export interface Step {
  key: string;
  title?: string | null;
  type: string;
  onError: 'stop' | 'continue';
  /** Only in the API, on a step with masks. It is never stored. */
  maskId?: string;
}

/** One run through a list of inner steps: a path of a branch, or an item of a loop. */
export interface Pass {
  steps: Step[];
  item?: Json;
}

interface Previewed<F extends Fields, N extends Needs> {
  /** What `run` would do, without doing it. */
  preview(step: ValuesOf<F>, context: StepContext, services: ServicesOf<N>): Promise<StepResult>;
  /**
   * For a step whose settings have changed while its request has not: what it makes of the result that it got before.
   * Without this, or if it gives undefined, a rehearsal says that it has no answer.
   */
  reuse?(
    step: ValuesOf<F>,
    recorded: { step: ValuesOf<F>; result: Done | Failed },
    context: StepContext,
    services: ServicesOf<N>,
  ): Promise<StepResult | undefined>;
}

/** What a trial makes of a preview, when a later step reads this one. */
interface StandIn {
  /** What that takes for granted. */
  assumes?: Message;
  /** The preview shows only what the step hands over, so the later step cannot be run. */
  hasNoResult?: boolean;
}

/**
 * What running the step changes beyond its own execution. A preview never runs a step that has an effect. A trial runs
 * one whose effect is outside, after the warning, and never one that would change what Sheaf stores.
 */
export type Effect<F extends Fields, N extends Needs> =
  | { on: 'nothing' }
  | ({ on: 'sheaf' } & StandIn & Previewed<F, N>)
  | ({ on: 'outside'; warning: Text } & Previewed<F, N>);

export interface StepKind<F extends Fields = Fields, N extends Needs = Needs> extends Kind<F, N> {
  effect: Effect<F, N>;
  /** Its result decides whether the steps after it run. */
  mayFilter?: boolean;
  /** It can run only once in an execution. */
  isRefusedInLoop?: boolean;
  /** `$resumeUrl` gives a link by which anyone who has it can resume the step. */
  hasResumeUrl?: boolean;
  /** May throw a `ConfigError`. */
  run(step: ValuesOf<F>, context: StepContext, services: ServicesOf<N>): Promise<StepResult>;
  /**
   * For a kind that suspends until a payload comes: gives the step's result, as a second attempt. `payload` is
   * undefined if the time ran out first. Without this, the suspended result stands once its time has come.
   */
  resume?(
    step: ValuesOf<F>,
    payload: Json | undefined,
    context: StepContext,
    services: ServicesOf<N>,
  ): Promise<StepResult>;
  /** For a kind with fields of steps: the passes through them that its recorded output calls for. */
  passes?(step: ValuesOf<F>, output: Json[]): Pass[];
}

/** Make this the default export of a file `src/steps/<name>.step.ts`. */
export function defineStep<F extends Fields, N extends Needs = Record<never, never>>(kind: StepKind<F, N>): StepKind {
  return kind;
}

export const STEP_KINDS = new KindRegistry<StepKind>('Step', {
  key: field
    .text({ label: { en: 'Name in expressions', ru: 'Имя в выражениях' }, control: 'stepKey' })
    .withSchema(keySchema),
  onError: field
    .choice({
      label: { en: 'If it fails', ru: 'При ошибке' },
      options: {
        stop: { en: 'Stop here', ru: 'Остановиться' },
        continue: { en: 'Go on anyway', ru: 'Всё равно продолжить' },
      },
    })
    .default('stop'),
});

export const stepSchema = STEP_KINDS.schema<Step>({
  title: titleSchema.describe('What the console calls it'),
  maskId: z
    .string()
    .max(64)
    .optional()
    .describe('Tells whose secrets stand behind its masks; send it back as it was read'),
});

/** A list of inner steps. The console draws it in the picture, and not in the form. */
export function stepsField(how: Presentation & { isLoop?: boolean; sees?: readonly string[] }): Field<Step[]> {
  return new Field({ ...how, type: 'steps', schema: z.array(stepSchema), isRequired: true });
}
