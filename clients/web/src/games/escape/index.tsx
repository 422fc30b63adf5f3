import type { Kit, Scene } from "../kit";
import { Board } from "./Board";
import { Grid } from "./Grid";
import { viewOf } from "./view";

function Thumbnail({ scene }: { scene: Scene }) {
  const view = viewOf(scene);
  return view && <Grid terrain={view} aria-hidden="true" />;
}

export const escapeKit: Kit = {
  Board,
  Thumbnail,
  notate: (_, moves) => moves,
  positionName: "Map",
  takesArrows: true,
  editor: "#/editor",
  labBatch: 8,
};
