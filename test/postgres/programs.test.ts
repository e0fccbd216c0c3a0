import { chmod, realpath, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { ensurePostgres, findPostgres, listPostgres } from '../../src/platform/postgres/programs.js';
import { isRoot, start, tempDir } from './support.js';

afterEach(() => vi.unstubAllEnvs());

async function putOnPath(version, mode = 0o755) {
  const binDir = await realpath(await tempDir());
  await chmod(binDir, mode);
  for (const name of ['postgres', 'initdb']) {
    await writeFile(join(binDir, name), `#!/bin/sh\necho "${name} (PostgreSQL) ${version}"\n`);
    await chmod(join(binDir, name), 0o755);
  }
  vi.stubEnv('PATH', binDir + delimiter + process.env.PATH);
  return binDir;
}

test('the newest programs are chosen, but a cluster keeps the major version that made it', async () => {
  const dataDir = await tempDir();
  const first = await start(dataDir);
  await first.stop();
  const binDir = await putOnPath('99beta1');
  const say = vi.fn();
  expect(await ensurePostgres(say)).toEqual({ binDir, major: 99 });
  expect(say).not.toHaveBeenCalled();
  expect((await start(dataDir)).programs).toEqual(first.programs);
});

test('programs older than 15 are passed over', async () => {
  const binDir = await putOnPath('14.9');
  expect(await listPostgres()).not.toContainEqual(expect.objectContaining({ binDir }));
});

test.runIf(isRoot)('programs that only root can run are passed over', async () => {
  const binDir = await putOnPath('99.1', 0o700);
  expect((await findPostgres())?.binDir).not.toBe(binDir);
});
