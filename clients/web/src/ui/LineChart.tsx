import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useSize } from "./hooks";
import "./LineChart.css";

const [HEIGHT, PAD, LABELS] = [120, 8, 38];

type Place = (x: number, y: number) => { x: number; y: number };

interface Props {
  label: string;
  /** Heights at x = 0, 1, 2… */
  values: number[];
  /** The last x, if the values have yet to get there. */
  last?: number;
  range: [low: number, high: number];
  format: (value: number) => string;
  current?: number;
  onPick?: (x: number) => void;
  /** Draws on top of the line. */
  children?: (place: Place) => ComponentChildren;
}

export function LineChart(props: Props) {
  const { values, range, format, current, onPick } = props;
  const box = useRef<HTMLDivElement>(null);
  const span = Math.max(0, useSize(box).width - LABELS - PAD);
  const [low, high] = range;
  const last = Math.max(1, props.last ?? values.length - 1);
  const place: Place = (x, y) => ({
    x: LABELS + (span * x) / last,
    y: PAD + ((HEIGHT - 2 * PAD) * (high - y)) / (high - low),
  });
  const middle = (low + high) / 2;
  const line = values.map((value, x) => Object.values(place(x, value))).join(" ");
  const ends = [values.length - 1, 0].map((x) => Object.values(place(x, middle))).join(" ");
  const pick = ({ clientX }: PointerEvent) => {
    const left = (box.current?.getBoundingClientRect().left ?? 0) + LABELS;
    onPick?.(Math.round((last * (clientX - left)) / span));
  };
  return (
    <div ref={box} class="line-chart" onPointerUp={onPick && pick} data-picks={Boolean(onPick)}>
      <svg height={HEIGHT} role="img" aria-label={props.label}>
        {[low, middle, high].map((level) => (
          <g key={level}>
            <path class="rule" d={`M${LABELS} ${place(0, level).y}h${span}`} />
            <text x={LABELS - 5} y={place(0, level).y}>
              {format(level)}
            </text>
          </g>
        ))}
        {values.length > 0 && <path class="area" d={`M${line} ${ends}`} />}
        <polyline points={line} />
        {current !== undefined && <path class="now" d={`M${place(current, 0).x} 0v${HEIGHT}`} />}
        {props.children?.(place)}
      </svg>
    </div>
  );
}
