import { Injectable } from '@nestjs/common';
import { ErrorReports, type NewReport } from '../notifications/error-reports.js';
import { Penalties, type Mark } from '../penalties/penalties.service.js';
import { Clock } from '../platform/clock/clock.js';
import { Batcher } from '../platform/database/batcher.js';
import { Database, type Transaction } from '../platform/database/database.js';
import { Metrics } from '../platform/metrics/metrics.js';
import { RECORD, recordValues, type Move, type Moved } from './record.sql.js';

/** What follows from an attempt beyond its own rows. Most attempts have none of it. */
export interface Consequences {
  earnsPoint: boolean;
  report?: NewReport;
  /** The key of a step that had failed, and has now worked. */
  cured?: string;
  alsoCommit?: (tx: Transaction) => Promise<void>;
}

export interface Entry extends Move {
  consequences: Consequences | undefined;
}

const bytesOf = ({ attempt }: Entry): number => attempt?.stored.data.length ?? 0;

function inOrder(entries: Entry[], rows: Moved[]): (Moved | undefined)[] {
  const moved = new Array<Moved | undefined>(entries.length).fill(undefined);
  for (const row of rows) moved[row.place - 1] = row;
  return moved;
}

/** Commits attempts in groups, each atomically with everything that follows from it. */
@Injectable()
export class Recorder {
  private readonly plain = new Batcher(
    async (entries: Entry[]) =>
      inOrder(entries, await this.db.hot.query(RECORD, recordValues(entries, this.clock.now(), true))),
    bytesOf,
  );

  /** A group of its own, so that one bundle's errors do not slow the others' successes. */
  private readonly eventful = new Batcher(
    (entries: Entry[]) => this.db.transaction((tx) => this.write(tx, entries)),
    bytesOf,
  );

  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly metrics: Metrics,
    private readonly penalties: Penalties,
    private readonly reports: ErrorReports,
  ) {}

  /** Whether the caller still holds the execution as it asked. If not, it must run no further step. */
  async record(entry: Entry): Promise<boolean> {
    const moved = (entry.consequences ? undefined : await this.plain.add(entry)) ?? (await this.eventful.add(entry));
    if (moved && entry.attempt) this.metrics.committedAttempt('step', entry.attempt.made.error?.type);
    return moved?.status === entry.state.status;
  }

  private async write(tx: Transaction, entries: Entry[]): Promise<(Moved | undefined)[]> {
    const moved = inOrder(entries, await tx.query(RECORD, recordValues(entries, this.clock.now(), false)));
    const recorded = entries.filter((_, at) => moved[at]);

    // A success at 0 points changes nothing, so it need not queue for the bundle's row.
    const pointed = entries.filter((entry, at) => entry.consequences?.earnsPoint || moved[at]?.penaltyPoints);
    const withPoints = new Set(pointed.map(({ execution }) => execution.bundleId));
    const marks = recorded.flatMap(
      ({ execution: { bundleId }, consequences, deed }): { bundleId: string; mark: Mark }[] => {
        if (consequences?.earnsPoint) return [{ bundleId, mark: 'point' }];
        return deed.endedSound && withPoints.has(bundleId) ? [{ bundleId, mark: 'success' }] : [];
      },
    );
    const stopped = await this.penalties.markAll(tx, marks);
    await this.follow(tx, recorded);
    // What these points have stopped is still marked as running, and its runner must give it back.
    return moved.map((row, at) =>
      row?.status === 'running' && stopped.includes(entries[at]?.execution.bundleId ?? '')
        ? { ...row, status: 'queued' }
        : row,
    );
  }

  private async follow(tx: Transaction, entries: Entry[]): Promise<void> {
    const cured = entries.flatMap(({ execution, consequences }) =>
      consequences?.cured ? [{ executionId: execution.id, stepKey: consequences.cured }] : [],
    );
    const reports = entries.flatMap(({ consequences }) => consequences?.report ?? []);
    for (const { consequences } of entries) await consequences?.alsoCommit?.(tx);
    await this.reports.withdraw(tx, cured);
    await this.reports.add(tx, reports);
  }
}
