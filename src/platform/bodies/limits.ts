import { BodyError } from './body-error.js';

export interface BodyLimits {
  maxDepth: number;
  maxFields: number;
}

export function tooManyFields({ maxFields }: BodyLimits, detail = ''): BodyError {
  return new BodyError('too_large', `The body is over the limit of ${maxFields} fields${detail} (MAX_BODY_FIELDS)`);
}

export function tooDeep({ maxDepth }: BodyLimits): BodyError {
  return new BodyError('too_large', `The body is nested deeper than the limit of ${maxDepth} levels (MAX_BODY_DEPTH)`);
}

export function tooLong(maxBytes: number): BodyError {
  return new BodyError('too_large', `The body is larger than the limit of ${maxBytes} bytes (MAX_BODY_BYTES)`);
}
