const plain = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const relative = new Intl.RelativeTimeFormat("en", { style: "narrow" });

export const number = (value: number) => plain.format(value);
export const compact = (value: number) => (value < 10_000 ? number(value) : short.format(value));
export const percent = (share: number | null) =>
  share === null ? "–" : `${Math.round(100 * share)}%`;
/** The game's rewards that the search counts as the scores 0 and 1. */
export type RewardBounds = [worst: number, best: number];

export const rewardOf = (score: number, [worst, best]: RewardBounds) =>
  worst + score * (best - worst);

const rewards = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

export const rewardText = (reward: number) =>
  Math.abs(reward) < 1000
    ? rewards.format(Number(reward.toFixed(9)) + 0)
    : number(Math.round(reward));

/** A win rate, or where a lone seat has units of its own, its reward. */
export const valueText = (score: number | null, bounds?: unknown) =>
  bounds && score !== null ? rewardText(rewardOf(score, bounds as RewardBounds)) : percent(score);

export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
export const plural = (count: number, noun: string) =>
  `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const clamp = (value: number, low: number, high: number) =>
  Math.max(low, Math.min(high, value));

/** A win rate's colour, as a CSS class. */
export type Tone = "high" | "even" | "low" | "unvisited";
export const tone = (rate: number | null): Tone =>
  rate === null ? "unvisited" : rate >= 0.6 ? "high" : rate <= 0.4 ? "low" : "even";

/** `1:05`, with hours when there are some, and tenths in the last 10 seconds. */
export function clockTime(ms: number): string {
  const left = Math.max(0, ms);
  const seconds = Math.floor(left / 1000);
  const pad = (part: number) => String(part % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${pad(minutes)}`;
  return `${head}:${pad(seconds)}${left < 10_000 ? `.${Math.floor(left / 100) % 10}` : ""}`;
}

export const timeControl = ({ initial, increment }: { initial: number; increment?: number }) =>
  `${initial < 60 ? `${number(initial)}s` : number(initial / 60)}+${number(increment ?? 0)}`;

export function ago(unixTime: number): string {
  const minutes = Math.round((Date.now() / 1000 - unixTime) / 60);
  if (minutes < 1) return "just now";
  if (minutes < 60) return relative.format(-minutes, "minute");
  if (minutes < 48 * 60) return relative.format(-Math.round(minutes / 60), "hour");
  return new Date(1000 * unixTime).toLocaleDateString();
}

/** Class names, without those whose condition fails. */
export const classes = (...names: unknown[]) => names.filter(Boolean).join(" ");
