import v8 from 'node:v8';
import { MEGABYTE, memoryLimits, type MemoryLimits } from './memory.rules.js';

/** Node takes it from `--max-old-space-size`, or else from the memory of the machine or the container. */
export const heapLimit = (): number => v8.getHeapStatistics().heap_size_limit;

export const limitsOfThisHeap = (): MemoryLimits => memoryLimits(heapLimit());

export const inMegabytes = (bytes: number): number => Math.floor(bytes / MEGABYTE);

export function tuneGarbageCollector(): void {
  // On a machine with much memory, V8 lets garbage grow to several times the live data before it collects.
  v8.setFlagsFromString('--heap-growing-percent=100');
  // Little survives a collection of young objects, and V8's other threads would take a core from PostgreSQL.
  v8.setFlagsFromString('--no-parallel-scavenge');
  // An execution's objects outlive a commit, so V8 would take them for lasting and make them among the old ones.
  // There they keep all that they point to alive until the next full collection.
  v8.setFlagsFromString('--no-allocation-site-pretenuring');
}

/** All that is made at the start lasts, so V8 would grow its space for young objects to the full, and keep it when idle. */
export function letYoungSpaceGrow(mayGrow: boolean): void {
  v8.setFlagsFromString(`--semi-space-growth-factor=${mayGrow ? 2 : 1}`);
}
