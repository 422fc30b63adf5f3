import type { Standing } from "../protocol/messages";
import { pointsOf } from "./StandingsTable";

const COLUMNS = ["rank", "name", "points", "wins", "draws", "losses", "elo", "error", "forfeits"];

/** Text that begins with no letter could pass for a formula, a number or a date. */
const cell = (value: string | number) =>
  typeof value === "number" ? value : `"${value.replace(/^\P{L}/u, "'$&").replaceAll('"', '""')}"`;

/** As `--csv` writes it. Without the byte order mark, Excel would not take it for UTF-8. */
export function standingsCsv(standings: Standing[]): string {
  const rows = standings.map((row, index) => {
    const { name, wins, draws, losses, elo, error, forfeits } = row;
    const faults = Object.entries(forfeits ?? {}).map(([why, count]) => `${why}: ${count}`);
    return [index + 1, name, pointsOf(row), wins, draws, losses, elo, error, faults.join("; ")];
  });
  return `\ufeff${[COLUMNS, ...rows].map((row) => `${row.map(cell).join()}\r\n`).join("")}`;
}
