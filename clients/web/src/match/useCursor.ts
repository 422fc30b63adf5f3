import { useEffect, useState } from "preact/hooks";

const MOVE_MS = 600;

interface Cursor {
  /** Null follows the latest move. */
  ply: number | null;
  /** While playing back, the earliest time for the next move. */
  due: number | null;
  /** Whether a search that is under way cuts the playback short. */
  prefersLive?: boolean;
}

interface Progress {
  last: number;
  isOver: boolean;
  /** Whether a bot has been thinking for long enough to be worth watching. */
  isSearching: boolean;
}

const playingFrom = (ply: number): Cursor => ({ ply, due: performance.now() + MOVE_MS });

/** A place among a match's moves, which can play them back at a pace that a person can follow. */
export function useCursor(
  { last, isOver, isSearching }: Progress,
  startsPlaying: () => boolean,
  firstPly: number | null,
) {
  const [stored, setCursor] = useState<Cursor>(() =>
    startsPlaying() ? { ...playingFrom(0), prefersLive: true } : { ply: firstPly, due: null },
  );
  const restingAt = (ply: number): Cursor => ({
    ply: ply >= last ? null : Math.max(0, ply),
    due: null,
  });

  function settle({ ply, due, prefersLive }: Cursor): Cursor | null {
    if (ply === null) return null;
    if (ply >= last) return due === null || isOver ? restingAt(last) : null;
    if (prefersLive && isSearching) return { ...playingFrom(last), prefersLive };
    return due !== null && due <= performance.now()
      ? { ...playingFrom(ply + 1), prefersLive }
      : null;
  }

  // Settled while drawing, so that a move that is not early is shown in the frame that brings it.
  const cursor = settle(stored) ?? stored;
  if (cursor !== stored) setCursor(cursor);
  const ply = Math.min(cursor.ply ?? last, last);
  const isCatchingUp = cursor.due !== null && ply < last;

  useEffect(() => {
    if (!isCatchingUp) return;
    const timer = setTimeout(
      () => setCursor((old) => ({ ...old })),
      (cursor.due ?? 0) - performance.now() + 1,
    );
    return () => clearTimeout(timer);
  }, [cursor, isCatchingUp]);

  // One quick reply to a slow move is no reason to say that the viewer has left the present.
  const isTrailing = Boolean(cursor.prefersLive) && !isOver && last - ply === 1;

  return {
    ply,
    isReplaying: isCatchingUp && !isTrailing,
    isInPast: ply < last && !isTrailing,
    seek: (target: number) => setCursor(restingAt(target)),
    step: (by: number) => setCursor((old) => restingAt((old.ply ?? last) + by)),
    playBack: () => setCursor(playingFrom(ply < last ? ply : 0)),
  };
}
