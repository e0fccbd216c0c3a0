import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, type ResultOf } from '../../api/client';
import { rereadMsOf, type Filter } from './filter';

export function useErrorGroups(filter: Filter): UseQueryResult<ResultOf<'get', '/api/executions/errors'>> {
  return useQuery({
    queryKey: ['/api/executions/errors', filter],
    queryFn: () => api.get('/api/executions/errors', filter),
    refetchInterval: rereadMsOf(filter),
  });
}
