import { useState } from "preact/hooks";
import { route, setQuery } from "../app/routes";
import { simplestFirst } from "../games/registry";
import { specFor } from "../lobby/strengths";
import type { ListHistory } from "../protocol/messages";
import { gameInfo, games } from "../protocol/session";
import { Field, Select } from "../ui/fields";
import { capital } from "../ui/format";

/** What the list shows, as the page's address keeps it. `before` lists the marks of the pages. */
const FIELDS = ["player", "game", "kind", "mine", "result", "from", "to", "before"] as const;
type Filter = Record<(typeof FIELDS)[number], string>;

const KINDS = {
  "": ["All played", {}],
  rated: ["Rated", { rated: true }],
  tournament: ["In tournaments", { in_tournament: true }],
  single: ["Outside tournaments", { in_tournament: false }],
  all: ["Also called off", { called_off: true }],
} as const;

/** The start of a day such as `2024-05-11` where the viewer lives, or of so many days later. */
function dayStart(day: string, later = 0): number | undefined {
  const date = new Date(`${day}T00:00`);
  return date.setDate(date.getDate() + later) / 1000 || undefined;
}

/** A result is `won`, `drawn` or `lost`, and may name a seat: `won:white`. */
function outcome(text: string): Pick<ListHistory, "result" | "seat"> {
  const [, result, seat] = text.match(/^(won|drawn|lost)(?::(.+))?$/) ?? [];
  return { result: result as ListHistory["result"], seat };
}

/** The filter as fields of a `history` request. */
export const conditions = ({ player, game, kind, mine, result, from, to }: Filter) => ({
  player: player ? specFor(player) : undefined,
  game: game || undefined,
  mine: Boolean(mine),
  called_off: false,
  since: dayStart(from),
  until: dayStart(to, 1),
  ...outcome(result),
  ...KINDS[kind as keyof typeof KINDS]?.[1],
});

function results({ game, player, mine, result }: Filter, ofPlayer: boolean): [string, string][] {
  const hasPlayer = ofPlayer || player || mine;
  const seats = gameInfo(game)?.seats ?? [];
  const offered: [string, string][] = [
    ["won", hasPlayer ? "Won" : "Has a winner"],
    ["drawn", "Drawn"],
    ["lost", hasPlayer ? "Lost" : "Has a loser"],
    ...seats.map((seat): [string, string] => [`won:${seat}`, `Won as ${capital(seat)}`]),
  ];
  return offered.filter(([value]) => hasPlayer || value !== "lost" || value === result);
}

export function useHistoryFilter() {
  const { query } = route.peek();
  const [filter, setFilter] = useState(
    () => Object.fromEntries(FIELDS.map((name) => [name, query.get(name) ?? ""])) as Filter,
  );
  function change(part: Partial<Filter>) {
    const changed = { before: "", ...part };
    setFilter((old) => ({ ...old, ...changed }));
    setQuery(changed);
  }
  return [filter, change] as const;
}

interface Props {
  filter: Filter;
  change: (part: Partial<Filter>) => void;
  inTournament: boolean;
  ofPlayer: boolean;
}

export function HistoryFilter({ filter, change, inTournament, ofPlayer }: Props) {
  const hosted = simplestFirst(games.value).map(({ game, title }) => [game, title] as const);
  const day = (label: string, name: "from" | "to") => (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          type="date"
          defaultValue={filter[name]}
          onChange={(event) => change({ [name]: event.currentTarget.value })}
        />
      )}
    </Field>
  );
  return (
    <div class="fields">
      {!ofPlayer && (
        <Field label="Player">
          {(id) => (
            <input
              id={id}
              type="text"
              maxLength={64}
              placeholder="Part of a name"
              defaultValue={filter.player}
              onInput={(event) => change({ player: event.currentTarget.value.trim() })}
            />
          )}
        </Field>
      )}
      <Select
        label="Result"
        value={filter.result}
        options={[["", "Any"], ...results(filter, ofPlayer)]}
        onChange={(result) => change({ result })}
      />
      {!inTournament && (
        <>
          <Select
            label="Game"
            value={filter.game}
            options={[["", "Any"], ...hosted]}
            onChange={(game) => change({ game, result: filter.result.replace(/:.*/, "") })}
          />
          <Select
            label="Matches"
            value={filter.kind}
            options={Object.entries(KINDS).map(([kind, [label]]) => [kind, label])}
            onChange={(kind) => change({ kind })}
          />
          {day("From", "from")}
          {day("To", "to")}
        </>
      )}
    </div>
  );
}
