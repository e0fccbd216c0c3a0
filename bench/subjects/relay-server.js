// The least that a runner on axios can do: answer, make three calls, and store nothing.
import { Agent, createServer } from 'node:http';
import axios from 'axios';
import { STEPS } from '../lib/load.js';

const client = axios.create({ httpAgent: new Agent({ keepAlive: true }), proxy: false, maxRedirects: 0 });

async function relay(event) {
  let last = event;
  for (const step of STEPS) last = (await client.post(`${process.env.SINK}/${step}`, { n: last.n })).data;
}

createServer((request, response) => {
  let text = '';
  request.on('data', (chunk) => (text += chunk));
  request.on('end', () => {
    response.end('{}');
    if (text) relay(JSON.parse(text));
  });
}).listen(process.env.PORT, '127.0.0.1');
