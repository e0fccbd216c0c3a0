import { useSearchParams } from 'react-router';

const NAMES = ['q', 'bundleId', 'status', 'errorType', 'stepKey', 'cause', 'from', 'to'] as const;

export type Filter = Partial<Record<(typeof NAMES)[number], string>>;

/** The journal's filter, kept in the address under the API's names. An empty value takes its name out. */
export function useFilter(): [Filter, (change: Filter) => void] {
  const [search, setSearch] = useSearchParams();
  const filter: Filter = Object.fromEntries(
    NAMES.map((name) => [name, search.get(name) ?? ''] as const).filter(([, value]) => value),
  );
  const change = (changed: Filter): void => {
    // The router's own copy lags behind two changes in quick succession.
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changed)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setSearch(next, { replace: true });
  };
  return [filter, change];
}

export const NO_FILTER: Filter = Object.fromEntries(NAMES.map((name) => [name, '']));
