import { measureRate, median, report, startSink } from '../lib/load.js';
import { scoped } from '../lib/processes.js';
import { startSheaf } from '../subjects/sheaf.js';

/** The same events through one bundle and over 1,000, turn about. */
export const spread = ({ events, rounds, nodeOptions }) =>
  scoped(async (defer) => {
    const sink = await startSink(defer);
    const sheaf = await startSheaf(defer, sink, { nodeOptions });
    const urls = (await sheaf.addBundles(1000)).map(({ webhookUrl }) => webhookUrl);
    await measureRate(sheaf, sink, events / 2, urls);
    const [one, many] = [[], []];
    for (let round = 0; round < rounds; round++) {
      one.push(await measureRate(sheaf, sink, events));
      many.push(await measureRate(sheaf, sink, events, urls));
    }
    report('One bundle', median(one), 'executions/s');
    report('1,000 bundles', median(many), 'executions/s');
    report('1,000 bundles to one', median(many) / median(one), '', 2);
  });
