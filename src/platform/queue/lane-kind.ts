import type { Sql } from '../database/database.js';
import type { Tenure } from './tenure.js';

/** The part of a claiming statement that ties it to a living process. Reaping that process waits for it. */
export const whileAlive = (processId: string): string =>
  `EXISTS (SELECT FROM processes WHERE id = ${processId} FOR KEY SHARE)`;

export interface Work {
  laneKey: string;
  /** Bytes that it holds in memory. */
  size?: number;
}

/** Work that grows tells its new size. If the answer is no, it must go back in line to wait for memory. */
export type MayGrow = (size: number) => boolean;

export interface Room {
  key: string;
  /** Pieces of work that the lane has in flight, and their weight. */
  running: number;
  weight: number;
  /** The most that the lane may have in flight, to be fair to the others. */
  share: number;
}

export interface Claim {
  token: string;
  processId: string;
  /** In flight over all of this kind's lanes. */
  weight: number;
}

/**
 * A kind of work that lies in a table, in lanes such as one per bundle. One process at a time holds a lane's
 * lease, which is what makes a lane's concurrency hold across processes.
 */
export interface LaneKind<W extends Work = Work> {
  readonly name: string;
  /** The lanes that have work ready. */
  pending(): Promise<string[]>;
  /** Marks ready work with the token, in one statement that includes `whileAlive`. */
  claim(rooms: Room[], claim: Claim): Promise<W[]>;
  /** Every write must match the token. If it throws, the work is given back. */
  run(work: W, token: string, tenure: Tenure, mayGrow: MayGrow): Promise<void>;
  /** Makes claimed work ready again: all of it in these lanes, or only that with the token, or only one piece. */
  release(sql: Sql, keys: string[], token?: string, work?: W): Promise<void>;
}
