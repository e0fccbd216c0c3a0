export const ERROR_TYPES = ['partner', 'timeout', 'connection', 'config'] as const;
export type ErrorType = (typeof ERROR_TYPES)[number];

/** Why a request or a step did not work. The message is shown to users, so its secrets are masked. */
export interface Failure {
  type: ErrorType;
  message: string;
}

/** Something in the user's settings must be mended; `field` says where, as in `request.url`. */
export class ConfigError extends Error {
  constructor(
    readonly field: string,
    readonly reason: string,
  ) {
    super(`${field}: ${reason}`);
  }
}
