import { Alert, Button, Skeleton, Stack } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { UseInfiniteQueryResult, UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Empty } from './Empty';

interface Props<Data> {
  query: UseQueryResult<Data> | UseInfiniteQueryResult<Data>;
  /** The label of the button for the next page. */
  more?: string;
  children: (data: Data) => ReactNode;
}

/** A query's data, or else its wait or its error. A list gets a button for its next page. */
export function Loaded<Data>({ query, more = 'Show more', children }: Props<Data>): ReactNode {
  if (query.data === undefined) {
    if (!query.error)
      return (
        <Stack aria-busy aria-label="Loading">
          <Skeleton h={64} />
          <Skeleton h={64} />
        </Stack>
      );
    const retry = (
      <Button variant="default" onClick={() => void query.refetch()}>
        Try again
      </Button>
    );
    return (
      <Empty icon={IconAlertTriangle} title="This could not be loaded" action={retry}>
        {query.error.message}
      </Empty>
    );
  }
  return (
    <>
      {query.error && <Alert color="yellow">This may be out of date. {query.error.message}</Alert>}
      {children(query.data)}
      {'hasNextPage' in query && query.hasNextPage && (
        <Button
          variant="default"
          mx="auto"
          loading={query.isFetchingNextPage}
          onClick={() => void query.fetchNextPage()}
        >
          {more}
        </Button>
      )}
    </>
  );
}
