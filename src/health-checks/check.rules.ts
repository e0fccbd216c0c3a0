import { DAY } from '../platform/clock/clock.js';

export const DAILY_WINDOW_MS = DAY;
export const WEEKLY_WINDOW_MS = 7 * DAY;
/** The daily check needs more than this many executions. */
export const DAILY_EXECUTIONS = 50;

export type DailyCounts = {
  /** Executions that had an error, failed polls among them. */
  failedExecutions: number;
  /** Executions that got through, were cured or filtered, or wait in a delay with no error so far. */
  soundExecutions: number;
};

export type WeeklyCounts = {
  errors: number;
  /** Good polls, good requests of steps, and executions that ended without an error. */
  successes: number;
};

export function dailyCheckStops({ failedExecutions, soundExecutions }: DailyCounts): boolean {
  return failedExecutions > DAILY_EXECUTIONS && soundExecutions === 0;
}

export function weeklyCheckStops({ errors, successes }: WeeklyCounts): boolean {
  return errors > 0 && successes === 0;
}
