import type { ClientRequest, IncomingMessage } from 'node:http';
import { SMALL_BYTES } from '../bodies/byte-budget.js';
import { setField } from '../json/json.js';
import { BlockedAddressError } from './address-guard.js';
import { connectionCause, CUT } from './connection-cause.js';
import type { ConnectionPool } from './connection-pool.js';
import type { Deadline } from './deadline.js';
import type { Hop, HttpOutcome } from './exchange.js';
import { Spool } from './spool.js';

export interface PackedAnswer {
  kind: 'packed';
  status: number;
  headers: Record<string, string>;
  /** Missing when the body is past the size limit. */
  bytes?: Buffer | Spool;
}

export type TransferResult =
  PackedAnswer | { kind: 'withheld' } | Extract<HttpOutcome, { kind: 'timeout' | 'connection' | 'blocked' }>;

type Settle = (result: TransferResult) => void;

/** One hop on the wire: writes the request and collects the answer's bytes. */
export class Transfer {
  /** Whoever runs the transfer closes this, however it ends. */
  spool?: Spool;

  constructor(
    private readonly pool: ConnectionPool,
    private readonly hop: Hop,
    private readonly deadline: Deadline,
    private readonly maxBytes: number,
    private readonly mayWrite?: () => boolean,
  ) {}

  run(): Promise<TransferResult> {
    return new Promise((settle) => this.send('any', settle));
  }

  private send(connection: 'any' | 'new', settle: Settle): void {
    if (this.deadline.expired) return settle({ kind: 'timeout' });
    let request: ClientRequest;
    try {
      request = this.pool.request(this.hop, connection);
    } catch (error) {
      return settle({ kind: 'blocked', message: `The request cannot be sent: ${(error as Error).message}` });
    }

    let [connected, withheld] = [false, false];
    const write = (): void => {
      connected = true;
      withheld = this.mayWrite?.() === false;
      if (withheld) {
        settle({ kind: 'withheld' });
        request.destroy();
      } else request.end(this.hop.body);
    };
    let answerBegan = (): boolean => false;
    request.on('socket', (socket) => {
      const readBefore = socket.bytesRead;
      answerBegan = () => socket.bytesRead > readBefore;
      if (request.reusedSocket) write();
      else socket.once(this.hop.url.protocol === 'https:' ? 'secureConnect' : 'connect', write);
    });
    this.deadline.onExpiry = () => {
      settle(connected ? { kind: 'timeout' } : { kind: 'connection', cause: 'connecting did not finish in time' });
      request.destroy();
    };
    request.on('error', (error: NodeJS.ErrnoException) => {
      const closed = error.code === 'ECONNRESET' || error.code === 'EPIPE';
      if (closed && request.reusedSocket && !withheld && !answerBegan() && !this.pool.closed) this.send('new', settle);
      else if (error instanceof BlockedAddressError) settle({ kind: 'blocked', message: error.message });
      else settle({ kind: 'connection', cause: connectionCause(error) });
    });
    request.on('upgrade', (_response, socket) => {
      settle({ kind: 'connection', cause: 'the service switched to a protocol other than HTTP' });
      socket.destroy();
    });
    request.on('response', (response) => {
      this.collect(response, settle);
      response.on('end', () => {
        // A service that answers early and stops reading would hold the socket for ever.
        if (!request.writableFinished) request.destroy();
      });
    });
  }

  private collect(response: IncomingMessage, settle: Settle): void {
    const status = response.statusCode ?? 0;
    const headers = joinHeaders(response.rawHeaders);
    const dropBody = (): void => {
      settle({ kind: 'packed', status, headers });
      response.destroy();
    };
    response.on('error', () => settle({ kind: 'connection', cause: CUT }));

    const hasBody = this.hop.method !== 'HEAD' && status !== 204 && status !== 304;
    if (hasBody && Number(headers['content-length']) > this.maxBytes) return dropBody();

    const chunks: Buffer[] = [];
    let size = 0;
    response.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > this.maxBytes) dropBody();
      else if (size <= SMALL_BYTES) chunks.push(chunk);
      else if (!response.destroyed) {
        this.spool ??= new Spool();
        response.pause();
        const written = this.spool.append(Buffer.concat([...chunks.splice(0), chunk]));
        void this.deadline.excusing(written).then(() => response.resume());
      }
    });
    response.on('end', () => {
      settle({ kind: 'packed', status, headers, bytes: this.spool ?? Buffer.concat(chunks, size) });
    });
  }
}

/** These speak of the connection, not of the answer. */
const HOP_HEADERS = new Set(['connection', 'keep-alive', 'transfer-encoding']);

function joinHeaders(raw: string[]): Record<string, string> {
  const headers: Record<string, string> = {};
  for (let index = 0; index < raw.length; index += 2) {
    const [name, value] = [raw[index]!.toLowerCase(), raw[index + 1]!];
    if (!HOP_HEADERS.has(name))
      setField(headers, name, Object.hasOwn(headers, name) ? `${headers[name]}, ${value}` : value);
  }
  return headers;
}
