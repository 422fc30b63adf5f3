// What the pages need from a game. `games/ID/index.tsx` exports it as `ui`.

import type { ComponentType } from "preact";
import type { Candidate, Snapshot, Stats } from "../protocol/messages";

/** A position to draw. */
export interface Scene {
  position: string;
  view?: Snapshot["view"];
  /** The move that led to it. */
  move?: string | null;
}

/** A bot's search, and the position that it searched. */
export interface Search {
  stats: Stats;
  seat: string;
  from: Scene;
  /** False once its move has been played. */
  isLive: boolean;
  played?: string | null;
}

/** The viewer's part in the game. */
export interface PlayerControls {
  seat: string;
  /** Empty while the viewer has to wait, for another seat or for a move to be confirmed. */
  legal: string[];
  /** Whether `play` takes a move now. In a game that `typesAhead` it always does. */
  canPlay: boolean;
  /** The viewer's moves that the server has not confirmed yet, oldest first. */
  pending?: string[];
  /**
   * Resolves to whether the move stands. Moves that are played ahead go out in order, each on the
   * viewer's turn, and none after one that is refused.
   */
  play: (move: string) => Promise<boolean>;
  /** Set where the page has its own use for the keys. */
  keyless?: boolean;
}

export interface BoardProps {
  scene: Scene;
  search?: Search | null;
  /** The candidate that the viewer points at. */
  focus?: string | null;
  controls?: PlayerControls | null;
  /** The move that the viewer has been advised to make. */
  hint?: string | null;
  flipped?: boolean;
}

export interface GameUi {
  Board: ComponentType<BoardProps>;
  /** A small still picture. */
  Thumbnail: ComponentType<{ scene: Scene }>;
  /** A line of moves from a position in the game's notation, where that is not the moves' text. */
  notate?: (position: string, moves: string[]) => string[];
  /** The position after some moves, where the page can work that out. Null if one is illegal. */
  after?: (position: string, moves: string[]) => string | null;
  /** Lines from the usual start. Bots that are watched begin with one, so that their games differ. */
  openings?: string[];
  /** A move's notation as the page shows it, where the bare one is too terse. */
  spell?: (notation: string) => string;
  /** A move's notation in words, for a screen reader. */
  speak?: (notation: string) => string;
  /** A few words on a position, where some say it all. */
  caption?: (position: string) => string;
  /** What a position's state comes to, beside its turn and status. */
  facts?: (position: string) => Record<string, string>;
  /** The half-moves that came before a position, in a game that numbers its moves in pairs. */
  pliesBefore?: (position: string) => number;
  /** What a position's text is called. */
  positionName: string;
  /** Whether the board can be turned round. */
  flips?: boolean;
  /** Whether the board takes the arrow keys while the viewer plays. */
  takesArrows?: boolean;
  /** Whether moves may be entered before the viewer's turn has come, to be played in order. */
  typesAhead?: boolean;
  /** Its place in lists of games, simplest first. Games without one come last. */
  order?: number;
  /** How a result's reason follows "X wins" or "Draw", as in "on time". */
  reasons?: Record<string, string>;
  /** Whole sentences for the reasons that need no winner's name. */
  endings?: Record<string, string>;
  /** The heading of the game's named starts. */
  startsName?: string;
  /** A link to a page that makes starting positions. */
  editor?: { href: string; text: string };
  /** How the lab's search departs from the rules or from uniform playouts, if it does. */
  labNote?: string;
  /** How many simulations the lab fetches in detail at a time: fewer where playouts are long. */
  labBatch: number;
}

export const moveName = (ui: GameUi, notation?: string | null) =>
  ui.spell?.(notation ?? "") ?? notation ?? "";

export const lineNames = (ui: GameUi, position: string, moves: string[]) =>
  (ui.notate?.(position, moves) ?? moves).map((notation) => moveName(ui, notation));

/** A missing `value` arrives as this. */
const EVEN = 0.5;

export const hasValue = ({ scored, simulations, nodes, value }: Stats) =>
  (scored ?? simulations + nodes > 0) || value !== EVEN;

/** A candidate's win rate, or null if the search has none for it. */
export const winRate = ({ scored, visits, proven, value }: Candidate) =>
  (scored ?? Boolean(visits || proven)) || value !== EVEN ? value : null;
