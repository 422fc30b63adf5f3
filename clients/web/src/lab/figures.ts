// Numbers, written so that a reader can check them by hand.

import type { LabNode, Result } from "../protocol/messages";
import { type RewardBounds, rewardOf } from "../ui/format";

const USUAL_DECIMALS = 3;
const MOST_DECIMALS = 7;

const precise = new Intl.NumberFormat("en", { maximumFractionDigits: 4 });

/** A score, or a sum of scores. */
export const figure = (value: number) => precise.format(value);

const share = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });

export const oddsOf = ({ probability }: LabNode) => share.format(probability ?? 0);

/** Two terms and their sum, with as many decimals as it takes for the rounded terms to add up. */
export function addition(a: number, b: number): [a: string, b: string, sum: string] {
  for (let decimals = USUAL_DECIMALS; ; decimals++) {
    const [first, second] = [a.toFixed(decimals), b.toFixed(decimals)];
    const sum = (Number(first) + Number(second)).toFixed(decimals);
    if (sum === (a + b).toFixed(decimals) || decimals === MOST_DECIMALS)
      return [first, second, sum];
  }
}

export { type RewardBounds, rewardOf };

export const isScaled = ([worst, best]: RewardBounds) => worst !== 0 || best !== 1;

/** A result in the game's own units. */
export function inRewards(result: Result, bounds: RewardBounds): Result {
  const rewards = Object.entries(result.scores).map(([seat, score]) => [
    seat,
    rewardOf(score, bounds),
  ]);
  return { ...result, scores: Object.fromEntries(rewards) };
}

export const describeScale = ([worst, best]: RewardBounds) =>
  `Rewards from ${figure(worst)} to ${figure(best)} are scaled to scores from 0 to 1`;

/** What a node's mean is called. */
export const meanName = ({ bounds, units }: { bounds: RewardBounds; units?: RewardBounds }) =>
  units ? "mean reward" : isScaled(bounds) ? "mean score" : "win rate";
