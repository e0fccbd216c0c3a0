import { ADMIN_KEY, SheafProcess, temporaryFolder } from './sheaf-process.js';

export async function privateEnv() {
  return { DATA_DIR: await temporaryFolder(), ADMIN_API_KEY: ADMIN_KEY, ALLOWED_NETWORKS: '127.0.0.0/8' };
}

/** Runs a command to its end, and gives its exit code and what it said. */
export async function command(env, name, file?) {
  const sheaf = new SheafProcess(env, file ? [name, '--file', file] : [name]);
  return [await sheaf.exited, sheaf.stderr];
}
