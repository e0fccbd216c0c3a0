// Preloaded into each Sheaf process. Its wall clock follows the offset in a file; the monotonic clock stays true.
import { readFileSync } from 'node:fs';

const readOffset = () => Number(readFileSync(process.env.CLOCK_OFFSET_FILE, 'utf8'));
let offset = readOffset();
setInterval(() => (offset = readOffset()), 50).unref();

const trueNow = Date.now;
Date.now = () => trueNow() + offset;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [Date.now()], newTarget),
});
