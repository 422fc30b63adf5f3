// An analysis board, with all its variations and the move that it shows, as an address.

import { addressOf, fail, joinList, readSetup, readWhole, splitList } from "../app/setupAddress";
import type { Setup } from "../protocol/messages";
import { lineOf, type Place, shared } from "./variations";

const MOST_LINES = 200;

/** A variation is written as the moves that it shares with the main line, and then its own. */
export function analysisAddress(setup: Setup, place: Place): string {
  const [main = [], ...others] = place.lines;
  const or = others.map(
    (line) => `${shared(line, main)}:${joinList(line.slice(shared(line, main)))}`,
  );
  const ply = place.ply < lineOf(place).length && String(place.ply);
  return addressOf("analysis", { ...setup, moves: main }, { or, line: place.line, ply });
}

/** Throws an error that names the field, if one cannot be read. */
export function readAnalysis(query: URLSearchParams, usualGame: string): [Setup, Place] {
  const { moves: main = [], ...setup } = readSetup(query, usualGame);
  const lines = [main];
  for (const text of query.getAll("or").slice(0, MOST_LINES)) {
    const [, kept, own = ""] = text.match(/^(\d+):(.+)$/) ?? fail("or", "like 2:e4,e5");
    lines.push([...main.slice(0, Number(kept)), ...(splitList(own) ?? [])]);
  }
  const line = Math.min(readWhole("line", query.get("line") || "0"), lines.length - 1);
  const last = lines[line]?.length ?? 0;
  const ply = Math.min(readWhole("ply", query.get("ply") || String(last)), last);
  return [setup, { lines, line, ply }];
}
