import type { Result } from "../protocol/messages";
import { capital, number } from "../ui/format";

const REASONS = new Map([
  ["reached ten", "by reaching exactly 10"],
  ["overshot", "as the other went past 10"],
  ["checkmate", "by checkmate"],
  ["resignation", "by resignation"],
  ["timeout", "on time"],
  ["stalemate", "by stalemate"],
  ["repetition", "by the third repetition"],
  ["fifty moves", "by the fifty-move rule"],
  ["insufficient material", "by insufficient material"],
  ["adjudication", "by adjudication"],
  ["agreement", "by agreement"],
  ["timeout against insufficient material", "on time, against a side that cannot mate"],
  ["abandoned", "as the other player left"],
  ["inactivity", "as the other player stopped moving"],
  ["crash", "as the other bot crashed"],
  ["illegal move", "as the other bot chose an illegal move"],
]);

const STORIES = new Map([
  ["unfinished", "Left unfinished"],
  ["escaped", "The runner escaped"],
  ["caught", "The runner was caught"],
  ["survived", "The runner survived, but time ran out before the exit"],
]);

/** The seat that scored more than every other. */
export function winner({ scores }: Result): string | null {
  const [first, second] = Object.entries(scores).sort((a, b) => b[1] - a[1]);
  return first && second && first[1] > second[1] ? first[0] : null;
}

/** Who won and why, in a sentence without its full stop. */
export function describeResult(result: Result): string {
  const { reason, detail } = result;
  const scores = Object.values(result.scores);
  const story = STORIES.get(reason);
  if (story) return story;
  if (reason === "depth limit")
    return `Cut off at the depth limit, and scored ${scores.map(number).join(" to ")}`;
  if (scores.length === 0) return `Called off: ${reason}${detail ? ` (${detail})` : ""}`;
  if (scores.length === 1) return `${capital(reason)}, scoring ${number(scores[0] ?? 0)}`;
  const seat = winner(result);
  return `${seat ? `${capital(seat)} wins` : "Draw"} ${REASONS.get(reason) ?? `(${reason})`}`;
}

export const scoreText = (score: number) => (score === 0.5 ? "½" : number(score));
