import { SMALL_BYTES } from '../bodies/byte-budget.js';

/** Large work runs a little at a time, so that it cannot take all the memory. Small work never waits for it. */
const BYTES_PER_LANE = 16 * 1024 * 1024;
/** One lane alone stays under this, since no piece of work weighs more than a lane may. */
const BYTES_PER_PROCESS = 2 * BYTES_PER_LANE;
/** Work up to this size can run in every lane, one piece at a time, however full the process is. */
const MODEST_BYTES = 1024 * 1024;

/** What work that holds this many bytes counts for. */
export const weightOf = (size: number): number => (size > SMALL_BYTES ? Math.min(size, BYTES_PER_LANE) : 0);

export const weightSql = (size: string): string =>
  `CASE WHEN ${size} > ${SMALL_BYTES} THEN least(${size}, ${BYTES_PER_LANE}) ELSE 0 END`;

/** Whether work may run beside the other work of its lane, and of its process. */
export function fits(weight: number, laneWeight: number, processWeight: number): boolean {
  if (weight === 0 || (weight <= MODEST_BYTES && laneWeight === 0)) return true;
  return laneWeight < BYTES_PER_LANE && processWeight < BYTES_PER_PROCESS;
}

/**
 * The same rule for a claim. It keeps the oldest rows of `picked` that fit; those have a `lane`, a `seq`, a `weight`
 * and the `lane_weight` in flight.
 */
export const fittingSql = (picked: string, processWeight: string): string => `
  SELECT * FROM (
    SELECT *, ${processWeight} + sum(weight) OVER (ORDER BY seq) - weight AS process_before
    FROM (SELECT *, lane_weight + sum(weight) OVER (PARTITION BY lane ORDER BY seq) - weight AS lane_before FROM ${picked}) p
    WHERE weight = 0 OR lane_before < ${BYTES_PER_LANE}
  ) p WHERE weight = 0 OR (weight <= ${MODEST_BYTES} AND lane_before = 0) OR process_before < ${BYTES_PER_PROCESS}`;
