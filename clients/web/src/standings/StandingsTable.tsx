import { PlayerLink } from "../players/PlayerLink";
import type { Standing } from "../protocol/messages";
import { number, percent, plural } from "../ui/format";
import { type Entry, Ranking } from "./Ranking";

const COLUMNS = ["Elo", "Won", "Drawn", "Lost"];
const signed = new Intl.NumberFormat("en", { signDisplay: "exceptZero", maximumFractionDigits: 0 });

export const pointsOf = ({ points, wins, draws }: Standing) => points ?? wins + draws / 2;

function entry(row: Standing, byPoints: boolean): Entry {
  const { name, wins, draws, losses, elo, error, forfeits, withdrawn } = row;
  const games = wins + draws + losses;
  const score = games ? percent((wins + draws / 2) / games) : "–";
  const faults = Object.entries(forfeits ?? {}).map(([why, count]) => `${why} ${number(count)}`);
  return {
    name: (
      <>
        <PlayerLink who={`@${name}`}>{name}</PlayerLink>{" "}
        {withdrawn && <span class="tag">withdrawn</span>}
        {faults.length > 0 && <small class="forfeits">Forfeits: {faults.join(", ")}</small>}
      </>
    ),
    value: elo,
    margin: error,
    merit: byPoints ? `${row.points} ${elo}` : elo,
    details: [...[wins, draws, losses].map(number), byPoints ? number(pointsOf(row)) : score],
  };
}

interface Props {
  label: string;
  standings: Standing[];
  /** Even though they have points. */
  byElo?: boolean;
}

export function StandingsTable({ label, standings, byElo }: Props) {
  const byPoints = !byElo && standings[0]?.points != null;
  // Each game is in two rows.
  const repeats = standings.reduce((sum, row) => sum + (row.repeats ?? 0), 0) / 2;
  return (
    <>
      <Ranking
        label={label}
        columns={byPoints ? ["Entrant", ...COLUMNS, "Points"] : ["Bot", ...COLUMNS, "Score"]}
        entries={standings.map((row) => entry(row, byPoints))}
        middle={0}
        format={(elo) => signed.format(elo).replace("-", "−")}
      />
      {repeats > 0 && (
        <p class="muted small">The Elo leaves out {plural(repeats, "repeated game")}.</p>
      )}
    </>
  );
}
