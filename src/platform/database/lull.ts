import { setImmediate as nextTurn } from 'node:timers/promises';

const MOST_TURNS = 4;

/** Waits while each turn of the event loop still adds to a group. In an idle process that takes microseconds. */
export async function lull(arrivals: () => number): Promise<void> {
  for (let [turns, before] = [0, -1]; turns < MOST_TURNS && arrivals() !== before; turns++) {
    before = arrivals();
    await nextTurn();
  }
}
