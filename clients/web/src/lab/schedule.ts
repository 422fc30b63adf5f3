// The exploration constant through a run.

import type { Stretch } from "../protocol/messages";

const USUAL_C = 1.4;
export const LARGEST_C = 100;
export const MOST_STRETCHES = 500;

/** The constant of a simulation, counted from 0. */
export const constantAt = (schedule: Stretch[], simulation: number, usual = USUAL_C) =>
  schedule.findLast(({ first }) => first <= simulation)?.c ?? usual;

/** The same schedule until `first`, and `c` from then on. */
export function withConstant(
  schedule: Stretch[],
  first: number,
  c: number,
  usual = USUAL_C,
): Stretch[] {
  const before = schedule.filter((stretch) => stretch.first < first);
  return constantAt(before, first, usual) === c ? before : [...before, { first, c }];
}
