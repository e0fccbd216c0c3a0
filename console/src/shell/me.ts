import { createContext, useContext } from 'react';
import type { Schemas } from '../api/client';

export const MeContext = createContext<Schemas['User'] | null>(null);

/** The signed-in user. */
export function useMe(): Schemas['User'] {
  return useContext(MeContext) as Schemas['User'];
}
