import type { GameUi } from "../ui";
import { Board } from "./Board";
import { openings } from "./openings";
import { after, notate, pliesBefore } from "./position";
import { speak } from "./speech";
import { Thumbnail } from "./Thumbnail";
import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import "./chess.css";

export const ui: GameUi = {
  Board,
  Thumbnail,
  notate,
  speak,
  after,
  openings,
  pliesBefore,
  positionName: "FEN",
  flips: true,
  order: 2,
  reasons: {
    checkmate: "by checkmate",
    stalemate: "by stalemate",
    repetition: "by the third repetition",
    "fifty moves": "by the fifty-move rule",
    "insufficient material": "by insufficient material",
    "timeout against insufficient material": "on time, against a side that cannot mate",
  },
  labBatch: 4,
};
