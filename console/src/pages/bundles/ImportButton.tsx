import { Button, FileButton } from '@mantine/core';
import { useRef, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api, type BodyOf } from '../../api/client';
import { parseJson } from '../../api/json';
import { useAction } from '../../api/queries';

async function read(file: File): Promise<BodyOf<'post', '/api/bundles/import'>> {
  const text = await file.text();
  try {
    return parseJson(text) as BodyOf<'post', '/api/bundles/import'>;
  } catch {
    throw new Error(`${file.name} is not an exported bundle: it is not valid JSON.`);
  }
}

export function ImportButton(): ReactNode {
  const navigate = useNavigate();
  const reset = useRef<() => void>(null);
  const upload = useAction(async (file: File) => api.post('/api/bundles/import', {}, await read(file)), {
    done: 'Imported. Fill in its secrets, if it has any, and start it.',
    onSuccess: ({ id }) => navigate(`/bundles/${id}`),
  });
  const choose = (file: File | null): void => {
    if (file) upload.mutate(file);
    // Otherwise the same file, once mended, could not be chosen again.
    reset.current?.();
  };
  return (
    <FileButton accept=".json,application/json" resetRef={reset} onChange={choose}>
      {(props) => (
        <Button variant="default" loading={upload.isPending} {...props}>
          Import
        </Button>
      )}
    </FileButton>
  );
}
