import { PlayerLink } from "../players/PlayerLink";
import type { Standing } from "../protocol/messages";
import { number, percent, plural } from "../ui/format";
import { type Entry, Ranking } from "./Ranking";

const COLUMNS = ["Bot", "Elo", "Won", "Drawn", "Lost", "Score"];
const signed = new Intl.NumberFormat("en", { signDisplay: "exceptZero", maximumFractionDigits: 0 });

function entry({ name, wins, draws, losses, elo, error, forfeits }: Standing): Entry {
  const games = wins + draws + losses;
  const score = games ? percent((wins + draws / 2) / games) : "–";
  const faults = Object.entries(forfeits ?? {}).map(([why, count]) => `${why} ${number(count)}`);
  return {
    name: (
      <>
        <PlayerLink who={`@${name}`}>{name}</PlayerLink>
        {faults.length > 0 && <small class="forfeits">Forfeits: {faults.join(", ")}</small>}
      </>
    ),
    value: elo,
    margin: error,
    merit: elo,
    details: [...[wins, draws, losses].map(number), score],
  };
}

export function StandingsTable({ label, standings }: { label: string; standings: Standing[] }) {
  // Each game is in two rows.
  const repeats = standings.reduce((sum, row) => sum + (row.repeats ?? 0), 0) / 2;
  return (
    <>
      <Ranking
        label={label}
        columns={COLUMNS}
        entries={standings.map(entry)}
        middle={0}
        format={(elo) => signed.format(elo).replace("-", "−")}
      />
      {repeats > 0 && (
        <p class="muted small">The Elo leaves out {plural(repeats, "repeated game")}.</p>
      )}
    </>
  );
}
