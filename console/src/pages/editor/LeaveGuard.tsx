import { Button, Group, Modal, Text } from '@mantine/core';
import { useEffect, type ReactNode } from 'react';
import { NavigationType, useBlocker } from 'react-router';

/** The state of the navigation that follows a save, which is let through. */
export const SAVED = 'saved';

export function LeaveGuard({ isChanged }: { isChanged: boolean }): ReactNode {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation, historyAction }) =>
      isChanged &&
      // The editor stays mounted for a moment after a save has left it.
      currentLocation.state !== SAVED &&
      nextLocation.pathname !== currentLocation.pathname &&
      (historyAction === NavigationType.Pop || nextLocation.state !== SAVED),
  );
  useEffect(() => {
    if (!isChanged) return;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [isChanged]);
  return (
    <Modal opened={blocker.state === 'blocked'} onClose={() => blocker.reset?.()} title="Leave without saving?">
      <Text>Your changes to this bundle would be lost.</Text>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" data-autofocus onClick={() => blocker.reset?.()}>
          Keep editing
        </Button>
        <Button color="red" onClick={() => blocker.proceed?.()}>
          Leave
        </Button>
      </Group>
    </Modal>
  );
}
