// How a review's judgements are named and drawn. No I/O.

import type { Scene, Search } from "../games/ui";
import type { ReviewedMove, Stats } from "../protocol/messages";

export const MARKS = { "?!": "inaccuracy", "?": "mistake", "??": "blunder" };

export const markName = ({ mark }: ReviewedMove) => mark && MARKS[mark];

export const aMark = (move: ReviewedMove) => `${move.mark === "?!" ? "an" : "a"} ${markName(move)}`;

/** The better move as a search with one candidate, which every board can draw. */
export function betterMove({ best, value, seat, line }: ReviewedMove, from: Scene): Search {
  const stats = { value, pv: line, candidates: [{ move: best, visits: 1, value }] } as Stats;
  return { stats, seat, from, isLive: false };
}

/** At the start and after each move: the first seat's chances, or among more, the mover's. */
export function expectedScores(moves: Map<number, ReviewedMove>, seats: string[]): number[] {
  const shown = ({ seat }: ReviewedMove, value: number) =>
    seats.length === 2 && seat === seats[1] ? 1 - value : value;
  const scores: number[] = [];
  for (const move of moves.values()) {
    // Chance's moves are not judged: the next position shows what they brought.
    while (scores.length <= move.ply) scores.push(shown(move, move.value));
    scores.push(shown(move, move.value - move.loss));
  }
  return scores;
}
