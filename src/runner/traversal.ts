import { STEP_KINDS, type Pass, type Step } from '../catalog/step-kind.js';
import { isLoop } from '../catalog/step-tree.js';
import type { Outcome } from '../journal/execution.entity.js';
import type { AttemptData } from '../journal/records.js';
import type { StepAddress } from '../journal/step-address.js';
import type { Json, JsonObject } from '../platform/json/json.js';

/** Where in an execution a step is met. */
export interface Position {
  /** What its expressions see. */
  data: JsonObject & { steps: JsonObject };
  /** The index of the item in each loop around it. */
  items: number[];
  /** A branch or loop around it continues on errors. */
  isShielded: boolean;
}

export type Visited = Pick<AttemptData, 'error' | 'response' | 'output'> & { outcome: Outcome };

/** Gives what came of a step at a position, or nothing if it is passed over. */
export type Visit = (step: Step, position: Position) => Promise<Visited | undefined>;

/** Lets a traversal begin a loop at the item where an earlier one left it. */
export interface LoopTracker {
  /** Gives how many of the loop's items are done already. */
  enter(loop: StepAddress): number;
  itemDone(): void;
  /** What visits the items that were done already, for their results. */
  revisitDone(): Promise<Visit>;
  leave(): void;
}

export const addressOf = ({ key }: Step, { items }: Position): StepAddress => ({
  stepKey: key,
  items: items.length > 0 ? items : undefined,
});

/** What later steps read as `steps.<key>`. */
function outputOf({ error, response, output }: Visited): JsonObject {
  const result: JsonObject = output === undefined ? (response ?? {}) : { ...response, body: output };
  return error ? { ...result, error: { type: error.type, message: error.message } } : result;
}

/** A filter ends only its own path or item, and so does an error that the step around it continues on. */
const endsOnlyItsPass = (outcome: Outcome, around: Step): boolean =>
  outcome === 'next' || outcome === 'filtered' || (outcome === 'skip' && around.onError === 'continue');

/** The order in which steps are met, through branches and loops, and what each of them can read. */
export class Traversal {
  constructor(
    private readonly visit: Visit,
    private readonly loops?: LoopTracker,
  ) {}

  /** Gives `next` if the list was gone through, or else the outcome that ended it. */
  async list(steps: Step[], position: Position): Promise<Outcome> {
    for (const step of steps) {
      const visited = await this.visit(step, position);
      if (!visited) continue;
      position.data.steps[step.key] = outputOf(visited);
      if (visited.outcome !== 'next') return visited.outcome;

      const kind = STEP_KINDS.of(step);
      if (!kind.passes || !Array.isArray(visited.output)) continue;
      const passes = kind.passes({ ...step }, visited.output);
      const inside = { ...position, isShielded: position.isShielded || step.onError === 'continue' };
      const outcome = await (isLoop(kind) ? this.loop(step, passes, inside) : this.paths(step, passes, inside));
      if (outcome !== 'next') return outcome;
    }
    return 'next';
  }

  private async paths(branch: Step, passes: Pass[], position: Position): Promise<Outcome> {
    for (const { steps } of passes) {
      const outcome = await this.list(steps, position);
      if (!endsOnlyItsPass(outcome, branch)) return outcome;
    }
    return 'next';
  }

  private async loop(loop: Step, passes: Pass[], position: Position): Promise<Outcome> {
    const doneBefore = this.loops?.enter(addressOf(loop, position)) ?? 0;
    const results: Json[] = [];
    for (let index = doneBefore; index < passes.length; index++) {
      const outcome = await this.item(loop, passes[index] as Pass, index, position, results);
      if (outcome === 'skip' && !endsOnlyItsPass(outcome, loop)) this.loops?.leave();
      if (!endsOnlyItsPass(outcome, loop)) return outcome;
      this.loops?.itemDone();
    }

    const earlierResults: Json[] = [];
    if (this.loops && doneBefore > 0) {
      const revisit = new Traversal(await this.loops.revisitDone());
      for (const [index, pass] of passes.slice(0, doneBefore).entries()) {
        await revisit.item(loop, pass, index, position, earlierResults);
      }
    }
    this.loops?.leave();
    position.data.steps[loop.key] = { body: [...earlierResults, ...results] };
    return 'next';
  }

  /** Adds what the item's own steps gave to `results`, unless a filter ended it. */
  private async item(loop: Step, pass: Pass, index: number, outer: Position, results: Json[]): Promise<Outcome> {
    const item = pass.item ?? null;
    const steps: JsonObject = { ...outer.data.steps, [loop.key]: { item, index } };
    const position = { ...outer, data: { ...outer.data, steps, item, index }, items: [...outer.items, index] };
    const outcome = await this.list(pass.steps, position);
    if (outcome !== 'filtered') {
      results.push(Object.fromEntries(Object.entries(steps).filter(([key]) => !Object.hasOwn(outer.data.steps, key))));
    }
    return outcome;
  }
}
