// A match's moves as they are numbered and scored on the page. No I/O.

import { gameUi } from "../games/registry";
import { hasValue } from "../games/ui";
import { capital } from "../ui/format";
import type { MatchRecord } from "./record";

interface Row {
  number: number;
  /** In each column, the index of a move. */
  cells: (number | undefined)[];
}

/** A column for each of two seats, and a new row whenever the next column is not further right. */
export function rowsOf({ now, moments }: MatchRecord): Row[] {
  const seats = Object.keys(now.seats);
  const before = gameUi(now.game).pliesBefore?.(now.start) ?? 0;
  const rows: Row[] = [];
  now.moves.forEach((_, index) => {
    const seat = moments[index + 1]?.seat;
    const place = seat ? Math.max(0, seats.indexOf(seat)) : (before + index) % 2;
    const column = seats.length === 2 ? place : 0;
    let row = rows.at(-1);
    if (!row || row.cells.length > column) {
      row = { number: Math.floor(before / 2) + rows.length + 1, cells: [] };
      rows.push(row);
    }
    row.cells[column] = index;
  });
  return rows;
}

/** Such as "move 3 of 20", by the numbers of the move list. */
export function describePlace(record: MatchRecord, ply: number): string {
  const rows = rowsOf(record);
  const row = rows.find(({ cells }) => cells.includes(ply - 1));
  return row ? `move ${row.number} of ${rows.at(-1)?.number}` : "the start";
}

/** The estimate that came with a move. With two seats, it is always the first seat's chances. */
export function estimateAt({ now, moments }: MatchRecord, ply: number): number | null {
  const { seat, stats } = moments[ply] ?? {};
  if (!stats || !hasValue(stats)) return null;
  const seats = Object.keys(now.seats);
  return seats.length === 2 && seat === seats[1] ? 1 - stats.value : stats.value;
}

/** A lone seat's own units, if it has any. */
export const unitsOf = ({ moments }: MatchRecord) =>
  moments.find((moment) => moment?.stats?.reward_bounds)?.stats?.reward_bounds;

/** Whose chances `estimateAt` gives. */
export function estimatesTitle(record: MatchRecord): string {
  const [first = "", ...others] = Object.keys(record.now.seats);
  if (unitsOf(record)) return `${capital(first)}'s expected reward`;
  return others.length > 1 ? "Each mover's chances" : `${capital(first)}'s chances`;
}
