import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { IconButton } from "../../ui/Button";
import { classes } from "../../ui/format";
import { press, useSize } from "../../ui/hooks";
import { bestMove } from "../nodes";
import type { Stage } from "../replay";
import type { Attention } from "./Attention";
import { type Camera, fit, type Point, pan, project, reveal, zoom } from "./camera";
import { draw, type Labelled } from "./drawing";
import { layOut, type Place } from "./layout";
import { Node } from "./Node";
import { Badges, Trail } from "./PhaseOverlay";
import { pointOf, useGestures } from "./useGestures";
import { useGlide } from "./useGlide";
import "./Tree.css";

const REACH_PIXELS = 24;
const LONGEST_TRAVEL_MS = 700;
const ZOOM_STEP = 1.8;

function nearest(points: Map<number, Point>, to: Point): number | null {
  let [best, least]: [number | null, number] = [null, REACH_PIXELS];
  for (const [id, { x, y }] of points) {
    const distance = Math.hypot(x - to.x, y - to.y);
    if (distance < least) [best, least] = [id, distance];
  }
  return best;
}

interface Props {
  stage: Stage;
  attention: Attention;
  /** The time that an animation may take. */
  phaseMs: number;
}

export function Tree({ stage, attention, phaseMs }: Props) {
  const { nodes, path, current } = stage;
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const folded = attention.foldedIn(nodes);
  const picked = attention.pickedIn(nodes);
  // New counts leave the shape alone.
  const layout = useMemo(
    () => layOut(nodes, new Set(folded)),
    [nodes.length, nodes.at(-1)?.parent, folded.join()],
  );

  // The camera holds the whole tree in view until the viewer moves it.
  const whole = fit(layout, size);
  const [moved, setMoved] = useState<Camera | null>(null);
  const camera = moved ?? whole;
  const move = (change: (camera: Camera) => Camera) => setMoved((from) => change(from ?? whole));
  useLayoutEffect(() => {
    if (stage.step > 0) return;
    setMoved(null);
    attention.clear();
  }, [stage.step, attention]);

  const points = useGlide(layout, camera, phaseMs);
  const best = bestMove(stage)?.id;
  const featured = new Set([...path, picked ?? 0, best ?? 0]);
  const { edges, dots, labelled } = draw(nodes, { layout, points, camera, size, featured });

  /** In a crowd, the best move and the picked node are drawn over their neighbours. */
  const layer = ({ place }: Labelled) => Number(place.id === best || place.id === picked);

  const zoomBy = (factor: number, about = points.get(picked ?? 0) ?? whole) =>
    move((from) => zoom(from, factor, about, whole));
  const gestures = useGestures({
    onPan: (by) => move((from) => pan(from, by)),
    onZoom: zoomBy,
    onTap: (at) => attention.pick(nodes, nearest(points, at)),
  });

  function walk(choose: (from: Place) => Place | null | undefined) {
    const from = layout.byId.get(attention.pickedIn(nodes) ?? -1);
    const to = from ? choose(from) : layout.places[0];
    if (!to) return;
    attention.pick(nodes, to.id);
    setMoved((old) => old && reveal(old, project(old, to), size));
  }
  const beside = (by: number) => () =>
    walk((from) => layout.places[layout.places.indexOf(from) + by]);
  const keys = {
    ArrowUp: () => walk((from) => from.parent),
    ArrowDown: () => walk((from) => layout.places.find(({ parent }) => parent === from)),
    ArrowLeft: beside(-1),
    ArrowRight: beside(1),
    Enter: () => picked !== null && attention.fold(nodes, picked),
    Escape: () => attention.pick(nodes, null),
    "+": () => zoomBy(ZOOM_STEP),
    "-": () => zoomBy(1 / ZOOM_STEP),
  };

  return (
    <div ref={box} class="tree">
      <svg
        {...gestures}
        class={classes(current?.phase.toLowerCase(), phaseMs < 100 && "hurried", moved && "moved")}
        style={{ "--travel": `${Math.min(LONGEST_TRAVEL_MS, 0.6 * phaseMs)}ms` }}
        role="application"
        tabindex={0}
        aria-label="Search tree. Arrows walk its nodes, Enter collapses one, plus and minus zoom."
        onKeyDown={(event) =>
          !event.ctrlKey && !event.metaKey && press(event, keys) && event.preventDefault()
        }
        onDblClick={(event) => {
          const id = nearest(points, pointOf(event));
          if (id !== null) attention.fold(nodes, id);
        }}
      >
        <g class="edges">
          {[...edges].map(([width, d]) => (
            <path key={width} d={d} stroke-width={width} />
          ))}
        </g>
        <g class="dots">
          {[...dots].sort().map(([key, d]) => (
            <path key={key} d={d} class={key.split(" ")[0]} stroke-width={key.split(" ")[1]} />
          ))}
        </g>
        <Trail stage={stage} layout={layout} points={points} height={size.height} />
        <g>
          {labelled
            .toSorted((a, b) => layer(a) - layer(b))
            .map((each) => (
              <Node
                key={each.place.id}
                {...each}
                isOnPath={path.includes(each.place.id)}
                isPicked={each.place.id === picked}
                units={stage.units}
                isBest={each.place.id === best}
              />
            ))}
        </g>
        <g>
          <Badges stage={stage} points={points} />
        </g>
      </svg>
      <div class="zoom">
        <IconButton repeats icon="plus" label="Zoom in" onClick={keys["+"]} />
        <IconButton repeats icon="minus" label="Zoom out" onClick={keys["-"]} />
        <IconButton icon="fit" label="Fit the whole tree" onClick={() => setMoved(null)} />
      </div>
    </div>
  );
}
