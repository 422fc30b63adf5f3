// A run of the lab, as an address that can be shared.

import { addressOf, fail, readNames, readSetup, readWhole } from "../app/setupAddress";
import type { Setup, Stretch } from "../protocol/messages";
import { LARGEST_C, MOST_STRETCHES } from "./schedule";

export interface Run {
  setup: Setup;
  seed: number;
  /** In the place of UCT. */
  policy?: string;
  schedule: Stretch[];
  /** The number of phases done. */
  step: number;
}

const USUAL_SEED = 1;

export function labAddress({
  setup,
  seed = USUAL_SEED,
  policy,
  schedule,
  step,
}: Partial<Run> & { setup: Setup }) {
  const c = schedule?.map(({ first, c }) => `${first}:${c}`).join(",");
  return addressOf("lab", setup, { seed: String(seed), policy, c, step });
}

function readStretch(text: string): Stretch {
  const [, first = "0", c] = text.match(/^(?:(\d{1,9}):)?(\d*\.?\d+(?:e-\d+)?)$/) ?? [];
  if (!c) fail("c", "like 1.4, or 0:1.4,50:0.3");
  if (Number(c) > LARGEST_C) fail("c", `a number from 0 to ${LARGEST_C}`);
  return { first: Number(first), c: Number(c) };
}

function readSchedule(text: string | null): Stretch[] {
  const stretches = readNames("c", text, MOST_STRETCHES) ?? [];
  return stretches.map(readStretch).sort((a, b) => a.first - b.first);
}

/** Throws an error that names the field, if one cannot be read. An empty field is left out. */
export function readRun(query: URLSearchParams, usualGame: string): Run {
  return {
    setup: readSetup(query, usualGame),
    seed: readWhole("seed", query.get("seed") || String(USUAL_SEED)),
    policy: readNames("policy", query.get("policy"), 1)?.[0],
    schedule: readSchedule(query.get("c")),
    step: readWhole("step", query.get("step") || "0"),
  };
}
