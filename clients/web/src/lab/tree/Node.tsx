import { classes, compact, valueText } from "../../ui/format";
import { toneOf, winRate } from "../nodes";
import type { Labelled } from "./drawing";

const LONGEST_LINE = 8;

const clipped = (line: string) =>
  line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE - 1)}…` : line;

/** Sized to fit, on two lines where a long label has a place to break at. */
function Label({ text, radius }: { text: string; radius: number }) {
  const lines = (text.length > 5 ? text.split(/\b[-_ ](.+)/, 2) : [text]).map(clipped);
  return lines.map((line, index) => (
    <text
      key={index}
      class="state"
      y={0.7 * radius * (index - (lines.length - 1) / 2)}
      font-size={radius * Math.min(lines.length > 1 ? 0.7 : 0.92, 2.9 / line.length)}
    >
      {line}
    </text>
  ));
}

/** A node with its label inside, and its win rate and visits below. Square where the game is over. */
export function Node({
  x,
  y,
  place,
  node,
  radius,
  lines,
  isOnPath,
  isPicked,
  isBest,
  units,
}: Labelled & { isOnPath: boolean; isPicked: boolean; isBest: boolean; units: unknown }) {
  const label = node.parent === null ? node.label || "root" : node.label;
  const rate = node.visits ? valueText(winRate(node), units) : "new";
  const box = (half: number) => ({
    x: -half,
    y: -half,
    width: 2 * half,
    height: 2 * half,
    rx: node.turn ? half : half / 3,
  });
  return (
    <g
      class={classes("node", toneOf(node))}
      data-node={place.id}
      transform={`translate(${x} ${y})`}
    >
      {(isOnPath || isPicked) && (
        <rect class={isPicked ? "ring picked" : "ring"} {...box(radius + 3)} />
      )}
      <rect {...box(radius)} />
      {isBest && (
        <text class="best" x={-0.6 * radius - 6} y={-0.6 * radius - 6}>
          ★
        </text>
      )}
      <Label text={label} radius={radius} />
      {lines > 0 && (
        <text class="counts" y={radius + 11}>
          <tspan class="win-rate">{rate}</tspan>
          {node.visits > 0 &&
            (lines === 1 ? (
              ` · ${compact(node.visits)}`
            ) : (
              <tspan x="0" dy="11">
                {compact(node.visits)}
              </tspan>
            ))}
        </text>
      )}
      {place.hidden > 0 && (
        <g class="folded" transform={`translate(${radius} ${-0.7 * radius})`}>
          <circle r="7" />
          <text>+</text>
        </g>
      )}
    </g>
  );
}
