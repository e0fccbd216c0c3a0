import { once } from 'node:events';
import { Agent, createServer, request } from 'node:http';
import { until } from './processes.js';

export const SENDERS = 32;
export const STEPS = ['contact', 'deal', 'note'];

const order = {
  type: 'order.created',
  createdAt: '2031-03-03T13:05:00Z',
  customer: { name: 'Example Customer', email: 'customer@example.com', phone: '+1 555 0100', city: 'Springfield' },
  lines: Array.from({ length: 6 }, (_, at) => ({
    sku: `SKU-10${at}`,
    title: `Article number ${at}`,
    quantity: at + 1,
    price: 19.9,
  })),
  total: 417.9,
};
const padding = 1024 - JSON.stringify({ n: 100_000, ...order, comment: '' }).length;
const rest = JSON.stringify({ ...order, comment: 'Please leave it at the door. '.repeat(40).slice(0, padding) }).slice(
  1,
);

/** An order of 1 KB. */
export const eventBody = (n) => `{"n":${n},${rest}`;

/** The service that every step calls. It echoes `n`, so that each step can map it from the one before. */
export async function startSink(defer) {
  const sink = { finished: new Set(), onCall: () => {} };
  const server = createServer({ keepAliveTimeout: 60_000 }, (incoming, response) => {
    let text = '';
    incoming.on('data', (chunk) => (text += chunk));
    incoming.on('end', () => {
      const { n } = JSON.parse(text || '{}');
      if (incoming.url === `/${STEPS.at(-1)}`) sink.finished.add(n);
      sink.onCall(incoming.url, n);
      const body = JSON.stringify({ ok: true, n, data: [] });
      response.writeHead(200, { 'content-type': 'application/json', 'content-length': body.length }).end(body);
    });
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 4096 }), 'listening');
  defer(() => (server.close(), server.closeAllConnections()));
  return Object.assign(sink, { url: `http://127.0.0.1:${server.address().port}` });
}

const agent = new Agent({ keepAlive: true, timeout: 2000 });
let lastEvent = 0;

export function sendEvent(url) {
  const body = eventBody(++lastEvent);
  const headers = { 'content-type': 'application/json', 'content-length': body.length };
  return new Promise((resolve, reject) => {
    const answered = (response) =>
      response
        .resume()
        .on('end', () =>
          response.statusCode === 200 ? resolve() : reject(new Error(`A webhook got ${response.statusCode}`)),
        );
    request(url, { method: 'POST', agent, headers }, answered).on('error', reject).end(body);
  });
}

/** Runs `task(0)` to `task(count - 1)`, `width` at a time. */
export async function inParallel(count, width, task) {
  let next = 0;
  const worker = async () => {
    while (next < count) await task(next++);
  };
  await Promise.all(Array.from({ length: width }, worker));
}

export const sendEvents = (urls, count) => inParallel(count, SENDERS, (at) => sendEvent(urls[at % urls.length]));

/** Executions a second, from the first webhook until the last is finished. It fails if one is missing. */
export async function measureRate(subject, sink, count, urls = subject.urls) {
  sink.finished.clear();
  const [first, started] = [lastEvent + 1, performance.now()];
  await sendEvents(urls, count);
  await until(`${count} executions`, () => sink.finished.size >= count, { seconds: 600, everyMs: 5 });
  await subject.allRecorded?.();
  const seconds = (performance.now() - started) / 1000;
  for (let n = first; n <= lastEvent; n++) if (!sink.finished.has(n)) throw new Error(`Event ${n} is missing`);
  await subject.verify?.();
  return count / seconds;
}

export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
export const median = (values) => quantile(values, 0.5);

export function report(what, value, unit = '', digits = 0) {
  const figure = value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });
  console.log(`${what.padEnd(64)} ${figure.padStart(10)} ${unit}`);
}
