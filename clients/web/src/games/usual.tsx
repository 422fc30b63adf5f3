// Any game without a folder of its own: its grid if it sends one, and otherwise its text.

import { Drawing } from "./grid/Drawing";
import { GridBoard } from "./grid/GridBoard";
import { gridOf } from "./grid/grid";
import { Picture, TextBoard } from "./TextBoard";
import type { GameUi } from "./ui";

export const usualUi: GameUi = {
  Board(props) {
    const grid = gridOf(props.scene);
    return grid ? <GridBoard grid={grid} {...props} /> : <TextBoard {...props} />;
  },
  Thumbnail({ scene }) {
    const grid = gridOf(scene);
    return grid ? <Drawing grid={grid} /> : <Picture scene={scene} />;
  },
  reasons: { "game over": "" },
  positionName: "Position",
  labBatch: 4,
};
