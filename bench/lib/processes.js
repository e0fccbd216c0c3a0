import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export async function until(what, probe, { seconds = 120, everyMs = 50 } = {}) {
  for (const end = performance.now() + seconds * 1000; performance.now() < end; await sleep(everyMs)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Waited ${seconds} s for ${what}`);
}

/** Runs `work` with a `defer` whose clean-ups run afterwards, last first, whatever happens. */
export async function scoped(work) {
  const cleanUps = [];
  try {
    return await work((cleanUp) => cleanUps.unshift(cleanUp));
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

export async function scratchFolder(defer) {
  const folder = await mkdtemp(join(tmpdir(), 'sheaf-bench-'));
  defer(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts a program with only these variables. Its output is shown if it ends by itself. */
export function launch(defer, command, args, env, cwd) {
  const child = spawn(command, args, {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => (output = (output + text).slice(-4000)));
  const closed = once(child, 'close').then(
    ([code]) => child.killed || console.error(`${args} ended with ${code}:\n${output}`),
  );
  defer(() => (child.kill(), closed));
  return child;
}

export function residentMegabytes(pid) {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) / 1024;
}
