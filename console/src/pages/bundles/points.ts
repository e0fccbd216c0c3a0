import type { HistoryEntry } from './words';

/** The points after each change of them, oldest first, from a history that is newest first. A start resets them. */
export function pointsOverTime(
  history: HistoryEntry[],
  current: number,
): { first: number; changes: { at: number; points: number }[] } {
  const moves = history.toReversed().filter(({ type }) => type === 'points' || type === 'started');
  const [oldest] = moves;
  const before = oldest?.type === 'points' ? oldest.from : 0;
  return {
    first: oldest ? before : current,
    changes: moves.map((move) => ({ at: Date.parse(move.createdAt), points: move.type === 'points' ? move.to : 0 })),
  };
}
