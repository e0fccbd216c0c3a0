declare module 'smtp-server' {
  import type { Server } from 'node:net';

  /** Without handlers, it accepts every message and discards it. */
  export class SMTPServer {
    constructor(options: { disabledCommands: string[]; disableReverseLookup: boolean; closeTimeout: number });
    on(event: 'error', listener: (error: Error) => void): this;
    listen(port: number, host: string): Server;
    close(done: () => void): void;
  }
}
