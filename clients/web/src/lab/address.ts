// A run of the lab, as an address that can be shared.

import type { Setup, Stretch } from "../protocol/messages";
import { number } from "../ui/format";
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
// The protocol's limits, so that a bad link is explained in its own terms.
const LONGEST_NAME = 64;
const MOST_MOVES = 2000;
const MOST_SEATS = 16;

/** Commas separate a list's items, so one within an item is escaped as in an address. */
const joinList = (items?: string[] | null) =>
  items?.map((item) => item.replace(/[%,]/g, encodeURIComponent)).join(",");

const splitList = (text: string | null) =>
  text
    ?.split(",")
    .filter(Boolean)
    .map((item) => item.replace(/%25|%2C/g, decodeURIComponent));

export function labAddress({
  setup,
  seed = USUAL_SEED,
  policy,
  schedule,
  step,
}: Partial<Run> & { setup: Setup }) {
  const fields = {
    game: setup.game,
    position: setup.position,
    options: Object.keys(setup.options ?? {}).length > 0 && JSON.stringify(setup.options),
    seats: joinList(setup.seats),
    moves: joinList(setup.moves),
    seed: String(seed),
    policy,
    c: schedule?.map(({ first, c }) => `${first}:${c}`).join(","),
    step,
  };
  const given = Object.entries(fields).flatMap(([name, value]) =>
    value ? [[name, String(value)]] : [],
  );
  return `#/lab?${new URLSearchParams(given).toString().replace(/%2C|%3A|%2F/g, decodeURIComponent)}`;
}

function fail(field: string, wanted: string): never {
  throw new Error(`In this address, "${field}" should be ${wanted}.`);
}

function readWhole(field: string, text: string): number {
  return /^\d{1,15}$/.test(text) ? Number(text) : fail(field, "a whole number");
}

function readNames(field: string, text: string | null, most: number): string[] | undefined {
  const names = splitList(text);
  if (names && names.length > most) fail(field, `a list of at most ${number(most)}`);
  if (names?.some((name) => name.length > LONGEST_NAME))
    fail(field, `a list of names with at most ${LONGEST_NAME} characters each`);
  return names?.length ? names : undefined;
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

function readOptions(text: string): Setup["options"] {
  try {
    const options = JSON.parse(text);
    if (typeof options === "object" && !Array.isArray(options)) return options;
  } catch {}
  return fail("options", 'a JSON object, such as {"size": 5}');
}

/** Throws an error that names the field, if one cannot be read. An empty field is left out. */
export function readRun(query: URLSearchParams, usualGame: string): Run {
  const game = query.get("game") || usualGame;
  if (game.length > LONGEST_NAME) fail("game", "the id of a game");
  return {
    setup: {
      game,
      position: query.get("position") || null,
      options: readOptions(query.get("options") || "null"),
      seats: readNames("seats", query.get("seats"), MOST_SEATS),
      moves: readNames("moves", query.get("moves"), MOST_MOVES),
    },
    seed: readWhole("seed", query.get("seed") || String(USUAL_SEED)),
    policy: readNames("policy", query.get("policy"), 1)?.[0],
    schedule: readSchedule(query.get("c")),
    step: readWhole("step", query.get("step") || "0"),
  };
}
