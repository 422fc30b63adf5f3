import { useLayoutEffect, useState } from "preact/hooks";
import { isDisconnection } from "../protocol/connection";
import type { ReviewedMove, Snapshot } from "../protocol/messages";
import { online, readOnly, server } from "../protocol/session";

interface Known {
  /** By ply. */
  moves: Map<number, ReviewedMove>;
  /** While it is under way, the share that is done. */
  progress?: number;
  /** Once it is whole. */
  accuracy?: Record<string, number>;
  problem?: string;
}

const byPly = (moves: ReviewedMove[]) => new Map(moves.map((move) => [move.ply, move]));

/** A finished match's review: a stored one at once, and otherwise after `start`. */
export function useReview({ match, outcome, moves }: Snapshot) {
  const [known, setKnown] = useState<Known>({ moves: new Map() });
  const [starts, setStarts] = useState(0);
  const isPossible = outcome !== null && moves.length > 0 && !readOnly.value;
  const connected = online.value;

  useLayoutEffect(() => {
    if (!isPossible || !connected || known.accuracy) return;
    server.request({ type: "review", match, start: starts > 0 }).then(
      (whole) => whole.type !== "ok" && setKnown({ ...whole, moves: byPly(whole.moves) }),
      (error) => isDisconnection(error) || setKnown({ moves: new Map(), problem: error.message }),
    );
    return server.listen((frame) => {
      if (frame.type !== "reviewing" || frame.match !== match) return;
      const progress = frame.done / frame.total;
      setKnown(({ moves }) => ({ moves: byPly([...moves.values(), ...frame.moves]), progress }));
    });
  }, [isPossible, connected, starts]);

  function start() {
    setKnown({ moves: new Map(), progress: 0 });
    setStarts(starts + 1);
  }

  return {
    ...known,
    isPossible,
    hasBegun: known.progress !== undefined || !!known.accuracy,
    start,
  };
}

export type Review = ReturnType<typeof useReview>;
