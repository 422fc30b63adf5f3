// The board of a game that is written once: click a cell, a column, or two cells in turn.

import { useState } from "preact/hooks";
import { classes, tone, valueText } from "../../ui/format";
import { useKeys } from "../../ui/hooks";
import { MoveButtons } from "../MoveButtons";
import { type BoardProps, type Search, winRate } from "../ui";
import { Disc, Drawing, outline } from "./Drawing";
import { type Cell, cellName, cellsOf, centre, type Grid, gridOf } from "./grid";

const SHOWN_CANDIDATES = 7;

/** A line along a move between two cells. */
function Trail({ grid, cells, look }: { grid: Grid; cells: Cell[]; look: string }) {
  const points = cells.map((cell) => Object.values(centre(grid, cell)));
  return cells.length > 1 ? <path class={`trail ${look}`} d={`M${points.join(" ")}`} /> : null;
}

/** Labels with their win rates, and so unlike any disc. The more visits, the larger. */
function Candidates(props: { grid: Grid; search: Search; focus?: string | null }) {
  const { grid, search, focus } = props;
  const { candidates } = search.stats;
  const most = Math.max(1, ...candidates.map(({ visits }) => visits));
  const shown = focus
    ? candidates.filter(({ move }) => move === focus)
    : candidates.slice(0, SHOWN_CANDIDATES).filter(({ visits }) => visits > 0 && search.isLive);
  return shown.toReversed().map((candidate) => {
    const cells = cellsOf(gridOf(search.from) ?? grid, candidate.move);
    const [cell, rate] = [cells.at(-1), winRate(candidate)];
    const { x, y } = centre(grid, cell ?? { row: 0, column: 0 });
    const half = 0.24 + 0.16 * Math.sqrt(candidate.visits / most);
    return (
      cell && (
        <g key={candidate.move} class={classes("candidate", tone(rate))}>
          <Trail grid={grid} cells={cells} look="" />
          <rect x={x - half} y={y - 0.75 * half} width={2 * half} height={1.5 * half} rx={0.1} />
          <text {...centre(grid, cell)}>
            {rate !== null && valueText(rate, search.stats.reward_bounds).replace("%", "")}
          </text>
        </g>
      )
    );
  });
}

function Target(props: { grid: Grid; cell: Cell; name: string; onPick: () => void }) {
  const { grid, cell, name, onPick } = props;
  const isColumn = /^\d/.test(name);
  const area = isColumn ? grid.rows.map((_, row) => ({ ...cell, row })) : [cell];
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button.
    <g
      class="target"
      role="button"
      tabindex={0}
      aria-label={name}
      onClick={onPick}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        onPick();
      }}
    >
      <path d={area.map((each) => outline(grid, each)).join("")} />
      <Disc grid={grid} cell={cell} r={0.09} class="dot" />
    </g>
  );
}

export function GridBoard(props: BoardProps & { grid: Grid }) {
  const { grid, scene, controls, search, focus, hint } = props;
  const [lifted, setLifted] = useState<{ cell: Cell; position: string } | null>(null);
  const source = lifted?.position === scene.position ? lifted.cell : null;
  const legal = controls?.legal ?? [];
  useKeys(
    ({ key }) =>
      grid.style === "columns" && !controls?.keyless && legal.includes(key) && controls?.play(key),
  );

  const targets = new Map<string, { cell: Cell; onPick: () => void }>();
  const arrivals = new Map(targets);
  for (const move of legal) {
    const [cell, next] = cellsOf(grid, move);
    const onPick = () => controls?.play(move);
    if (!cell) continue;
    const isLifted = source && cellName(source) === cellName(cell);
    const lift = () => setLifted(isLifted ? null : { cell, position: scene.position });
    if (next && isLifted) arrivals.set(cellName(next), { cell: next, onPick });
    if (next) targets.set(cellName(cell), { cell, onPick: lift });
    else targets.set(move, { cell, onPick });
  }

  const mark = (cells: Cell[], look: string) => [
    cells.map((cell, index) => <Disc key={index} grid={grid} cell={cell} r={0.45} class={look} />),
    <Trail key="trail" grid={grid} cells={cells} look={look} />,
  ];
  const others = legal.filter((move) => cellsOf(grid, move).length === 0);
  return (
    <div class="grid-board">
      <Drawing grid={grid}>
        {mark(cellsOf(grid, scene.move ?? "", true), "last")}
        {mark(cellsOf(grid, hint ?? ""), "hinted")}
        {source && controls && mark([source], "lifted")}
        {search && <Candidates grid={grid} search={search} focus={focus} />}
        {[...new Map([...targets, ...arrivals])].map(([name, target]) => (
          <Target key={name} grid={grid} name={name} {...target} />
        ))}
      </Drawing>
      {grid.caption && <p class="muted">{grid.caption}</p>}
      {controls && others.length > 0 && <MoveButtons moves={others} hint={hint} {...controls} />}
    </div>
  );
}
