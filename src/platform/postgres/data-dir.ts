import envPaths from 'env-paths';
import { isRoot } from './account.js';

/** Root's home will not do: PostgreSQL runs as another user, who cannot enter it. */
export function defaultDataDir(): string {
  return isRoot() ? '/var/lib/sheaf' : envPaths('sheaf', { suffix: '' }).data;
}
