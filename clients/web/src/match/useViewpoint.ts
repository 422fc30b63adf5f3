import { useMemo } from "preact/hooks";
import { matchAddress, route, useAddress } from "../app/routes";
import { gameUi } from "../games/registry";
import type { Scene, Search } from "../games/ui";
import type { Setup, Snapshot, Thinking } from "../protocol/messages";
import { useAnswer } from "../protocol/useAnswer";
import { type MatchRecord, searchBehind } from "./record";
import { takeFirstView } from "./staged";
import { useCursor } from "./useCursor";

const WORTH_WATCHING_MS = 150;

export function setupAt(now: Snapshot, ply: number): Setup {
  const { game, start, options, seats, moves } = now;
  return { game, position: start, options, seats: Object.keys(seats), moves: moves.slice(0, ply) };
}

/** The position after so many moves, which is worked out if no event told it. */
function useScene(now: Snapshot, ply: number, known?: Scene): Scene | "awaited" | "unknown" {
  const position = known ? null : gameUi(now.game).after?.(now.start, now.moves.slice(0, ply));
  const asked = useAnswer(known || position ? null : { type: "inspect", ...setupAt(now, ply) });
  const move = now.moves[ply - 1];
  if (known) return known;
  if (position) return { position, move };
  if (asked.pending) return "awaited";
  return asked.answer ? { ...asked.answer, move } : "unknown";
}

/** The point of a match that the viewer looks at: its latest, until they step back. */
export function useViewpoint(record: MatchRecord, thinking: Thinking | null) {
  const { now, moments } = record;
  const last = now.moves.length;
  const isOver = now.outcome !== null;
  const isSearching =
    !isOver && thinking?.ply === last && thinking.stats.elapsed_ms > WORTH_WATCHING_MS;
  const linked = route.peek().query.get("ply")?.match(/^\d+$/);
  const cursor = useCursor(
    { last, isOver, isSearching },
    () => takeFirstView(now.match),
    linked ? Number(linked[0]) : null,
  );
  const { ply } = cursor;
  useAddress(
    matchAddress(now.match) + (cursor.isInPast && !cursor.isReplaying ? `?ply=${ply}` : ""),
  );
  const isLatest = ply === last;

  const known = moments[ply];
  const scene = useScene(now, ply, known);

  const live = isLatest && thinking?.ply === last && !isOver ? thinking : null;
  const searchedPly = moments.findLastIndex((moment, index) => index <= ply && moment?.stats);
  const search = useMemo<Search | null>(
    () =>
      live && known
        ? { stats: live.stats, seat: live.seat, from: known, isLive: true }
        : searchBehind(record, searchedPly),
    [live, known, record, searchedPly],
  );

  return {
    ...cursor,
    last,
    isLatest,
    /** Where it is `missing`, the latest position stands in, and must not pass for this one. */
    scene: typeof scene === "string" ? now : scene,
    missing: typeof scene === "string" ? scene : null,
    clocks: known?.clocks,
    /** The search under way, or else the latest one up to this point. */
    search,
    /** The move that `search` chose, counted from 1. */
    searchedPly: live ? last + 1 : searchedPly,
  };
}

export type Viewpoint = ReturnType<typeof useViewpoint>;
