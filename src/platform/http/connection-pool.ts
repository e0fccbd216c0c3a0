import http from 'node:http';
import https from 'node:https';
import type { Duplex } from 'node:stream';
import { withoutBrackets, type AddressGuard } from './address-guard.js';
import type { Hop } from './exchange.js';

/** Below the 5 s after which many servers close an idle connection themselves. */
const IDLE_MS = 4000;
/** Node's 250 ms gives up on a distant host's first address while it is still connecting. */
const NEXT_ADDRESS_AFTER_MS = 1000;
const MAX_HEADER_BYTES = 64 * 1024;

interface Connector {
  createConnection(options: http.RequestOptions, callback: (error: Error | null) => void): Duplex | undefined;
}

/** Connections to partners. Each one passes the address guard when it is opened. */
export class ConnectionPool {
  closed = false;
  private readonly keptAlive: Record<string, http.Agent>;
  private readonly singleUse: Record<string, http.Agent>;

  constructor(private readonly guard: AddressGuard) {
    this.keptAlive = this.agents({ keepAlive: true, timeout: IDLE_MS, maxFreeSockets: Infinity });
    this.singleUse = this.agents({ keepAlive: false });
  }

  /** Throws when the hop cannot be written as HTTP. */
  request({ method, url, headers }: Hop, connection: 'any' | 'new'): http.ClientRequest {
    const agent = (connection === 'new' ? this.singleUse : this.keptAlive)[url.protocol];
    if (!agent) throw new Error('the URL must start with http:// or https://');
    return (url.protocol === 'https:' ? https : http).request({
      agent,
      method,
      host: withoutBrackets(url.hostname),
      port: url.port,
      path: url.pathname + url.search,
      headers,
      maxHeaderSize: MAX_HEADER_BYTES,
    });
  }

  close(): void {
    this.closed = true;
    for (const agent of [...Object.values(this.keptAlive), ...Object.values(this.singleUse)]) agent.destroy();
  }

  private agents(reuse: http.AgentOptions): Record<string, http.Agent> {
    const options = {
      ...reuse,
      lookup: this.guard.lookup,
      autoSelectFamily: true,
      autoSelectFamilyAttemptTimeout: NEXT_ADDRESS_AFTER_MS,
    };
    return { 'http:': this.guarded(new http.Agent(options)), 'https:': this.guarded(new https.Agent(options)) };
  }

  private guarded(agent: http.Agent): http.Agent {
    const connector = agent as http.Agent & Connector;
    const connect: Connector['createConnection'] = (connector as Connector).createConnection.bind(agent);
    const createConnection: Connector['createConnection'] = (options, callback) => {
      try {
        this.guard.checkLiteral(options.host ?? '');
      } catch (error) {
        callback(error as Error);
        return undefined;
      }
      return connect(options, callback);
    };
    return Object.assign(agent, { createConnection });
  }
}
