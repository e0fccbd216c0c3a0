import { createContext, useContext, useState } from 'react';
import type { Schemas } from '../../../api/client';
import { parseJson } from '../../../api/json';
import { useGet } from '../../../api/queries';
import type { CardId } from '../draft/editing';

export const PASTED = 'pasted';

/** The event that fields are picked from and steps are tried with. */
export interface Sample {
  bundleId: string | undefined;
  executions: Schemas['ExecutionSummary'][];
  /** An execution's id, or `PASTED`. */
  chosen: string;
  choose: (chosen: string) => void;
  pasted: string;
  paste: (text: string) => void;
  pasteError: string | undefined;
  event: { body: unknown } | undefined;
  /** What to do when there is nothing to pick from. */
  hint: string | undefined;
  /** The results of the tests made with this event. */
  answers: Map<CardId, Schemas['Trial']>;
  remember: (card: CardId, trial: Schemas['Trial']) => void;
}

function readPasted(text: string): { body: unknown; error?: string } {
  try {
    return { body: text.trim() ? parseJson(text) : null };
  } catch (error) {
    return { body: null, error: `This is not valid JSON: ${(error as Error).message}` };
  }
}

export function useSampleState(
  bundleId: string | undefined,
  executions: Sample['executions'],
  wanted: string | null,
): Sample {
  const [chosen, setChosen] = useState(wanted ?? executions[0]?.id ?? PASTED);
  const [pasted, paste] = useState('');
  const [answers, setAnswers] = useState<Sample['answers']>(new Map());
  const execution = useGet('/api/executions/{id}', { id: chosen }, { enabled: chosen !== PASTED });
  const { body, error } = readPasted(pasted);
  return {
    bundleId,
    executions,
    chosen,
    choose: (next) => (setChosen(next), setAnswers(new Map())),
    pasted,
    paste,
    pasteError: error,
    event: chosen === PASTED ? { body } : execution.data?.trigger,
    hint: chosen === PASTED && body === null ? 'Paste a sample event at the top to see its fields.' : undefined,
    answers,
    remember: (card, trial) => setAnswers((now) => new Map(now).set(card, trial)),
  };
}

export const SampleContext = createContext<Sample | null>(null);
export const useSample = (): Sample => useContext(SampleContext) as Sample;
