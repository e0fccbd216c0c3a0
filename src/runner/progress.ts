import type { Attempt, Checkpoint, ExecutionFailure, LoopProgress, NumberRange } from '../journal/records.js';
import { addressText, type StepAddress } from '../journal/step-address.js';
import { AttemptIndex } from './attempt-index.js';
import { complement, merged } from './ranges.rules.js';
import { addressOf, type LoopTracker, type Visit } from './traversal.js';

type LoadAttempts = (ranges: NumberRange[]) => Promise<Attempt[]>;

interface Begun {
  attemptCount: number;
  checkpoint: Checkpoint | null;
  version: number;
}

/** A checkpoint of another version is ignored, since the steps within its items may have changed. */
const usableCheckpoint = ({ checkpoint, version }: Begun): Checkpoint | undefined =>
  checkpoint?.version === version ? checkpoint : undefined;

/** The attempts that a run begins with. */
export function attemptsToLoad(execution: Begun): NumberRange[] {
  if (execution.attemptCount === 0) return [];
  const skipped = usableCheckpoint(execution)?.loops.flatMap(({ attempts }) => attempts) ?? [];
  return complement(skipped, execution.attemptCount);
}

interface OpenLoop extends LoopProgress {
  /** The attempts of the items that an earlier run had done, which this one has not loaded. */
  skipped: NumberRange[];
  /** The attempts of the item that it is at. */
  current: NumberRange[];
}

/**
 * How far an execution has got: its attempts, the error that it shows, and its place in the loops around it.
 * A run that ends inside a loop stores that place as a checkpoint. The next run then neither loads nor visits the
 * items that are done until the loop ends, so a delay costs as little at the last item as at the first.
 */
export class Progress implements LoopTracker {
  failure: ExecutionFailure | undefined;
  private readonly open: OpenLoop[] = [];

  readonly attempts: AttemptIndex;
  private readonly checkpoint: Checkpoint | undefined;

  /** `attempts` are those that `attemptsToLoad` names. */
  constructor(
    execution: Begun,
    attempts: Attempt[],
    private readonly load: LoadAttempts,
  ) {
    this.attempts = new AttemptIndex(attempts);
    this.checkpoint = usableCheckpoint(execution);
  }

  get hasHadError(): boolean {
    return this.attempts.lastFailed !== undefined || this.checkpoint?.hadError === true;
  }

  /** Says that the traversal has been at this address, with all the attempts that it now has. */
  visited(address: StepAddress): void {
    const loop = this.open.at(-1);
    if (loop) for (const { number } of this.attempts.at(address)) loop.current.push([number, number]);
  }

  checkpointAt(version: number): Checkpoint | undefined {
    const loops = this.open
      .filter(({ itemsDone }) => itemsDone > 0)
      .map(({ address, itemsDone, attempts, failure }) => ({ address, itemsDone, attempts, failure }));
    return loops.length > 0 ? { version, loops, hadError: this.hasHadError } : undefined;
  }

  enter(loop: StepAddress): number {
    const address = addressText(loop);
    const before = this.checkpoint?.loops.find((each) => each.address === address);
    const progress = before ?? { address, itemsDone: 0, attempts: [] };
    this.failure = progress.failure ?? this.failure;
    this.open.push({ ...progress, skipped: progress.attempts, current: [] });
    return progress.itemsDone;
  }

  itemDone(): void {
    const loop = this.open.at(-1) as OpenLoop;
    loop.itemsDone++;
    loop.attempts = merged([...loop.attempts, ...loop.current.splice(0)]);
    loop.failure = this.failure;
  }

  async revisitDone(): Promise<Visit> {
    const done = new AttemptIndex(await this.load((this.open.at(-1) as OpenLoop).skipped));
    return (step, position) => {
      const last = done.at(addressOf(step, position)).at(-1);
      return Promise.resolve(last?.outcome === 'wait' ? { ...last, outcome: 'next' } : last);
    };
  }

  leave(): void {
    const { attempts, current } = this.open.pop() as OpenLoop;
    this.open.at(-1)?.current.push(...merged([...attempts, ...current]));
  }
}
