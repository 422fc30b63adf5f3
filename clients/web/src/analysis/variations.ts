// A tree of moves, as the list of its whole lines. The first is the main line. No I/O.

export interface Place {
  lines: string[][];
  /** The line that the board is on, and how many of its moves are made. */
  line: number;
  ply: number;
}

export const lineOf = ({ lines, line }: Place) => lines[line] ?? [];

export const movesMade = (place: Place) => lineOf(place).slice(0, place.ply);

/** How many moves two lines begin with alike. */
export function shared(a: string[], b: string[]): number {
  const differs = a.findIndex((move, ply) => move !== b[ply]);
  return differs < 0 ? a.length : differs;
}

/** The ply at which a line leaves all that come before it. */
export const branchPoint = (lines: string[][], line: number) =>
  Math.max(0, ...lines.slice(0, line).map((earlier) => shared(lines[line] ?? [], earlier)));

/** Follows the move if some line has it, adds it to a line that ends here, or else branches. */
export function afterMove(place: Place, move: string): Place {
  const { lines, line } = place;
  const path = [...movesMade(place), move];
  const ply = path.length;
  const known = [line, ...lines.keys()].find((index) => shared(path, lines[index] ?? []) === ply);
  if (known !== undefined) return { lines, line: known, ply };
  if (place.ply === lineOf(place).length) return { lines: lines.with(line, path), line, ply };
  return { lines: [...lines, path], line: lines.length, ply };
}

export function promoted({ lines, line, ply }: Place): Place {
  return { lines: [lines[line] ?? [], ...lines.toSpliced(line, 1)], line: 0, ply };
}

/** Without the move just made, and all that follows it. */
export function withoutMove(place: Place): Place {
  const path = movesMade(place);
  const before = path.slice(0, -1);
  const cut = place.lines.map((line) => (shared(path, line) === path.length ? before : line));
  const isInAnother = (line: string[], index: number) =>
    cut.some(
      (other, at) =>
        shared(line, other) === line.length && (other.length > line.length || at < index),
    );
  const lines = cut.filter((line, index) => !isInAnother(line, index));
  const line = lines.findIndex((each) => shared(before, each) === before.length);
  return { lines, line, ply: before.length };
}
