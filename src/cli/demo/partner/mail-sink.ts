import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { SMTPServer } from 'smtp-server';

/** An SMTP server that takes any mail and passes none on. */
export async function startMailSink(host: string): Promise<{ url: string; stop(): Promise<void> }> {
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    closeTimeout: 50,
  });
  // A client that hangs up must not end the demo.
  server.on('error', () => {});
  const listener = server.listen(0, host);
  await once(listener, 'listening');
  return {
    url: `smtp://${host}:${(listener.address() as AddressInfo).port}`,
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
