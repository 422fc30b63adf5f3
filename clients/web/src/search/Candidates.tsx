import { useState } from "preact/hooks";
import { type GameUi, lineNames, type Search, winRate } from "../games/ui";
import type { Candidate } from "../protocol/messages";
import { compact, percent, tone, valueText } from "../ui/format";
import "./Candidates.css";

const FIRST_ROWS = 6;
const FAVOURITE = "The search's favourite";

interface Props {
  ui: GameUi;
  search: Search;
  onFocus: (rank: number | null) => void;
}

function WinRate({ candidate, bounds }: { candidate: Candidate; bounds: unknown }) {
  const [value, proven] = [winRate(candidate), candidate.proven];
  if (bounds) return valueText(value, bounds);
  if (proven)
    return (
      <span class={`rate proven ${tone(value)}`} title="Proven">
        {proven}
      </span>
    );
  if (value === null) return "–";
  return <span class={`rate ${tone(value)}`}>{(100 * value).toFixed(1)}%</span>;
}

export function Candidates({ ui, search, onFocus }: Props) {
  const [showsAll, setShowsAll] = useState(false);
  const { candidates, favourite, reward_bounds: bounds } = search.stats;
  const most = Math.max(1, ...candidates.map(({ visits }) => visits));
  if (!candidates.length) return null;
  return (
    <div class="candidates">
      <table aria-label="Candidates">
        <thead>
          <tr>
            <th>Move</th>
            <th>Visits</th>
            <th title="The mean score of its playouts, for the seat to move">
              {bounds ? "Reward" : "Win rate"}
            </th>
            <th title="The share of attention that it got before any visit">Prior</th>
            <th title="The exploration term, which selection adds to the win rate">Explore</th>
          </tr>
        </thead>
        <tbody onPointerLeave={() => onFocus(null)}>
          {candidates.map((candidate, rank) => {
            const { move, visits, prior, exploration } = candidate;
            const isNotable = move === search.played || move === favourite;
            if (rank >= FIRST_ROWS && !showsAll && !isNotable) return null;
            return (
              <tr key={rank} onPointerEnter={() => onFocus(rank)}>
                <th scope="row">
                  <button type="button" onFocus={() => onFocus(rank)} onBlur={() => onFocus(null)}>
                    {lineNames(ui, search.from.position, [move])}
                  </button>
                  {move === favourite && (
                    <span class="favourite" role="img" aria-label={FAVOURITE} title={FAVOURITE}>
                      ★
                    </span>
                  )}
                </th>
                <td class="visits" style={{ "--share": percent(visits / most) }}>
                  {compact(visits)}
                </td>
                <td>
                  <WinRate candidate={candidate} bounds={bounds} />
                </td>
                <td class="muted">{typeof prior === "number" ? percent(prior) : "–"}</td>
                <td class="muted">{exploration?.toFixed(3) ?? "–"}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {candidates.length > FIRST_ROWS && (
        <button
          type="button"
          class="more"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? "Show fewer" : `Show all ${candidates.length}`}
        </button>
      )}
    </div>
  );
}
