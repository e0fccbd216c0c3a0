import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { simpleParser, type ParsedMail } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

export type Mail = ParsedMail & { recipients: string[] };

const refusal = (responseCode, message) => Object.assign(new Error(message), { responseCode });

/** A real SMTP server on loopback, without TLS. Given a login, it takes no mail without it. */
export class Mailbox {
  readonly mails: Mail[] = [];
  /** Recipients that it turns down, with the reply code: 550 for good, 450 for now. */
  readonly refused = new Map<string, number>();
  readonly host = '127.0.0.1';
  port = 0;
  private server?: SMTPServer;

  constructor(readonly login?: { username: string; password: string }) {}

  get url() {
    const { username = '', password = '' } = this.login ?? {};
    const credentials = this.login ? `${encodeURIComponent(username)}:${encodeURIComponent(password)}@` : '';
    return `smtp://${credentials}${this.host}:${this.port}`;
  }

  to(address) {
    return this.mails.filter(({ recipients }) => recipients.includes(address));
  }

  /** After `down`, it comes back on the same port. */
  async up() {
    this.server = new SMTPServer({
      disabledCommands: this.login ? ['STARTTLS'] : ['STARTTLS', 'AUTH'],
      allowInsecureAuth: true,
      disableReverseLookup: true,
      closeTimeout: 50,
      // It echoes a wrong password, so that tests can see it masked.
      onAuth: ({ username, password }, _session, done) =>
        username === this.login?.username && password === this.login?.password
          ? done(null, { user: username })
          : done(refusal(535, `Wrong login ${username} ${password}`)),
      onRcptTo: ({ address }, _session, done) =>
        done(this.refused.has(address) ? refusal(this.refused.get(address), 'Mailbox unavailable') : undefined),
      onData: (stream, { envelope }, done) =>
        void simpleParser(stream).then((mail) => {
          this.mails.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
          done();
        }, done),
    });
    // A client that hangs up is no fault of the test's.
    this.server.on('error', () => {});
    const listener = this.server.listen(this.port, this.host);
    await once(listener, 'listening');
    this.port = (listener.address() as AddressInfo).port;
    return this;
  }

  async down() {
    const { server } = this;
    this.server = undefined;
    if (server) await new Promise<void>((resolve) => server.close(resolve));
  }
}

/** A mailbox for the current test. */
export async function startMailbox(login?) {
  const mailbox = await new Mailbox(login).up();
  onTestFinished(() => mailbox.down());
  return mailbox;
}
