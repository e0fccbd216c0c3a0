import { Injectable } from '@nestjs/common';
import type { WorkspaceId } from '../../accounts/workspace.entity.js';
import type { Bundle } from '../../bundles/bundle.entity.js';
import { claimIds, dropOutdatedClaims, type IdClaim } from '../../journal/event-ids.js';
import { JournalWriter } from '../../journal/journal-writer.js';
import type { NewExecution } from '../../journal/new-executions.sql.js';
import { Batcher } from '../../platform/database/batcher.js';
import { Database, type Transaction } from '../../platform/database/database.js';
import { column } from '../../platform/database/row-shape.js';
import { sha256 } from '../../platform/secrets/cipher.js';

export type Addressee = Pick<Bundle, 'id' | 'workspaceId' | 'version'> & { ownerZone: string };

export interface Arrival {
  execution: NewExecution;
  /** Of its `eventId`, if it has one and has passed the filter. */
  claim: IdClaim | null;
  hasFilter: boolean;
}

const claimsOf = (arrivals: Arrival[]): IdClaim[] => arrivals.flatMap(({ claim }) => claim ?? []);

const ADDRESSEE = {
  workspaceId: column.text.as<WorkspaceId>(),
  id: column.text,
  version: column.number,
  ownerZone: column.text,
  place: column.number,
};

/** The database's side of webhook intake. Both calls are shared among the webhooks that arrive together. */
@Injectable()
export class Inbox {
  private readonly lookups = new Batcher((tokens: string[]) => this.lookUp(tokens));
  private readonly arrivals = new Batcher(
    (arrivals: Arrival[]) => this.commit(arrivals),
    ({ execution }) => execution.data.length,
  );

  constructor(
    private readonly db: Database,
    private readonly journal: JournalWriter,
  ) {}

  /** Not cached, so that an edit applies once it is answered, in every process. */
  addressee(token: string): Promise<Addressee | undefined> {
    return this.lookups.add(token);
  }

  /** Resolves once the event is committed, with its execution's id, or with the first one's if it is a repeat. */
  store(arrival: Arrival): Promise<string> {
    return this.arrivals.add(arrival);
  }

  private async lookUp(tokens: string[]): Promise<(Addressee | undefined)[]> {
    const distinct = [...new Set(tokens)];
    const rows = await this.db.hot.rows(
      ADDRESSEE,
      `SELECT place, id, workspace_id, version, (SELECT timezone FROM users WHERE users.id = owner_id) AS owner_zone
       FROM unnest($1::bytea[]) WITH ORDINALITY AS asked (hash, place),
       LATERAL (SELECT bundle_id, type FROM trigger_states WHERE lookup_key = hash LIMIT 1) state,
       LATERAL (SELECT * FROM bundles WHERE id = state.bundle_id LIMIT 1) b
       WHERE state.type = 'webhook' AND trigger_type = 'webhook' AND deleted_at IS NULL`,
      [distinct.map(sha256)],
    );
    const byToken = new Map(rows.map((row) => [distinct[row.place - 1], row]));
    return tokens.map((token) => byToken.get(token));
  }

  private async commit(arrivals: Arrival[]): Promise<string[]> {
    if (arrivals.some(({ claim }) => claim)) return this.db.transaction((tx) => this.write(tx, arrivals));
    await this.journal.addAlone(arrivals.map(({ execution }) => execution));
    return arrivals.map(({ execution }) => execution.id);
  }

  private async write(tx: Transaction, arrivals: Arrival[]): Promise<string[]> {
    // Without a filter, whoever holds an id is sure to run.
    await dropOutdatedClaims(tx, claimsOf(arrivals.filter(({ hasFilter }) => hasFilter)));
    const holders = await claimIds(tx, claimsOf(arrivals));
    const answers = arrivals.map(({ execution }) => holders.get(execution.id) ?? execution.id);
    const fresh = arrivals.map(({ execution }) => execution).filter(({ id }, at) => id === answers[at]);
    await this.journal.add(tx, fresh);
    return answers;
  }
}
