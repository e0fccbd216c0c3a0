import { Button, Group, Modal, Radio, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { api } from '../../api/client';
import { useAction } from '../../api/queries';
import { counted } from '../../components/words';
import type { Bundle } from './words';

type Held = 'run' | 'discard';

export function StartStop({ bundle: { id, name, status }, size }: { bundle: Bundle; size?: 'xs' }): ReactNode {
  const [heldCount, setHeldCount] = useState(0);
  const [held, setHeld] = useState<Held>('run');
  const start = (choice: Held): Promise<unknown> => api.post('/api/bundles/{id}/start', { id }, { held: choice });
  const startAsChosen = useAction(() => start(held), { onSuccess: () => setHeldCount(0) });
  const toggle = useAction(async () => {
    if (status === 'running') return api.post('/api/bundles/{id}/stop', { id });
    // Counted now, since events may have come since the page was last read.
    const count = (await api.get('/api/overview', { bundleId: id })).items[0]?.held;
    if (!count) return start('run');
    setHeld('run');
    return setHeldCount(count);
  });
  return (
    <>
      <Button
        size={size}
        variant={status === 'running' ? 'default' : 'filled'}
        flex="none"
        loading={toggle.isPending}
        onClick={() => toggle.mutate()}
      >
        {status === 'running' ? 'Stop' : 'Start'}
      </Button>
      <Modal opened={heldCount > 0} onClose={() => setHeldCount(0)} title={`Start ${name}`}>
        <Stack>
          <Text>This bundle holds {counted(heldCount, 'event')} from while it was stopped.</Text>
          <Radio.Group aria-label="Held events" value={held} onChange={setHeld}>
            <Stack gap="sm">
              <Radio value="run" label="Run them" description="Oldest first. Nothing is lost." data-autofocus />
              <Radio
                value="discard"
                label="Discard them"
                description="Those that have not begun will never run. This cannot be undone."
              />
            </Stack>
          </Radio.Group>
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={() => setHeldCount(0)}>
              Cancel
            </Button>
            <Button loading={startAsChosen.isPending} onClick={() => startAsChosen.mutate()}>
              Start
            </Button>
          </Group>
        </Stack>
      </Modal>
    </>
  );
}
