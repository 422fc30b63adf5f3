import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import uPlot from "uplot";
import { theme } from "../app/theme";
import { capital, valueText } from "../ui/format";
import { useSize } from "../ui/hooks";
import type { MatchRecord } from "./record";
import { estimateAt, estimatesTitle, unitsOf } from "./scoresheet";
import type { Viewpoint } from "./useViewpoint";
import "uplot/dist/uPlot.min.css";
import "./EstimateChart.css";

const HEIGHT = 132;
const LINES = [
  { colour: "--selection", dash: [] },
  { colour: "--expansion", dash: [7, 5] },
  { colour: "--simulation", dash: [2, 4] },
  { colour: "--backpropagation", dash: [10, 4, 2, 4] },
];
/** Around a planner's estimates, as a share of its bounds. */
const MARGIN = 0.005;
const lineOf = (index: number) => LINES[index % LINES.length] as (typeof LINES)[number];

/** A series for each seat, after the plies. */
function estimates(record: MatchRecord): uPlot.AlignedData {
  const { now, moments } = record;
  const series = Object.keys(now.seats).map((seat) =>
    moments.map((moment, ply) => (moment?.seat === seat ? estimateAt(record, ply) : null)),
  );
  return [moments.map((_, ply) => ply), ...series];
}

/** A canvas cannot read `light-dark()`, so a theme's colour is resolved on an element. */
function resolve(element: HTMLElement, name: string): string {
  element.style.color = `var(${name})`;
  return getComputedStyle(element).color;
}

/** A close game gets a narrower scale, so that its swings still show. */
function aroundEven(low: number, high: number): uPlot.Range.MinMax {
  const reach = [0.1, 0.25].find((each) => 0.5 - low <= each && high - 0.5 <= each) ?? 0.5;
  return [0.5 - reach, 0.5 + reach];
}

function options(
  box: HTMLElement,
  lines: number,
  units: unknown,
  shownPly: () => number,
): uPlot.Options {
  const [rule, muted] = [resolve(box, "--line"), resolve(box, "--muted")];
  const axis = { stroke: muted, font: "11px Figtree, sans-serif", ticks: { show: false } };
  const markPly = (plot: uPlot) => {
    plot.ctx.fillStyle = muted;
    plot.ctx.fillRect(plot.valToPos(shownPly(), "x", true), plot.bbox.top, 1, plot.bbox.height);
  };
  return {
    width: box.clientWidth,
    height: HEIGHT,
    padding: [8, 6, 8, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: { time: false, range: (_, __, last) => [0, Math.max(last, 6)] },
      y: {
        range: (_, low, high) => (units ? [low - MARGIN, high + MARGIN] : aroundEven(low, high)),
      },
    },
    axes: [
      { show: false },
      {
        ...axis,
        size: units ? 48 : 36,
        gap: 3,
        splits: (_, __, low, high) => [low, (low + high) / 2, high],
        values: (_, splits) => splits.map((score) => valueText(score, units)),
        grid: { stroke: rule, width: 1 },
      },
    ],
    series: [
      {},
      ...Array.from({ length: lines }, (_, index) => {
        const stroke = resolve(box, lineOf(index).colour);
        const dash = lineOf(index).dash.map((length) => length * devicePixelRatio);
        return { stroke, dash, width: 2, spanGaps: true, points: { size: 5, fill: stroke } };
      }),
    ],
    hooks: { drawAxes: [markPly] },
  };
}

function Plot(props: { data: uPlot.AlignedData; units: unknown; viewpoint: Viewpoint }) {
  const { data, units, viewpoint } = props;
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>(null);
  const latest = useRef({ data, viewpoint });
  latest.current = { data, viewpoint };
  const { width } = useSize(box);

  useLayoutEffect(() => {
    if (!box.current || !width) return;
    const settings = options(
      box.current,
      data.length - 1,
      units,
      () => latest.current.viewpoint.ply,
    );
    const made = new uPlot(settings, latest.current.data, box.current);
    made.over.onclick = ({ offsetX }) => latest.current.viewpoint.seek(made.posToIdx(offsetX));
    plot.current = made;
    return () => made.destroy();
  }, [width, data.length, theme.value]);

  useLayoutEffect(() => plot.current?.setData(data), [data, viewpoint.ply]);

  return (
    <div
      ref={box}
      class="chart-plot"
      role="img"
      aria-label="The estimates that the move list shows, as a chart"
    />
  );
}

export function EstimateChart({
  record,
  viewpoint,
}: {
  record: MatchRecord;
  viewpoint: Viewpoint;
}) {
  const data = useMemo(() => estimates(record), [record]);
  const seats = Object.keys(record.now.seats);
  const speaks = (seat: string) =>
    record.moments.some((moment, ply) => moment?.seat === seat && estimateAt(record, ply) !== null);
  if (!seats.some(speaks)) return null;
  return (
    <section class="card chart" aria-label="Estimates">
      <h2>{estimatesTitle(record)}</h2>
      <Plot data={data} units={unitsOf(record)} viewpoint={viewpoint} />
      <ul class="muted">
        {seats.map(
          (seat, index) =>
            speaks(seat) && (
              <li key={seat}>
                <svg viewBox="0 0 22 4" aria-hidden="true">
                  <path
                    d="M0 2h22"
                    style={{ stroke: `var(${lineOf(index).colour})` }}
                    stroke-dasharray={lineOf(index).dash.join(" ")}
                  />
                </svg>
                {capital(seat)}'s estimate
              </li>
            ),
        )}
      </ul>
    </section>
  );
}
