// A run of the lab, as an address that can be shared.

import type { Setup, Stretch } from "../protocol/messages";

export interface Run {
  setup: Setup;
  seed: number;
  schedule: Stretch[];
  /** The number of phases done. */
  step: number;
}

const USUAL_SEED = 1;

export function labAddress({
  setup,
  seed = USUAL_SEED,
  schedule,
  step,
}: Partial<Run> & { setup: Setup }) {
  const fields = {
    game: setup.game,
    position: setup.position,
    options: Object.keys(setup.options ?? {}).length > 0 && JSON.stringify(setup.options),
    seats: setup.seats?.join(","),
    moves: setup.moves?.join(","),
    seed: String(seed),
    c: schedule?.map(({ first, c }) => `${first}:${c}`).join(","),
    step,
  };
  const given = Object.entries(fields).flatMap(([name, value]) =>
    value ? [[name, String(value)]] : [],
  );
  return `#/lab?${new URLSearchParams(given).toString().replace(/%2C|%3A|%2F/g, decodeURIComponent)}`;
}

/** Throws an error that names the field, if one cannot be read. */
export function readRun(query: URLSearchParams): Run {
  const fail = (name: string, wanted: string): never => {
    throw new Error(`In this address, "${name}" should be ${wanted}.`);
  };
  const list = (name: string) => query.get(name)?.split(",").filter(Boolean);

  function whole(name: string, usual: number): number {
    const text = query.get(name) ?? String(usual);
    return /^\d{1,15}$/.test(text) ? Number(text) : fail(name, "a whole number");
  }

  function stretch(text: string): Stretch {
    const [, first = "0", c] = text.match(/^(?:(\d+):)?(\d+(?:\.\d+)?)$/) ?? [];
    return c ? { first: Number(first), c: Number(c) } : fail("c", "like 1.4, or 0:1.4,50:0.3");
  }

  function options(): Setup["options"] {
    try {
      return JSON.parse(query.get("options") ?? "null");
    } catch {
      return fail("options", "JSON");
    }
  }

  return {
    setup: {
      game: query.get("game") ?? "ten",
      position: query.get("position"),
      options: options(),
      seats: list("seats"),
      moves: list("moves"),
    },
    seed: whole("seed", USUAL_SEED),
    schedule: (list("c") ?? []).map(stretch).sort((a, b) => a.first - b.first),
    step: whole("step", 0),
  };
}
