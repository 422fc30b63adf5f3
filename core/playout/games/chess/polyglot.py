"""Openings from a Polyglot book, which lists weighted moves by position rather than lines."""

import heapq
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import chess.polyglot

from playout.errors import PlayoutError

CHECKED_ENTRIES = 256
MAX_PLIES = 16
MAX_LINES = 1000
"""Of each length, only the likeliest so many are followed."""


class Line(NamedTuple):
    likelihood: float
    board: chess.Board
    moves: tuple[str, ...]
    keys: tuple[int, ...]
    """Of its positions. A line never returns to one, which could draw the game."""


def open_book(path: Path) -> chess.polyglot.MemoryMappedReader:
    """The format has no header, but its entries are of one size and in the order of their keys."""
    if not path.stat().st_size % chess.polyglot.ENTRY_STRUCT.size:
        book = chess.polyglot.open_reader(path)
        if (keys := [entry.key for entry in islice(book, CHECKED_ENTRIES)]) == sorted(keys):
            return book
        book.close()
    raise PlayoutError("It is no Polyglot book, or it is cut short.", "bad_file")


def polyglot_lines(path: Path) -> Iterator[tuple[str, ...]]:
    """From the usual start, until the book ends or for `MAX_PLIES`."""
    start = chess.Board()
    lines = [Line(1, start, (), (chess.polyglot.zobrist_hash(start),))]
    with open_book(path) as book:
        for _ in range(MAX_PLIES):
            longer: dict[int, Line] = {}
            for line in lines:
                continuations = _continuations(book, line)
                if line.moves and not continuations:
                    yield line.moves
                for each in continuations:
                    longer.setdefault(each.keys[-1], each)
            lines = heapq.nlargest(MAX_LINES, longer.values(), key=lambda line: line.likelihood)
    yield from (line.moves for line in lines)


def _continuations(book: chess.polyglot.MemoryMappedReader, line: Line) -> list[Line]:
    entries = list(book.find_all(line.board))
    total, lines = sum(entry.weight for entry in entries), []
    for entry in entries:
        board = line.board.copy(stack=False)
        board.push(entry.move)
        if (key := chess.polyglot.zobrist_hash(board)) not in line.keys:
            likelihood = line.likelihood * entry.weight / total
            lines.append(
                Line(likelihood, board, (*line.moves, entry.move.uci()), (*line.keys, key))
            )
    return lines
