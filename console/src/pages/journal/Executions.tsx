import { Text } from '@mantine/core';
import { IconListDetails, IconSearch } from '@tabler/icons-react';
import { useInfiniteQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../../api/client';
import { Empty } from '../../components/Empty';
import { Loaded } from '../../components/Loaded';
import { Time } from '../../components/Time';
import { ExecutionList } from './ExecutionList';
import type { Filter } from './filter';

const REREAD_MS_PER_PAGE = 2000;
const REREAD_SEARCH_MS_PER_PAGE = 10_000;

/** The executions that match, read again and again. Each reading repeats every page, so long lists are read less often. */
export function Executions({ filter, bundleNames }: { filter: Filter; bundleNames: Map<string, string> }): ReactNode {
  const query = useInfiniteQuery({
    queryKey: ['/api/executions', filter, 'journal'],
    queryFn: ({ pageParam }) => api.get('/api/executions', { ...filter, cursor: pageParam }),
    initialPageParam: '',
    getNextPageParam: (page) => page.nextCursor,
    refetchInterval: ({ state }) =>
      (state.data?.pages.length ?? 1) * (filter.q ? REREAD_SEARCH_MS_PER_PAGE : REREAD_MS_PER_PAGE),
  });
  const searchedBackTo = query.data?.pages.at(-1)?.searchedBackTo;
  const empty =
    Object.keys(filter).length > 0 ? (
      <Empty icon={IconSearch} title="No execution matches">
        Try other words, a longer period or fewer filters.
      </Empty>
    ) : (
      <Empty icon={IconListDetails} title="Nothing has run yet">
        Each event that a bundle receives appears here, with every request and answer.
      </Empty>
    );
  return (
    <Loaded query={query} more={searchedBackTo ? 'Search further back' : undefined}>
      {({ pages }) => (
        <>
          <ExecutionList
            executions={pages.flatMap(({ items }) => items)}
            bundleNames={bundleNames}
            empty={!searchedBackTo && empty}
          />
          {searchedBackTo && (
            <Text c="dimmed" ta="center">
              Searched back to <Time value={searchedBackTo} />. Older executions have not been searched yet.
            </Text>
          )}
        </>
      )}
    </Loaded>
  );
}
