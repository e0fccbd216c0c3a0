import { useLocalStorage } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useGet } from '../../api/queries';
import { useNow } from '../../components/Time';
import { BulkResend } from './BulkResend';

const RECENT = 20;
const RESULT_SHOWN_MS = 6 * 3_600_000;

/** Every bulk resend under way that can concern the bundle, and the newest one's result until it is dismissed. */
export function BulkResends({ bundleId }: { bundleId?: string }): ReactNode {
  const now = useNow();
  const items = useGet('/api/resends', { limit: RECENT }, { live: true }).data?.items ?? [];
  const [dismissed, dismiss] = useLocalStorage({ key: 'dismissed-resend', defaultValue: '' });
  return items
    .filter((bulk) => !bundleId || (bulk.bundleId ?? bundleId) === bundleId)
    .filter(
      ({ id, done, createdAt }, at) =>
        !done || (at === 0 && id !== dismissed && now - Date.parse(createdAt) < RESULT_SHOWN_MS),
    )
    .map((bulk) => <BulkResend key={bulk.id} bulk={bulk} onDismiss={() => dismiss(bulk.id)} />);
}
