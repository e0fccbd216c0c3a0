import { reply } from '../support/world.js';

export const PAGINGS = {
  header: { type: 'link' },
  link: { type: 'link', next: 'body.link' },
  cursor: { type: 'cursor', next: 'body.after', param: 'after' },
  page: { type: 'page', param: 'p' },
  offset: { type: 'offset', param: 'skip' },
};

/** An API of timestamped items that pages in every way at once, with an inclusive `since`. */
export class PagedApi {
  items = [];
  time = 8;
  /** Gets each call's number since it was set, and may give a handler that answers instead. */
  private before = () => undefined;
  private calls = 0;

  constructor(
    readonly order,
    readonly size = 2,
  ) {}

  add(count, tick = 1) {
    this.time += tick;
    for (let n = 0; n < count; n++) this.items.push({ id: this.items.length + 1, at: this.time });
    return this;
  }

  onCall(before = () => undefined) {
    Object.assign(this, { before, calls: 0 });
  }

  handler = (call, response) => (this.before(++this.calls) ?? this.answer)(call, response);

  answer = (call, response) => {
    const asked = (name) => Number(call.url.searchParams.get(name));
    const list = this.items.filter(({ at }) => at >= asked('since'));
    if (this.order === 'newestFirst') list.reverse();
    const byNumber = asked('p') ? (asked('p') - 1) * this.size : asked('skip');
    const from = asked('after') ? list.findIndex(({ id }) => id === asked('after')) + 1 : byNumber;
    const data = list.slice(from, from + this.size);
    const after = from + this.size < list.length ? data.at(-1).id : null;
    const link = after && `?since=${asked('since')}&after=${after}`;
    const headers = link ? { link: `<${call.url.origin}${call.url.pathname}${link}>; rel="next"` } : {};
    reply(200, { data, after, link }, headers)(call, response);
  };
}

/** A started bundle on a route of its own, after its first poll. It sends the cursor, if it has one, as `since`. */
export async function paged(world, handler, trigger, request = {}) {
  const [user, route] = [await world.user(), world.partner.route(handler)];
  const settings = {
    type: 'api',
    request: { url: route.url, query: { since: '{{ cursor }}' }, ...request },
    items: 'body.data',
    firstPoll: 'run',
    ...trigger,
  };
  const bundle = await user.bundle({ trigger: settings, steps: [] });
  await world.idle();
  const ask = () => user.post(`${bundle.path}/poll`);
  const events = `SELECT data::text FROM executions JOIN events ON execution_id = id
                  WHERE bundle_id = $1 AND NOT is_failed_poll ORDER BY seq`;
  return {
    user,
    route,
    bundle,
    settings,
    ask,
    poll: () => ask().then(() => world.idle()),
    ran: async () => (await world.sql(events, [bundle.id])).map(({ data }) => JSON.parse(data).body.id),
    errors: async () => (await bundle.executions('status=failed')).map(({ error }) => `${error.type} ${error.message}`),
    /** The queries of the calls since it was last asked. */
    asked: () => route.calls.splice(0).map(({ url }) => url.search),
  };
}

export const upTo = (last, first = 1) => Array.from({ length: last - first + 1 }, (_, at) => first + at);
