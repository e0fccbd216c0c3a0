import { randomUUID } from 'node:crypto';
import { parse, v7 } from 'uuid';

/**
 * A UUID that rises with time, so that an index on it grows at one end. Its random part comes from `randomUUID`,
 * which asks the system for many at once.
 */
export const timeOrderedId = (): string => v7({ random: parse(randomUUID()) });
