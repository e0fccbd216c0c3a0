import { setTimeout as sleep } from 'node:timers/promises';
import { StartupError } from '../../platform/config/startup-error.js';

const POLL_MS = 200;
const PATIENCE_MS = 60_000;

/** Sheaf's public API, which with the webhook URLs is the demo's only way in. */
export class Api {
  constructor(
    private readonly origin: string,
    private readonly key: string,
    private readonly signal: AbortSignal,
  ) {}

  async call<T>(method: string, path: string, body?: object): Promise<T> {
    this.signal.throwIfAborted();
    const response = await fetch(`${this.origin}/api${path}`, {
      method,
      headers: { authorization: `Bearer ${this.key}`, ...(body && { 'content-type': 'application/json' }) },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new StartupError(`${method} /api${path} gave ${response.status}: ${await response.text()}`);
    return (await response.json()) as T;
  }

  /** Reads `path` until its answer passes `test`. */
  async until<T>(path: string, test: (answer: T) => boolean): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS;
    while (!test(await this.call<T>('GET', path))) {
      if (Date.now() > deadline) throw new StartupError(`/api${path} did not reach the state that the demo shows.`);
      await sleep(POLL_MS);
    }
  }
}
