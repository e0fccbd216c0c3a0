import { Button, Group, Modal, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api, ApiError, fieldError, type BodyOf } from '../../api/client';
import { queries } from '../../api/queries';
import { Confirm } from '../../components/Confirm';
import { counted } from '../../components/words';
import { useEditing } from './draft/editing';
import { unfinishedIn } from './draft/values';
import { SAVED } from './LeaveGuard';

interface Answers {
  mayStrand?: boolean;
  seen?: 'keep' | 'reset';
}

/** Saves the draft, after the questions that an edit can raise. */
export function SaveButton({ id, disabled }: { id: string | undefined; disabled: boolean }): ReactNode {
  const { draft, report } = useEditing();
  const navigate = useNavigate();
  const [question, ask] = useState<'stranded' | 'seen'>();
  const [stranded, setStranded] = useState(0);

  async function store({ mayStrand, seen }: Answers): Promise<{ id: string } | void> {
    const unfinished = unfinishedIn(draft);
    if (unfinished.length > 0) throw new ApiError(400, 'invalid_input', 'Some fields are unfinished.', unfinished);
    const body = { ...draft, name: draft.name ?? '' } as BodyOf<'post', '/api/bundles'>;
    if (!id) return api.post('/api/bundles', {}, body);
    const count = mayStrand ? 0 : (await api.post('/api/bundles/{id}/stranded', { id }, { steps: body.steps })).count;
    if (count === 0) return api.patch('/api/bundles/{id}', { id }, { ...body, seen });
    setStranded(count);
    ask('stranded');
  }

  const save = useMutation({
    mutationFn: store,
    onMutate: () => ask(undefined),
    async onSuccess(saved) {
      if (!saved) return;
      await queries.invalidateQueries({ refetchType: 'none' });
      notifications.show({ message: 'The bundle is saved.' });
      await navigate(`/bundles/${saved.id}`, { state: SAVED });
    },
    onError(error) {
      if (fieldError(error, 'seen')) return ask('seen');
      if (!(error instanceof ApiError) || error.fields.length === 0)
        return void notifications.show({ color: 'red', message: error.message });
      report(error.fields);
      scrollTo({ top: 0 });
    },
  });

  return (
    <>
      <Button disabled={disabled} loading={save.isPending} onClick={() => save.mutate({})}>
        Save
      </Button>
      <Confirm
        opened={question === 'stranded'}
        title="Save the new order?"
        button="Save anyway"
        onClose={() => ask(undefined)}
        onConfirm={() => save.mutate({ mayStrand: true })}
      >
        {counted(stranded, 'failed execution')} could no longer be re-sent, because a step was added, moved, renamed or
        removed at or before the one that failed. To avoid that, resend first and change the order afterwards.
      </Confirm>
      <Modal opened={question === 'seen'} onClose={() => ask(undefined)} title="Are these still the same items?">
        <Text>
          You changed where the trigger looks, or how it tells items apart. If the items and their IDs are the same as
          before, Sheaf can go on where it left off. If not, it forgets what it has seen, and{' '}
          {draft.trigger.firstPoll === 'run' ? 'runs' : 'skips'} all that is there at the next check.
        </Text>
        <Group justify="flex-end" gap="xs" mt="lg">
          <Button variant="default" onClick={() => save.mutate({ mayStrand: true, seen: 'reset' })}>
            No, start afresh
          </Button>
          <Button onClick={() => save.mutate({ mayStrand: true, seen: 'keep' })}>Yes, go on</Button>
        </Group>
      </Modal>
    </>
  );
}
