import type { Signal } from "@preact/signals";
import { type GameUi, hasValue, lineNames, type Search } from "../games/ui";
import { Figures } from "../ui/Figures";
import { Toggle } from "../ui/fields";
import { capital, compact, number, tone, valueText } from "../ui/format";
import { Candidates } from "./Candidates";
import { hasBranches, Plan } from "./Plan";
import { TreeTop } from "./TreeTop";
import "./SearchPanel.css";

const LONGEST_LINE = 14;

interface Props {
  ui: GameUi;
  search: Search | null;
  /** The move that a finished search chose. */
  chosen?: string;
  /** Why there is no search to show. */
  absence: string;
  shown: Signal<boolean>;
  /** Hears the rank of the candidate that the viewer points at. */
  onFocus: (rank: number | null) => void;
}

function Verdict({ search, chosen }: { search: Search; chosen?: string }) {
  const { stats, seat, isLive } = search;
  const time =
    stats.elapsed_ms < 100
      ? `${Number(stats.elapsed_ms.toPrecision(2))} ms`
      : `${(stats.elapsed_ms / 1000).toFixed(1)} s`;
  const value = hasValue(stats) ? stats.value : null;
  return (
    <div class={`verdict ${stats.reward_bounds ? "even" : tone(value)}`}>
      <b class="value">{valueText(value, stats.reward_bounds)}</b>
      <p>
        <b>
          {capital(seat)} {isLive ? "is thinking" : `chose ${chosen}`}{" "}
          {isLive && <span class="pulse" />}
        </b>
        <span class="muted small">
          {capital(seat)}'s expected {stats.reward_bounds ? "reward" : "score"}
          {stats.exact && " · exact"}
          {stats.elapsed_ms > 0 && ` · ${time}`}
          {stats.reused > 0 && ` · ${compact(stats.reused)} reused`}
        </span>
      </p>
    </div>
  );
}

/** A lower level does not always play the move that its search likes best. */
function Lot({ ui, search: { stats, from } }: { ui: GameUi; search: Search }) {
  const favourite = stats.favourite && lineNames(ui, from.position, [stats.favourite]);
  return (
    <p class="muted small">
      This level drew its move by lot.{" "}
      {favourite ? `The search's favourite (★) was ${favourite}.` : "It fell on the favourite."}
    </p>
  );
}

function BestLine({ ui, search: { stats, from } }: { ui: GameUi; search: Search }) {
  const line = lineNames(ui, from.position, stats.pv.slice(0, LONGEST_LINE));
  // A game's own notation is made to be read in a row. Plain words are not.
  const separator = ui.notate ? " " : ", ";
  return (
    <div>
      <h3 class="eyebrow">Best line</h3>
      <p class="best-line">
        <b>{line[0]}</b>
        {line.slice(1).map((move) => separator + move)}
        {stats.pv.length > line.length && (
          <span class="muted"> and {stats.pv.length - line.length} more</span>
        )}
      </p>
    </div>
  );
}

function Details({ ui, search, chosen, onFocus }: Props & { search: Search }) {
  const { stats } = search;
  const rate = stats.elapsed_ms
    ? compact(Math.round((1000 * stats.simulations) / stats.elapsed_ms))
    : "–";
  return (
    <>
      <Verdict search={search} chosen={chosen} />
      {stats.by_lot && !search.isLive && <Lot ui={ui} search={search} />}
      {stats.simulations + stats.nodes + stats.depth > 0 && (
        <Figures
          of={{
            Simulations: compact(stats.simulations),
            "Per second": rate,
            Nodes: compact(stats.nodes),
            Depth: number(stats.depth),
          }}
        />
      )}
      <Candidates ui={ui} search={search} onFocus={onFocus} />
      {hasBranches(stats) ? (
        <Plan stats={stats} />
      ) : (
        stats.pv.length > 0 && <BestLine ui={ui} search={search} />
      )}
      {stats.tree && stats.tree.length > 0 && (
        <div>
          <h3 class="eyebrow">Top of the tree</h3>
          <TreeTop ui={ui} search={search} />
          <p class="muted key">Thicker: more visits. Green: good for the mover.</p>
        </div>
      )}
    </>
  );
}

/** What a bot thinks, or thought. */
export function SearchPanel(props: Props) {
  const { search, shown, absence } = props;
  const toggle = (on: boolean) => {
    shown.value = on;
  };
  return (
    <section class="search card stack" aria-label="Search">
      <div class="spread">
        <h2>The search</h2>
        <Toggle label="Show" on={shown.value} onChange={toggle} />
      </div>
      {search ? (
        <Details {...props} search={search} />
      ) : (
        <p class="empty">{shown.value ? absence : "Hidden, on the board too."}</p>
      )}
    </section>
  );
}
