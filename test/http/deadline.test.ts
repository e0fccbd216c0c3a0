import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Deadline } from '../../src/platform/http/deadline.js';

let frozenMs;
beforeEach(() => {
  frozenMs = 0;
  vi.useFakeTimers();
  const running = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockImplementation(() => running() + frozenMs);
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

it('expires on time, whatever the date does', () => {
  const deadline = new Deadline(10_000);
  vi.setSystemTime(Date.now() + 3_600_000);
  vi.advanceTimersByTime(9_999);
  expect(deadline.expired).toBe(false);
  vi.advanceTimersByTime(5);
  expect(deadline.expired).toBe(true);
});

it('gives back the time by which its timer was late', () => {
  const deadline = new Deadline(10_000);
  frozenMs = 4_000;
  vi.advanceTimersByTime(13_999);
  expect(deadline.expired).toBe(false);
  vi.advanceTimersByTime(5);
  expect(deadline.expired).toBe(true);
});

it('stands still during excused work, and is not revived by it', async () => {
  const [deadline, cancelled] = [new Deadline(10_000), new Deadline(10_000)];
  vi.advanceTimersByTime(4_000);
  const work = new Promise((resolve) => setTimeout(resolve, 30_000));
  void deadline.excusing(work);
  void cancelled.excusing(work);
  cancelled.cancel();
  await vi.advanceTimersByTimeAsync(35_999);
  expect(deadline.expired).toBe(false);
  await vi.advanceTimersByTimeAsync(5);
  expect([deadline.expired, cancelled.expired]).toEqual([true, false]);
});
