import { once } from 'node:events';
import http, { type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import type { AddressInfo, Server } from 'node:net';
import { generate } from 'selfsigned';
import { onTestFinished } from 'vitest';

export interface Call {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  text: string;
  bytes: Buffer;
  /** Undefined when the body is not JSON. */
  json: ReturnType<typeof JSON.parse>;
}

export type Handler = (call: Call, response: ServerResponse) => void;

export interface Route {
  url: string;
  path: string;
  calls: Call[];
  handler: Handler;
}

/** A loopback service that plays the other side of Sheaf's requests. */
export interface Partner {
  origin: string;
  /** A new address of its own. Sub-paths and queries reach it too. */
  route(handler?: Handler): Route;
  close(): Promise<void>;
}

export interface Gate {
  handler: Handler;
  readonly waiting: number;
  /** Answers the held calls, and every later one at once. */
  open(handler?: Handler): void;
}

/** A string or Buffer goes as it is, anything else as JSON. */
export function reply(status: number, body?: unknown, headers: http.OutgoingHttpHeaders = {}): Handler {
  const raw = body === undefined || typeof body === 'string' || Buffer.isBuffer(body);
  return (_call, response) => {
    response.statusCode = status;
    if (!raw) response.setHeader('content-type', 'application/json');
    for (const [name, value] of Object.entries(headers)) if (value !== undefined) response.setHeader(name, value);
    response.end(raw ? body : JSON.stringify(body));
  };
}

export const hang: Handler = () => {};

/** Breaks off in mid-answer. A cut before the first byte would pass for a stale kept-alive connection. */
export const cut: Handler = (_call, response) => {
  response.writeHead(200, { 'content-length': 100 });
  response.write('{', () => response.destroy());
};

export function gate(): Gate {
  const held: Parameters<Handler>[] = [];
  let opened: Handler | undefined;
  return {
    handler: (call, response) => (opened ? opened(call, response) : held.push([call, response])),
    get waiting() {
      return held.length;
    },
    open(handler = reply(200, { ok: true })) {
      opened = handler;
      for (const [call, response] of held.splice(0)) handler(call, response);
    },
  };
}

export function startPartner(): Promise<Partner> {
  return serve(http.createServer(), 'http');
}

export async function startTlsPartner(): Promise<Partner> {
  const pems = await generate([{ name: 'commonName', value: 'localhost' }], { keyType: 'ec', algorithm: 'sha256' });
  return serve(https.createServer({ key: pems.private, cert: pems.cert }), 'https');
}

/** A partner for the current test. */
export async function newPartner(start = startPartner): Promise<Partner> {
  const partner = await start();
  onTestFinished(() => partner.close());
  return partner;
}

/** A loopback URL that refuses connections. */
export async function deadUrl(): Promise<string> {
  const partner = await startPartner();
  await partner.close();
  return `${partner.origin}/`;
}

export async function listen(server: Server): Promise<number> {
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  return (server.address() as AddressInfo).port;
}

async function serve(server: http.Server, scheme: string): Promise<Partner> {
  const origin = `${scheme}://127.0.0.1:${await listen(server)}`;
  const routes = new Map<string, Route>();
  server.on('request', (request, response) => {
    const chunks: Buffer[] = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', () => {
      const call = toCall(request, origin, Buffer.concat(chunks));
      const route = routes.get(`/${call.url.pathname.split('/')[1]}`);
      route?.calls.push(call);
      (route?.handler ?? reply(404, 'No such route'))(call, response);
    });
  });
  return {
    origin,
    route(handler = reply(200, { ok: true })) {
      const path = `/route-${routes.size + 1}`;
      const route = { url: origin + path, path, calls: [], handler };
      routes.set(path, route);
      return route;
    },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

function toCall({ method = '', url, headers }: IncomingMessage, origin: string, bytes: Buffer): Call {
  const text = bytes.toString();
  return { method, url: new URL(origin + url), headers, text, bytes, json: parseJson(text) };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
