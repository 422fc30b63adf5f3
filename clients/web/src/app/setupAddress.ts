// A position outside any match, as fields of an address.

import type { Setup } from "../protocol/messages";
import { number } from "../ui/format";

// The protocol's limits, so that a bad link is explained in its own terms.
const LONGEST_NAME = 64;
const MOST_MOVES = 2000;
const MOST_SEATS = 16;

/** Commas separate a list's items, so one within an item is escaped as in an address. */
export const joinList = (items?: string[] | null) =>
  items?.map((item) => item.replace(/[%,]/g, encodeURIComponent)).join(",");

export const splitList = (text: string | null) =>
  text
    ?.split(",")
    .filter(Boolean)
    .map((item) => item.replace(/%25|%2C/g, decodeURIComponent));

/** Empty fields are left out. */
export function addressOf(page: string, setup: Setup, more: Record<string, unknown> = {}): string {
  const fields = {
    game: setup.game,
    position: setup.position,
    options: Object.keys(setup.options ?? {}).length > 0 && JSON.stringify(setup.options),
    seats: joinList(setup.seats),
    moves: joinList(setup.moves),
    ...more,
  };
  const given = Object.entries(fields).flatMap(([name, values]) =>
    [values].flat().flatMap((value) => (value ? [[name, String(value)]] : [])),
  );
  const query = new URLSearchParams(given).toString().replace(/%2C|%3A|%2F/g, decodeURIComponent);
  return `#/${page}?${query}`;
}

export function fail(field: string, wanted: string): never {
  throw new Error(`In this address, "${field}" should be ${wanted}.`);
}

export function readWhole(field: string, text: string): number {
  return /^\d{1,15}$/.test(text) ? Number(text) : fail(field, "a whole number");
}

export function readNames(field: string, text: string | null, most: number): string[] | undefined {
  const names = splitList(text);
  if (names && names.length > most) fail(field, `a list of at most ${number(most)}`);
  if (names?.some((name) => name.length > LONGEST_NAME))
    fail(field, `a list of names with at most ${LONGEST_NAME} characters each`);
  return names?.length ? names : undefined;
}

function readOptions(text: string): Setup["options"] {
  try {
    const options = JSON.parse(text);
    if (typeof options === "object" && !Array.isArray(options)) return options;
  } catch {}
  return fail("options", 'a JSON object, such as {"size": 5}');
}

/** Throws an error that names the field, if one cannot be read. An empty field is left out. */
export function readSetup(query: URLSearchParams, usualGame: string): Setup {
  const game = query.get("game") || usualGame;
  if (game.length > LONGEST_NAME) fail("game", "the id of a game");
  return {
    game,
    position: query.get("position") || null,
    options: readOptions(query.get("options") || "null"),
    seats: readNames("seats", query.get("seats"), MOST_SEATS),
    moves: readNames("moves", query.get("moves"), MOST_MOVES),
  };
}
