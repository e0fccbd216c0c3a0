/** Thrown instead of a long wait, before anything is sent. The execution gives up its slot, and the step begins again later. */
export class Postponed extends Error {
  constructor(readonly waitMs: number) {
    super('The step must wait for a rate limit or a lock');
  }
}
