import { Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { urlOf } from '../../api/client';
import { useAll } from '../../api/queries';
import { Page } from '../../components/Page';
import { BulkResends } from './BulkResends';
import { ChosenBundle } from './ChosenBundle';
import { ErrorGroups } from './ErrorGroups';
import { Executions } from './Executions';
import { useFilter } from './filter';
import { Filters } from './Filters';

export function JournalPage(): ReactNode {
  const [filter] = useFilter();
  const bundleNames = new Map(useAll('/api/bundles').data?.map(({ id, name }) => [id, name]));
  const csvUrl = urlOf('/api/executions/export', filter);
  const exportButton = (
    <Button component="a" href={csvUrl} download variant="default" leftSection={<IconDownload size={16} />}>
      Export CSV
    </Button>
  );
  return (
    <Page title="Journal" actions={exportButton}>
      <Filters bundleNames={bundleNames} />
      {filter.bundleId && <ChosenBundle id={filter.bundleId} />}
      <BulkResends bundleId={filter.bundleId} />
      <ErrorGroups filter={filter} bundleNames={bundleNames} />
      <Executions key={csvUrl} filter={filter} bundleNames={bundleNames} />
    </Page>
  );
}
