const LONGEST_NAME = 100;
const MOST_NAMES = 5000;

/** Remembers what a pure function gives for each name. Names may come from outside, so their length and number are bounded. */
export function remembered<Result extends string | boolean>(
  compute: (name: string) => Result,
): (name: string) => Result {
  const results = new Map<string, Result>();
  return (name) => {
    if (name.length > LONGEST_NAME) return compute(name);
    let result = results.get(name);
    if (result === undefined) {
      if (results.size >= MOST_NAMES) results.clear();
      result = compute(name);
      results.set(name, result);
    }
    return result;
  };
}
