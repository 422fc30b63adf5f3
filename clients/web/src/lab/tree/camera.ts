// From columns and levels to pixels. Zooming spreads the nodes apart and leaves their size alone.

import { clamp } from "../../ui/format";
import type { Size } from "../../ui/hooks";
import type { Layout, Place } from "./layout";

export interface Point {
  x: number;
  y: number;
}

/** The root's place on screen, and the pixels in a column and in a level. */
export interface Camera extends Point {
  column: number;
  level: number;
}

const MARGIN = { side: 34, top: 34, bottom: 104 };
const ROOMY = { column: 84, level: 120 };
const WIDEST_COLUMN = 160;

export function fit({ left, right, levels }: Layout, { width, height }: Size): Camera {
  const column = clamp((width - 2 * MARGIN.side) / (right - left || 1), 0.01, ROOMY.column);
  const level = clamp((height - MARGIN.top - MARGIN.bottom) / (levels || 1), 1, ROOMY.level);
  return { column, level, x: (width - (left + right) * column) / 2, y: MARGIN.top };
}

export const project = (camera: Camera, { column, level }: Place): Point => ({
  x: camera.x + column * camera.column,
  y: camera.y + level * camera.level,
});

export const pan = (camera: Camera, by: Point): Camera => ({
  ...camera,
  x: camera.x + by.x,
  y: camera.y + by.y,
});

/** Keeps the point `about` where it is. A tree is far wider than deep, so levels spread less. */
export function zoom(camera: Camera, factor: number, about: Point, whole: Camera): Camera {
  const column = clamp(
    camera.column * factor,
    Math.min(camera.column, whole.column / 2),
    WIDEST_COLUMN,
  );
  const across = column / camera.column;
  const level = clamp(
    camera.level * across ** 0.25,
    Math.min(camera.level, whole.level),
    ROOMY.level,
  );
  const down = level / camera.level;
  return {
    column,
    level,
    x: about.x + (camera.x - about.x) * across,
    y: about.y + (camera.y - about.y) * down,
  };
}

/** The least pan that brings a point into view. */
export function reveal(camera: Camera, { x, y }: Point, { width, height }: Size): Camera {
  const { side } = MARGIN;
  return pan(camera, {
    x: clamp(x, side, width - side) - x,
    y: clamp(y, side, height - 2 * side) - y,
  });
}
