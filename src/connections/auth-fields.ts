import { z } from 'zod';

/** Trimmed, since a pasted secret often brings a line break along. */
export const secretSchema = z
  .string()
  .trim()
  .min(1, 'must not be empty')
  .max(20_000)
  .regex(/^\P{Cc}*$/u, 'must be one line of text');
