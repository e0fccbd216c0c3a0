/** The message names the cause and never quotes the body, which may hold secrets. */
export class BodyError extends Error {
  override readonly name = 'BodyError';

  constructor(
    readonly kind: 'unreadable' | 'too_large',
    message: string,
  ) {
    super(message);
  }
}
