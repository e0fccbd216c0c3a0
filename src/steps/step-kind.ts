import { Injectable, type Type } from '@nestjs/common';
import { z } from 'zod';
import type { Transaction } from '../platform/database/database.js';
import type { Json } from '../platform/json/json.js';
import type { Redactor } from '../platform/secrets/redactor.js';
import type { Scope } from '../requests/expressions/scope.js';
import type { FieldCheck } from '../requests/field-check.js';
import type { Exchange } from '../requests/request-sender.js';

export const TRIGGER_KEY = 'trigger';

export const keySchema = z
  .string()
  .max(64)
  .regex(/^\p{L}[\p{L}\p{N}_-]*$/u, 'must start with a letter, and hold only letters, digits, _ and -')
  .refine((key) => key !== TRIGGER_KEY, 'is reserved for the trigger');

/** The fields that every step has. */
export const stepFields = { key: keySchema };

export interface Step {
  key: string;
  type: string;
}

export interface StepContext {
  userId: string;
  scope: Scope;
  redactor: Redactor;
}

export interface StepResult extends Partial<Exchange> {
  /** What later steps read as `steps.<key>.body`, for a step that has no `response`. */
  output?: Json;
  /** The steps after this one do not run. */
  filtered?: boolean;
  /** Writes what must be committed together with the attempt. */
  alsoCommit?: (tx: Transaction) => Promise<void>;
}

export interface StepKind<S extends Step = Step> {
  /** Reports what the schema cannot see: bad expressions, and the objects that the step names. */
  check(step: S, check: FieldCheck): void;
  /** May throw a `ConfigError`. */
  run(step: S, context: StepContext): Promise<StepResult>;
}

type KindSchema = z.ZodObject<{ type: z.ZodLiteral<string> }>;

export const registeredKinds: { schema: KindSchema; provider: Type<StepKind> }[] = [];

/** Makes a class a step kind. Its schema joins the bundle format, the validation and the API page. */
export function IsStepKind(schema: KindSchema): (provider: Type<StepKind<never>>) => void {
  return (provider) => {
    Injectable()(provider);
    registeredKinds.push({ schema, provider });
  };
}

/** Lazy, so that kinds from later modules are in it. */
export const stepSchema = z
  .lazy(() => z.discriminatedUnion('type', registeredKinds.map(({ schema }) => schema) as [KindSchema]))
  .meta({ id: 'Step' }) as unknown as z.ZodType<Step>;
