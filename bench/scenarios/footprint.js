import { setTimeout as sleep } from 'node:timers/promises';
import { measureRate, report, sendEvents, startSink } from '../lib/load.js';
import { residentMegabytes, scoped, until } from '../lib/processes.js';
import { startSheaf } from '../subjects/sheaf.js';

async function peakDuring(pid, work) {
  let peak = 0;
  const sample = () => (peak = Math.max(peak, residentMegabytes(pid)));
  const timer = setInterval(sample, 500);
  await work().finally(() => clearInterval(timer));
  return sample();
}

/** Memory when idle, under load and behind a backlog; and the database's bytes per execution, with no vacuum forced. */
export const footprint = ({ nodeOptions }) =>
  scoped(async (defer) => {
    const sink = await startSink(defer);
    const sheaf = await startSheaf(defer, sink, { nodeOptions });
    const bytes = async () => Number((await sheaf.sql('SELECT pg_database_size(current_database()) AS size'))[0].size);
    await sleep(10_000);
    report('Memory, idle', residentMegabytes(sheaf.pid), 'MB');

    const [before, count] = [await bytes(), 100_000];
    report('Memory, peak under load', await peakDuring(sheaf.pid, () => measureRate(sheaf, sink, count)), 'MB');
    report('Database per execution', ((await bytes()) - before) / count, 'bytes');

    // With one slot, events arrive far faster than they are run.
    const [{ id, webhookUrl }] = await sheaf.addBundles(1, { policy: { concurrency: 1 } });
    const backlog = async () =>
      Number((await sheaf.sql('SELECT count(*) FROM executions WHERE bundle_id = $1 AND ready', [id]))[0].count);
    for (const size of [20_000, 200_000]) {
      const grow = () =>
        until('the backlog', async () => (await sendEvents([webhookUrl], 5000), (await backlog()) >= size), {
          seconds: 600,
        });
      report(`Memory, peak up to a backlog of ${size.toLocaleString('en')}`, await peakDuring(sheaf.pid, grow), 'MB');
    }
  });
