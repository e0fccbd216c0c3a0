import type { Sequel } from '../journal/execution.entity.js';
import type { AttemptData } from '../journal/records.js';
import type { Json, JsonObject } from '../platform/json/json.js';
import type { Pass, Step } from '../steps/step-kind.js';
import type { StepKinds } from '../steps/step-kinds.js';

/** Where in an execution a step is met. */
export interface Place {
  /** What its expressions see. */
  data: JsonObject & { steps: JsonObject };
  /** The index of the item in each loop around it. */
  items: number[];
  /** A branch or loop around it continues on errors. */
  isShielded: boolean;
}

export type Outcome = Pick<AttemptData, 'error' | 'response' | 'output'> & { sequel: Sequel };

/** Gives what came of a step at a place, or nothing if it is passed over. */
export type Visit = (step: Step, place: Place) => Promise<Outcome | undefined>;

/** What later steps read as `steps.<key>`. */
function outputOf({ error, response, output }: Outcome): JsonObject {
  const result: JsonObject = response ?? (output === undefined ? {} : { body: output });
  return error ? { ...result, error: { ...error } } : result;
}

/** The order in which steps are met, through branches and loops, and what each of them can read. */
export class Traversal {
  constructor(
    private readonly kinds: StepKinds,
    private readonly visit: Visit,
  ) {}

  /** Gives `next` if the list was gone through, or else the sequel that ended it. */
  async list(steps: Step[], place: Place): Promise<Sequel> {
    for (const step of steps) {
      const outcome = await this.visit(step, place);
      if (!outcome) continue;
      place.data.steps[step.key] = outputOf(outcome);
      if (outcome.sequel !== 'next') return outcome.sequel;
      if (!this.kinds.of(step).passes || !Array.isArray(outcome.output)) continue;
      const sequel = await this.inside(step, outcome.output, place);
      if (sequel !== 'next') return sequel;
    }
    return 'next';
  }

  private async inside(step: Step, output: Json[], outer: Place): Promise<Sequel> {
    const kind = this.kinds.of(step);
    const continues = step.onError === 'continue';
    const around = { ...outer, isShielded: outer.isShielded || continues };
    const results: Json[] = [];
    for (const [index, pass] of (kind.passes?.(step, output) ?? []).entries()) {
      const place = kind.isLoop ? this.enterItem(step, pass, index, around) : around;
      const sequel = await this.list(pass.steps, place);
      // A filter ends only its own path or item, and so does an error that this step continues on.
      if (sequel === 'filtered') continue;
      if (sequel !== 'next' && !(sequel === 'skip' && continues)) return sequel;
      const own = Object.entries(place.data.steps).filter(([key]) => !Object.hasOwn(outer.data.steps, key));
      results.push(Object.fromEntries(own));
    }
    if (kind.isLoop) outer.data.steps[step.key] = { body: results };
    return 'next';
  }

  private enterItem({ key }: Step, { item = null }: Pass, index: number, { data, items, isShielded }: Place): Place {
    const steps = { ...data.steps, [key]: { item, index } };
    return { data: { ...data, steps, item, index }, items: [...items, index], isShielded };
  }
}
