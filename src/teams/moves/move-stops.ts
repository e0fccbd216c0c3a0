import { Injectable } from '@nestjs/common';
import { User } from '../../accounts/user.entity.js';
import { BundleStates } from '../../bundles/bundle-states.js';
import type { Bundle } from '../../bundles/bundle.entity.js';
import { Clock, MINUTE, plus, SECOND } from '../../platform/clock/clock.js';
import { Database, type Transaction } from '../../platform/database/database.js';
import { column } from '../../platform/database/row-shape.js';
import { Log } from '../../platform/log.js';
import { Duties } from '../../platform/queue/duties.js';
import { Quarantine } from '../../platform/queue/quarantine.js';
import { MoveStop } from './move-stop.entity.js';

/** A move that is still waiting by then finds its bundle running, and gives up. */
const LONGEST_STOP_MS = MINUTE;
const SWEEP_EVERY_MS = 10 * SECOND;

const NEXT_RUN = 'SELECT min(due_at) AS due_at FROM trigger_states WHERE bundle_id = $1';
const RESTORE_NEXT_RUN = 'UPDATE trigger_states SET due_at = $2 WHERE bundle_id = $1 AND due_at IS NOT NULL';
const OVERDUE = 'SELECT bundle_id FROM move_stops WHERE ends_at <= $1 AND bundle_id <> ALL ($2)';

/** Stops a bundle for its move, and sees to it that it is started again, also if the moving process dies. */
@Injectable()
export class MoveStops {
  private readonly quarantine: Quarantine;

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly states: BundleStates,
    duties: Duties,
    log: Log,
  ) {
    this.quarantine = new Quarantine('interrupted moves', 'bundleId', log);
    duties.add('interrupted moves', () => this.endOverdue(), SWEEP_EVERY_MS);
    states.stoppedAgain.listen((tx, { id }) => tx.orm.delete(MoveStop, { bundleId: id }));
  }

  /** The bundle must be locked. Answers whether it was running; one that was not stays stopped afterwards. */
  async begin(tx: Transaction, bundle: Bundle): Promise<boolean> {
    if (bundle.status !== 'running') return false;
    const [trigger] = await tx.rows({ dueAt: column.time.orNull }, NEXT_RUN, [bundle.id]);
    const stop: MoveStop = {
      bundleId: bundle.id,
      starts: bundle.starts,
      endsAt: plus(this.clock.now(), LONGEST_STOP_MS),
      nextRunAt: trigger?.dueAt ?? null,
    };
    await tx.orm.upsert(MoveStop, stop, ['bundleId']);
    await this.states.stop(tx, bundle, { reason: 'manual' });
    return true;
  }

  /** Starts the bundle in whichever workspace it is now. Throws what a start would. */
  async end(tx: Transaction, bundleId: string): Promise<void> {
    const [bundle] = await this.states.lock(tx, [bundleId]);
    const stop = await tx.orm.findOneBy(MoveStop, { bundleId });
    await tx.orm.delete(MoveStop, { bundleId });
    if (!bundle || !stop || bundle.starts !== stop.starts) return;
    if (await tx.orm.existsBy(User, { id: bundle.ownerId, disabled: true })) return;
    await this.states.start(tx, bundle, { held: 'run' });
    // A start plans from now on, and would skip a scheduled time that came during the move.
    const { nextRunAt } = stop;
    if (nextRunAt && nextRunAt <= this.clock.now()) await tx.query(RESTORE_NEXT_RUN, [bundleId, nextRunAt]);
  }

  private async endOverdue(): Promise<void> {
    const overdue = await this.db.rows({ bundleId: column.text }, OVERDUE, [this.clock.now(), this.quarantine.ids]);
    for (const { bundleId } of overdue) {
      await this.quarantine.run([bundleId], () => this.db.transaction((tx) => this.end(tx, bundleId)));
    }
  }
}
