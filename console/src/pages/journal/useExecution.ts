import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, type Schemas } from '../../api/client';

/** Read less often at rest, since a loop's attempts can be large. What is not listed cannot change any more. */
const REREAD_MS: Partial<Record<Schemas['Execution']['status'], number>> = {
  queued: 1000,
  running: 1000,
  held: 3000,
  waiting: 5000,
  retrying: 5000,
  failed: 5000,
};

export function useExecution(id: string, enabled = true): UseQueryResult<Schemas['Execution']> {
  return useQuery({
    queryKey: ['/api/executions/{id}', { id }],
    queryFn: () => api.get('/api/executions/{id}', { id }),
    enabled,
    refetchInterval: ({ state }) => state.data && REREAD_MS[state.data.status],
  });
}
