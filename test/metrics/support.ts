export const fetchMetrics = (origin, key) =>
  fetch(`${origin}/metrics`, { headers: { authorization: `Bearer ${key}` } });

/** Each series, spelled as in the text, with its value. */
export async function scrape(origin, key) {
  const lines = (await (await fetchMetrics(origin, key)).text()).split('\n');
  const samples = lines.filter((line) => /^\w/.test(line)).map((line) => line.split(' '));
  return Object.fromEntries(samples.map(([series, value]) => [series, Number(value)]));
}

export const attempts = (kind, outcome) => `sheaf_attempts_total{kind="${kind}",outcome="${outcome}"}`;
export const backlog = (status) => `sheaf_backlog_executions{status="${status}"}`;
export const age = (kind) => `sheaf_oldest_work_age_seconds{kind="${kind}"}`;
export const firings = (timer) => `sheaf_timer_lateness_seconds_count{timer="${timer}"}`;
export const lateness = (timer) => `sheaf_timer_lateness_seconds_sum{timer="${timer}"}`;
