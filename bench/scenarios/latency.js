import { setTimeout as sleep } from 'node:timers/promises';
import { median, report, sendEvent, startSink, STEPS } from '../lib/load.js';
import { scoped } from '../lib/processes.js';

const [WARM_UP, SAMPLES, PAUSE_MS] = [100, 200, 80];

/** From sending a webhook to the first step's arrival, one event at a time. */
export async function latency({ subjects }) {
  for (const { name, start } of subjects) {
    await scoped(async (defer) => {
      const sink = await startSink(defer);
      const [url] = (await start(defer, sink)).urls;
      const times = [];
      while (times.length < WARM_UP + SAMPLES) {
        await sleep(PAUSE_MS);
        const arrived = new Promise(
          (resolve) => (sink.onCall = (path) => path === `/${STEPS[0]}` && resolve(performance.now())),
        );
        const sent = performance.now();
        await sendEvent(url);
        times.push((await arrived) - sent);
      }
      report(`${name}: webhook to first step, median`, median(times.slice(WARM_UP)), 'ms', 1);
    });
  }
}
