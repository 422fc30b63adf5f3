"""Positions as text: a map and, for whatever a map cannot say, a status line under it."""

import re
from typing import NamedTuple

from playout.errors import PositionError, quoted
from playout.games.escape.grid import FLOOR, WALL, Cell, Grid
from playout.games.escape.state import (
    BLOCK_TICKS,
    HIT_POINTS,
    MAX_BLOCKS,
    MAX_FEINTS,
    MAX_SIDE,
    MAX_TICKS,
    PURSUER,
    RUNNER,
    EscapeOptions,
    State,
)

EXIT = "exit"
PIECES = {"E": EXIT, "R": RUNNER, "P": PURSUER}
"""Where two share a cell, the map shows the later one and the status line places the other."""
KEYS = ("tick", "ticks", "blocks", "placed", "feints", "turn", RUNNER, EXIT)


class Spot(NamedTuple):
    line: int
    column: int

    def error(self, problem: str) -> PositionError:
        return PositionError(f"Line {self.line}, column {self.column}: {problem}.")


class Status:
    """The `key=value` words of a status line."""

    def __init__(self, text: str = "", line: int = 0) -> None:
        self.values: dict[str, str] = {}
        self.spots: dict[str, Spot] = {}
        for word in re.finditer(r"\S+", text):
            key, _, value = word[0].lower().partition("=")
            spot = Spot(line, word.start() + 1)
            if key not in KEYS:
                raise spot.error(f"{quoted(key)} is none of the keys {', '.join(KEYS)}")
            if key in self.values:
                raise spot.error(f"{key} is given twice")
            self.values[key], self.spots[key] = value, spot

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def error(self, key: str, problem: str) -> PositionError:
        return self.spots[key].error(f"{quoted(f'{key}={self.values[key]}')} {problem}")

    def number(self, key: str, default: int, least: int, most: int) -> int:
        value = self.values.get(key, str(default))
        if not re.fullmatch("[0-9]{1,9}", value) or not least <= int(value) <= most:
            raise self.error(key, f"should be a number from {least} to {most:,}")
        return int(value)

    def floor_cell(self, key: str, text: str, grid: Grid) -> Cell:
        found = re.fullmatch("([0-9]{1,9}),([0-9]{1,9})", text)
        if not found or not grid.is_floor(cell := (int(found[1]), int(found[2]))):
            raise self.error(key, f"has {quoted(text)}, which is not the x,y of a floor cell")
        return cell

    def placed(self, grid: Grid, taken: set[Cell]) -> dict[Cell, int]:
        blocks: dict[Cell, int] = {}
        for block in filter(None, self.values.get("placed", "").split(";")):
            where, _, strength = block.partition(":")
            cell = self.floor_cell("placed", where, grid)
            if strength not in map(str, range(1, HIT_POINTS + 1)):
                raise self.error("placed", f"should give each block as x,y:1 to x,y:{HIT_POINTS}")
            if cell in taken or cell in blocks:
                raise self.error("placed", f"puts a block on {where}, which is taken")
            if len(blocks) == MAX_BLOCKS:
                raise self.error("placed", f"has more than {MAX_BLOCKS} blocks")
            blocks[cell] = int(strength)
        return blocks

    def owed(self, ticks_left: int) -> int:
        turns = {RUNNER: 0, PURSUER: 1, f"{PURSUER}:{BLOCK_TICKS}": BLOCK_TICKS}
        if (owed := turns.get(self.values.get("turn", RUNNER))) is None:
            raise self.error("turn", f"should be one of {', '.join(turns)}")
        if owed > ticks_left:
            raise self.error("turn", "needs more ticks than are left")
        return owed


def read_state(text: str, options: EscapeOptions) -> State:
    """A position. Options supply what its status line leaves out; `feints` there makes a duel."""
    lines = _lines(text)
    status = Status()
    if len(lines) > 1 and re.match(r"\s*[a-zA-Z]{4,}=", lines[-1][1]):
        number, line = lines.pop()
        status = Status(line, number)
        _drop_blank_end(lines)
    grid, pieces = _read_map(lines)
    _place_hidden(pieces, status, grid)
    max_ticks = status.number("ticks", options.ticks, 1, MAX_TICKS)
    tick = status.number("tick", 0, 0, max_ticks)
    blocks = status.placed(grid, set(pieces.values()))
    room = MAX_BLOCKS - len(blocks)
    over = pieces[RUNNER] in (pieces[PURSUER], pieces[EXIT])
    return State(
        grid=grid,
        runner=pieces[RUNNER],
        pursuer=pieces[PURSUER],
        exit=pieces[EXIT],
        blocks=blocks,
        blocks_left=status.number("blocks", min(options.blocks, room), 0, room),
        tick=tick,
        max_ticks=max_ticks,
        feints=status.number("feints", 0, 0, MAX_FEINTS) if "feints" in status else None,
        owed=status.owed(0 if over else max_ticks - tick),
    )


def _lines(text: str) -> list[tuple[int, str]]:
    """Numbered lines, without trailing spaces or blank lines around them."""
    raw = re.split("\r\n|\r|\n", text.removeprefix("\ufeff"))
    lines = [(number, line.rstrip()) for number, line in enumerate(raw, 1)]
    _drop_blank_end(lines)
    if not lines:
        raise PositionError("The map is empty; it needs rows of # and . with one R, P and E.")
    return lines[next(index for index, (_, line) in enumerate(lines) if line) :]


def _drop_blank_end(lines: list[tuple[int, str]]) -> None:
    while lines and not lines[-1][1]:
        lines.pop()


def _read_map(lines: list[tuple[int, str]]) -> tuple[Grid, dict[str, Cell]]:
    pieces: dict[str, Cell] = {}
    for y, (number, line) in enumerate(lines):
        if not line:
            raise Spot(number, 1).error("a blank line splits the map")
        if y == MAX_SIDE:
            raise Spot(number, 1).error(f"a map has at most {MAX_SIDE} rows")
        for mark in re.finditer(r"[^#.]", line[:MAX_SIDE]):
            spot, letter = Spot(number, mark.start() + 1), mark[0].upper()
            if letter not in PIECES:
                raise spot.error(f"{quoted(mark[0])} is not one of # . R P E")
            if PIECES[letter] in pieces:
                raise spot.error(f"a second {letter}, but a map has one {PIECES[letter]}")
            pieces[PIECES[letter]] = mark.start(), y
        if len(line) > MAX_SIDE:
            raise Spot(number, MAX_SIDE + 1).error(f"a map has at most {MAX_SIDE} columns")
    return Grid(tuple(re.sub(f"[^{WALL}]", FLOOR, line) for _, line in lines)), pieces


def _place_hidden(pieces: dict[str, Cell], status: Status, grid: Grid) -> None:
    for letter, piece in PIECES.items():
        if piece in status:
            if piece in pieces:
                raise status.error(piece, f"repeats the {letter} on the map")
            pieces[piece] = status.floor_cell(piece, status.values[piece], grid)
        elif piece not in pieces:
            raise PositionError(f"The map has no {letter}; it needs one for the {piece}.")
    if len(set(pieces.values())) == 1:
        raise status.error(RUNNER, "has the runner both escaped and caught")


def draw(state: State, with_blocks: bool = False) -> list[str]:
    """The map's rows with the pieces on them, and if asked each block as its hit points."""
    rows = list(state.grid.rows)
    marks = {cell: str(strength) for cell, strength in state.blocks.items()} if with_blocks else {}
    marks.update({state.exit: "E", state.runner: "R", state.pursuer: "P"})
    for (x, y), mark in marks.items():
        rows[y] = rows[y][:x] + mark + rows[y][x + 1 :]
    return rows


def write_state(state: State) -> str:
    usual = EscapeOptions()
    words = []
    if state.blocks:
        blocks = sorted(state.blocks.items())
        words.append("placed=" + ";".join(f"{x},{y}:{strength}" for (x, y), strength in blocks))
    if state.feints is not None:
        words.append(f"feints={state.feints}")
        words.append(f"turn={(RUNNER, PURSUER, f'{PURSUER}:{BLOCK_TICKS}')[state.owed]}")
    if state.runner == state.pursuer:
        words.append("runner={},{}".format(*state.runner))
    if state.exit in (state.runner, state.pursuer):
        words.append("exit={},{}".format(*state.exit))
    counts = (state.tick, state.max_ticks, state.blocks_left)
    if not words and counts == (0, usual.ticks, usual.blocks):
        return "\n".join(draw(state))
    status = " ".join(["tick={} ticks={} blocks={}".format(*counts), *words])
    return "\n".join([*draw(state), status])
