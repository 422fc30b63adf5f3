import type { ComponentChildren } from "preact";
import { classes } from "../../ui/format";
import { type Cell, centre, EMPTY, type Grid, LETTERS, widthOf } from "./grid";
import "./Grid.css";

const HEXAGON = "m0 -.577.5 .289v.577l-.5 .289-.5-.289v-.577z";
const SQUARE = "m-.5-.5h1v1h-1z";

export function outline(grid: Grid, cell: Cell): string {
  const { x, y } = centre(grid, cell);
  return `M${x} ${y}${grid.style === "hexagons" ? HEXAGON : SQUARE}`;
}

export function Disc({
  grid,
  cell,
  ...look
}: {
  grid: Grid;
  cell: Cell;
  r: number;
  class: string;
}) {
  const { x, y } = centre(grid, cell);
  return <circle cx={x} cy={y} {...look} />;
}

function Piece({ grid, cell, letter }: { grid: Grid; cell: Cell; letter: string }) {
  const colour = grid.colours.get(letter);
  if (colour) return <Disc grid={grid} cell={cell} r={0.4} class={`disc ${colour}`} />;
  if (letter !== EMPTY)
    return (
      <text class="letter" {...centre(grid, cell)}>
        {letter}
      </text>
    );
  return grid.style === "columns" ? <Disc grid={grid} cell={cell} r={0.4} class="hole" /> : null;
}

/** Four triangles under the cells, of which only the rim shows. */
function Edges({ grid }: { grid: Grid }) {
  const [bottom, right, rim] = [grid.rows.length - 1, widthOf(grid) - 1, 0.85];
  const point = (row: number, column: number) => Object.values(centre(grid, { row, column }));
  const corners = [
    point(-rim, -rim),
    point(-rim, right + rim),
    point(bottom + rim, right + rim),
    point(bottom + rim, -rim),
  ];
  return corners.map((corner, side) => (
    <path
      key={side}
      class={`edge ${grid.edges[side % 2]}`}
      d={`M${corner} ${corners[(side + 1) % 4]} ${point(bottom / 2, right / 2)}z`}
    />
  ));
}

function Labels({ grid }: { grid: Grid }) {
  const isDropped = grid.style === "columns";
  const away = grid.edges.length > 0 ? -1.2 : -0.8;
  const label = (cell: Cell, text?: string | number) => (
    <text key={text} class="label" {...centre(grid, cell)}>
      {text}
    </text>
  );
  return [
    grid.rows[0]?.map((_, column) =>
      label({ row: away, column }, isDropped ? column + 1 : LETTERS[column]),
    ),
    !isDropped && grid.rows.map((_, row) => label({ row, column: away }, row + 1)),
  ];
}

/** With `children`, which lie on top, it is a full board with labels. Without, a thumbnail. */
export function Drawing({ grid, children }: { grid: Grid; children?: ComponentChildren }) {
  const cells = grid.rows.flatMap((line, row) =>
    line.map((letter, column) => ({ row, column, letter })),
  );
  const { x, y } = centre(grid, { row: grid.rows.length - 1, column: widthOf(grid) - 1 });
  const rim = grid.edges.length > 0 ? 1.35 : 0.62;
  const top = children ? Math.max(rim, 1.1) : rim;
  const left = grid.style === "columns" ? rim : top;
  return (
    <svg
      class={classes("grid-drawing", grid.style === "columns" && "dropped")}
      viewBox={`${-left} ${-top} ${x + left + rim} ${y + top + rim}`}
      aria-label={grid.rows.map((row) => row.join("")).join(" / ")}
    >
      {grid.edges.length > 1 && <Edges grid={grid} />}
      <path class="cells" d={cells.map((cell) => outline(grid, cell)).join("")} />
      {cells.map((cell, index) => (
        <Piece key={index} grid={grid} cell={cell} letter={cell.letter} />
      ))}
      {children && <Labels grid={grid} />}
      {children}
    </svg>
  );
}
