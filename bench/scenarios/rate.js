import { measureRate, median, report, startSink } from '../lib/load.js';
import { scoped } from '../lib/processes.js';

async function medianRate({ start, slow }, { events, rounds }) {
  return scoped(async (defer) => {
    const sink = await startSink(defer);
    const subject = await start(defer, sink);
    const count = slow ? Math.ceil(events / 20) : events;
    await measureRate(subject, sink, Math.ceil(count / 2));
    const rates = [];
    for (let round = 0; round < rounds; round++) rates.push(await measureRate(subject, sink, count));
    return { rate: median(rates), range: `(${Math.min(...rates).toFixed()} to ${Math.max(...rates).toFixed()})` };
  });
}

/** Finished executions a second, for Sheaf and for what it is compared with. */
export async function rate(options) {
  const rates = {};
  for (const subject of options.subjects) {
    const { rate, range } = await medianRate(subject, options);
    report(subject.name, (rates[subject.name] = rate), `executions/s ${range}`);
  }
  for (const { name } of options.subjects.slice(1)) report(`Sheaf to ${name}`, rates.Sheaf / rates[name], '', 2);
}
