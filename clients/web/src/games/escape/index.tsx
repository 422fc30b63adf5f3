import type { Kit, Scene } from "../kit";
import { Board } from "./Board";
import { Grid } from "./Grid";
import { viewOf } from "./view";

const COMPASS: Record<string, string> = { n: "north", e: "east", s: "south", w: "west" };

function Thumbnail({ scene }: { scene: Scene }) {
  const view = viewOf(scene);
  return view && <Grid terrain={view} aria-hidden="true" />;
}

export const escapeKit: Kit = {
  Board,
  Thumbnail,
  spell: (move) =>
    move.replace(/\b[nesw]$/, (letter) => COMPASS[letter] ?? letter).replace("-", " "),
  positionName: "Map",
  takesArrows: true,
  editor: "#/editor",
  labNote:
    "Inside this search the pursuer is greedy, and playouts lean toward the exit and stop early.",
  labBatch: 8,
};
