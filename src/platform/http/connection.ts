import type { Socket } from 'node:net';
import type { buildConnector, Dispatcher } from 'undici';
import Client from 'undici/lib/dispatcher/client.js';
import type { Connector } from './connector.js';

/** Below the 5 s after which many servers close an idle connection themselves. */
const IDLE_MS = 4000;

const CLIENT_OPTIONS = {
  keepAliveTimeout: IDLE_MS,
  keepAliveMaxTimeout: IDLE_MS,
  keepAliveTimeoutThreshold: 1000,
  maxHeaderSize: 64 * 1024,
  // The request's own deadline covers these.
  headersTimeout: 0,
  bodyTimeout: 0,
};

/** Where the three digits stand in `HTTP/1.1 200`. */
const STATUS_START = 9;
const STATUS_END = 12;

/** A kept-alive connection to one origin, for one request at a time. undici reopens it if it finds it closed. */
export class Connection {
  roundTripMs = 0;
  /** On the present socket. */
  requestsWritten = 0;
  /** A request is written, and not a byte has come back. */
  awaitsAnswer = false;
  private readonly client: Client;
  private socket?: Socket;
  private connecting?: AbortController;

  constructor(
    readonly origin: string,
    private readonly connector: Connector,
    private readonly onSocketClosed: (connection: Connection) => void,
  ) {
    this.client = new Client(origin, { ...CLIENT_OPTIONS, connect: (_options, done) => this.connect(done) });
  }

  /** False if the service answered early and stopped reading, since the rest of that request is still to go out. */
  get isReusable(): boolean {
    return this.socket?.writableLength === 0 && !this.socket.destroyed;
  }

  dispatch(request: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler): void {
    this.client.dispatch(request, handler);
  }

  noteWrite(): void {
    this.requestsWritten++;
    this.awaitsAnswer = true;
  }

  destroy(): void {
    void this.client.destroy();
    this.connecting?.abort();
  }

  private connect(done: buildConnector.Callback): void {
    this.connecting = new AbortController();
    this.connector.open(new URL(this.origin), this.connecting.signal).then(
      ({ socket, roundTripMs }) => {
        this.connecting = undefined;
        this.socket = socket;
        this.roundTripMs = roundTripMs;
        this.requestsWritten = 0;
        const read = socket.read.bind(socket);
        socket.read = (size) => this.peekAt(read(size) as Buffer | null);
        socket.on('close', () => this.onSocketClosed(this));
        done(null, socket);
      },
      (error: Error) => done(error, null),
    );
  }

  /**
   * Sees an answer's first bytes as undici reads them. Some servers send `100 Continue` unasked, which HTTP allows but
   * undici takes for a broken answer. It skips a 102, which means as little.
   */
  private peekAt(bytes: Buffer | null): Buffer | null {
    if (!bytes || !this.awaitsAnswer) return bytes;
    this.awaitsAnswer = false;
    if (bytes.toString('latin1', STATUS_START, STATUS_END) === '100') bytes.write('102', STATUS_START);
    return bytes;
  }
}
