import type { ComponentChildren, SVGAttributes } from "preact";
import { useMemo } from "preact/hooks";
import { classes } from "../../ui/format";
import { type Cell, type Plan, same, type Terrain } from "./view";
import "./Grid.css";

const HIT_POINTS = 3;

export const centre = ([x, y]: Cell) => ({ transform: `translate(${x + 0.5}px, ${y + 0.5}px)` });
const line = (cells: Cell[]) => cells.map(([x, y]) => `${x + 0.5},${y + 0.5}`).join(" ");

/** Every run of wall in a row, as one path. */
const wallsOf = (rows: string[]) =>
  rows
    .flatMap((row, y) =>
      [...row.matchAll(/#+/g)].map(
        ({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`,
      ),
    )
    .join("");

function linesOf(width: number, height: number): string {
  const down = Array.from({ length: width }, (_, x) => `M${x} 0V${height}`);
  const across = Array.from({ length: height }, (_, y) => `M0 ${y}H${width}`);
  return [...down, ...across].join("");
}

/** The cell under a pointer that is over, or captured by, a grid. */
export function cellAt(event: MouseEvent & { currentTarget: SVGSVGElement }): Cell {
  const toGrid = event.currentTarget.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toGrid);
  return [Math.floor(x), Math.floor(y)];
}

const Runner = () => (
  <g class="runner">
    <circle r=".4" />
    <text>R</text>
  </g>
);

const Pursuer = () => (
  <g class="pursuer">
    <path d="M0-.46.46 0 0 .46-.46 0z" />
    <text>P</text>
  </g>
);

const Exit = () => (
  <g class="exit">
    <rect x="-.46" y="-.46" width=".92" height=".92" rx=".16" />
    <text>E</text>
  </g>
);

export function Route({ plan }: { plan: Plan }) {
  return (
    <g class="route">
      <polyline points={line(plan.route)} />
      {plan.blocks.map((cell, index) => (
        <rect key={index} style={centre(cell)} x="-.36" y="-.36" width=".72" height=".72" rx=".1" />
      ))}
    </g>
  );
}

interface Props extends SVGAttributes<SVGSVGElement> {
  terrain: Terrain;
  /** Drawn on the floor, under the pieces. */
  floor?: ComponentChildren;
}

/** A map with its pieces, one unit to a cell. */
export function Grid({ terrain, floor, children, ...rest }: Props) {
  const { rows, runner, pursuer, exit, blocks = [], path = [], mining } = terrain;
  const [width, height] = [rows[0]?.length ?? 1, rows.length];
  const walls = useMemo(() => wallsOf(rows), [rows]);
  const lines = useMemo(() => linesOf(width, height), [width, height]);
  return (
    // biome-ignore lint/a11y/noSvgWithoutTitle: the caller labels it, or hides it
    <svg {...rest} class={classes("grid", rest.class)} viewBox={`0 0 ${width} ${height}`}>
      <rect class="ground" width={width} height={height} />
      <path class="lines" d={lines} />
      <path class="walls" d={walls} />
      {floor}
      <g style={centre(exit)}>
        <Exit />
      </g>
      <polyline class="chase" points={line([pursuer, ...path])} />
      {blocks.map(([x, y, left]) => (
        <g
          key={`${x},${y}`}
          class={classes("block", mining && same(mining, [x, y]) && "mined")}
          style={centre([x, y])}
        >
          <rect
            x="-.44"
            y="-.44"
            width=".88"
            height=".88"
            rx=".1"
            fill-opacity={0.4 + (0.6 * left) / HIT_POINTS}
          />
          <text>{left}</text>
        </g>
      ))}
      <g class="piece" style={centre(runner)}>
        <Runner />
      </g>
      <g class="piece" style={centre(pursuer)}>
        <Pursuer />
      </g>
      {children}
    </svg>
  );
}
