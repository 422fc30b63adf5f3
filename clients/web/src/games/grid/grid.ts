// The grid that a game written once sends in its view, and where its moves lie on it.

import type { Scene } from "../ui";

export interface Grid {
  rows: string[][];
  style: string;
  /** By piece. One without a colour is drawn as its letter. */
  colours: Map<string, string>;
  edges: string[];
  caption: string;
}

export interface Cell {
  row: number;
  column: number;
}

export const EMPTY = ".";
export const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const COLOURS = ["black", "white", "red", "yellow", "blue", "green"];
/** Of a row of hexagons whose width is 1. */
const ROW_PITCH = Math.sqrt(3) / 2;

const isColour = (name: unknown): name is string => COLOURS.includes(name as string);

/** Any game can send any view, so one of another shape is no grid. */
export function gridOf({ view }: Scene): Grid | null {
  const { rows, style, colours, edges, caption } = Object(view?.grid);
  if (!Array.isArray(rows) || typeof style !== "string" || !Array.isArray(edges)) return null;
  const cells = rows.map((row) => [...String(row)]);
  const width = cells[0]?.length ?? 0;
  if (!width || Math.max(width, rows.length) > LETTERS.length) return null;
  return {
    rows: cells,
    style,
    colours: new Map(
      Object.entries<string>(colours ?? {}).filter(([, colour]) => isColour(colour)),
    ),
    edges: edges.filter(isColour),
    caption: String(caption ?? ""),
  };
}

export const widthOf = ({ rows }: Grid) => rows[0]?.length ?? 0;

export const cellName = ({ row, column }: Cell) => `${LETTERS[column]}${row + 1}`;

export function centre({ style }: Grid, { row, column }: Cell) {
  return style === "hexagons" ? { x: column + row / 2, y: row * ROW_PITCH } : { x: column, y: row };
}

/** The cells that a move names. For a column, that is where a piece lands, or has just landed. */
export function cellsOf(grid: Grid, move: string, isPlayed = false): Cell[] {
  const isInside = ({ row, column }: Cell) => grid.rows[row]?.[column] !== undefined;
  if (grid.style === "columns" && /^[1-9]\d*$/.test(move)) {
    const column = Number(move) - 1;
    const lowestEmpty = grid.rows.findLastIndex((row) => row[column] === EMPTY);
    return [{ row: Math.max(0, lowestEmpty + Number(isPlayed)), column }].filter(isInside);
  }
  if (!/^[a-z][1-9]\d*(-[a-z][1-9]\d*)?$/.test(move)) return [];
  const cells = move
    .split("-")
    .map((name) => ({ row: Number(name.slice(1)) - 1, column: LETTERS.indexOf(name.charAt(0)) }));
  return cells.every(isInside) ? cells : [];
}
