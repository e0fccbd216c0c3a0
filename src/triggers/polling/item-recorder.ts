import { Injectable } from '@nestjs/common';
import type { Bundle } from '../../bundles/bundle.entity.js';
import { Activity } from '../../health-checks/activity.js';
import { JournalWriter, type EventSource } from '../../journal/journal-writer.js';
import type { NewExecution } from '../../journal/new-executions.sql.js';
import type { EventRecord } from '../../journal/stored-event.js';
import type { Transaction } from '../../platform/database/database.js';
import { Redactor } from '../../platform/secrets/redactor.js';
import { TimeSlice } from '../../platform/threads/time-slice.js';
import { eventOf, type TestedItem } from './item-filter.js';
import { PollMemory } from './poll-memory.js';
import { decide } from './seen.rules.js';

export interface ItemSource extends EventSource {
  bundle: Bundle;
  /** What is masked in the items. */
  secrets: string[];
}

/** Remembers items, and puts the new ones into the journal. */
@Injectable()
export class ItemRecorder {
  constructor(
    private readonly memory: PollMemory,
    private readonly journal: JournalWriter,
    private readonly activity: Activity,
  ) {}

  /** The bundle must be locked, and the items oldest first. Gives the execution of each item that has got one. */
  async record(
    tx: Transaction,
    source: ItemSource,
    items: TestedItem[],
    { onlyRemember = false } = {},
  ): Promise<Map<TestedItem, NewExecution>> {
    const { bundle } = source;
    const stored = await this.memory.find(tx, bundle.id, items);
    const { run, journalAsFiltered, remember } = decide(items, stored, onlyRemember);
    await this.memory.remember(tx, bundle.id, remember);
    const filtered = await this.prepare(source, journalAsFiltered);
    await this.journal.addFiltered(tx, [...filtered.values()]);
    if (filtered.size > 0) await this.activity.count(tx, bundle, { soundExecutions: 1 });
    const queued = await this.prepare(source, run);
    await this.journal.add(tx, [...queued.values()]);
    return new Map([...filtered, ...queued]);
  }

  private async prepare(source: ItemSource, items: TestedItem[]): Promise<Map<TestedItem, NewExecution>> {
    const executions = new Map<TestedItem, NewExecution>();
    const slice = new TimeSlice();
    for (const item of items) {
      await slice.yieldIfOver();
      const { hash, orderKey } = item;
      const record: EventRecord = { ...eventOf(item), itemHash: hash.toString('hex') };
      const execution = await this.journal.prepare(source, record, new Redactor(source.secrets));
      const hasAppOrder = orderKey !== undefined && source.policy.orderBy === null;
      executions.set(item, hasAppOrder ? { ...execution, orderKey, strictOrder: true } : execution);
    }
    return executions;
  }
}
