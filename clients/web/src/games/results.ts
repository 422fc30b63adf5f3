import type { Result } from "../protocol/messages";
import { capital, number, rewardText } from "../ui/format";
import type { GameUi } from "./ui";

const REASONS = {
  resignation: "by resignation",
  timeout: "on time",
  adjudication: "by adjudication",
  agreement: "by agreement",
  abandoned: "as the other player left",
  inactivity: "as the other player stopped moving",
  crash: "as the other bot crashed",
  "illegal move": "as the other bot chose an illegal move",
};

const ENDINGS = { unfinished: "Left unfinished", "double forfeit": "Both sides forfeited" };

/** A reason is any text, so it must not find what an object inherits. */
const lookUp = (table: Record<string, string>, reason: string) =>
  Object.hasOwn(table, reason) ? table[reason] : undefined;

/** The seat that scored more than every other. */
export function winner({ scores }: Result): string | null {
  const [first, second] = Object.entries(scores).sort((a, b) => b[1] - a[1]);
  return first && second && first[1] > second[1] ? first[0] : null;
}

/** Who won and why, in a sentence without its full stop. */
export function describeResult(ui: GameUi, result: Result, nameOf = capital): string {
  const { reason, detail } = result;
  const scores = Object.values(result.scores);
  const ending = lookUp({ ...ENDINGS, ...ui.endings }, reason);
  if (ending) return ending;
  if (reason === "depth limit")
    return `Cut off at the depth limit, and scored ${scores.map(number).join(" to ")}`;
  if (scores.length === 0)
    return `Called off: ${reason}${detail ? ` (${detail.replace(/\.$/, "")})` : ""}`;
  if (typeof result.reward === "number")
    return `${capital(reason)}, with a reward of ${rewardText(result.reward)}`;
  if (scores.length === 1) return `${capital(reason)}, scoring ${number(scores[0] ?? 0)}`;
  const seat = winner(result);
  const how = lookUp({ ...REASONS, ...ui.reasons }, reason) ?? (reason && `(${reason})`);
  return `${seat ? `${nameOf(seat)} wins` : "Draw"} ${how}`.trim();
}

export const scoreText = (score: number) => (score === 0.5 ? "½" : number(score));
