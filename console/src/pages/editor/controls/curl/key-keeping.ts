import { useMutation } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { api } from '../../../../api/client';
import { queries, useAll } from '../../../../api/queries';
import { fieldName, type Fields } from '../../../../forms/values';
import { likelyKeysIn, originOf, withKeysEmptied, withKeysMoved, type LikelyKey } from './likely-keys';

export interface KeyKeeping {
  keys: LikelyKey[];
  isSecret: (key: LikelyKey) => boolean;
  setSecret: (key: LikelyKey, isSecret: boolean) => void;
  /** Of the connection that would be made. Undefined if none can be. */
  connectionName?: string;
  /** Takes the secrets out of the request, and hands on what is left. */
  finish: (take: (request: Fields) => void) => void;
  isPending: boolean;
  error?: string;
}

function freeName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let count = 2; taken.includes(name); count++) name = `${wanted} (${count})`;
  return name;
}

/** What the user says of one value must not hold for another that is pasted in its place. */
const identityOf = ({ path, value }: LikelyKey): string => `${fieldName(path)} ${value}`;

/** Keeps the likely keys of a pasted request out of the draft. Each is a secret until the user says that it is none. */
export function useKeyKeeping(request: Fields = {}): KeyKeeping {
  const [ordinary, setOrdinary] = useState<string[]>([]);
  const taken = useAll('/api/connections').data?.map(({ name }) => name) ?? [];
  const keys = likelyKeysIn(request);
  const isSecret = (key: LikelyKey): boolean => !ordinary.includes(identityOf(key));
  const secrets = keys.filter(isSecret);
  const baseUrl = originOf(request);
  const name = baseUrl && freeName(new URL(baseUrl).host, taken);

  // A second Enter can come before the first has been drawn as busy.
  const isBusy = useRef(false);
  const connect = useMutation({
    async mutationFn(address: { name: string; baseUrl: string }): Promise<Fields> {
      const { request: rest, ...settings } = withKeysMoved(request, secrets);
      const { id } = await api.post('/api/connections', { check: false }, { ...address, ...settings });
      await queries.invalidateQueries({ queryKey: ['/api/connections'] });
      return { ...rest, connectionId: id };
    },
    onSettled: () => void (isBusy.current = false),
  });

  return {
    keys,
    isSecret,
    setSecret(key, secret) {
      const others = ordinary.filter((other) => other !== identityOf(key));
      setOrdinary(secret ? others : [...others, identityOf(key)]);
    },
    connectionName: name,
    finish(take) {
      if (isBusy.current) return;
      if (secrets.length === 0 || !baseUrl || !name) return take(withKeysEmptied(request, secrets));
      isBusy.current = true;
      connect.mutate({ name, baseUrl }, { onSuccess: (secured) => take(secured) });
    },
    isPending: connect.isPending,
    error: connect.error?.message,
  };
}
