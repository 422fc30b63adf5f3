"""A user's Syzygy tables, read by python-chess. That is too slow for any position but the root."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import chess
import chess.syzygy

from playout.errors import PlayoutError
from playout.files import expand_home
from playout.games.chess.rules import QUIET_LIMIT

WIN, LOSS = 2, -2
"""In Syzygy's terms, where 1 and -1 are results that the fifty-move rule makes draws."""


class Verdict(NamedTuple):
    """On a move, for the side that makes it."""

    result: int
    distance: int
    """Plies until a capture or a pawn's move, this one included, or 0 for mate."""

    @property
    def score(self) -> float:
        return 1 if self.result == WIN else 0 if self.result == LOSS else 0.5


class Syzygy:
    def __init__(self, folders: Path) -> None:
        self._folders, self._tables = folders, chess.syzygy.Tablebase()
        endings: list[str] = []
        for folder in map(expand_home, filter(None, str(folders).split(os.pathsep))):
            try:
                self._tables.add_directory(str(folder))
            except OSError as error:
                raise PlayoutError(
                    f"Cannot read the tables in {folder}: {error.strerror}."
                ) from None
            endings += (file.stem for file in folder.glob("K*vK*.rtbw"))
        if not endings:
            raise PlayoutError(f"There are no Syzygy tables, such as KQvK.rtbw, in {folders}.")
        self._most_men = max(map(len, endings)) - len("v")

    def verdicts(self, board: chess.Board) -> dict[str, Verdict]:
        """On the moves that lead into the tables."""
        if board.occupied.bit_count() > self._most_men + 1:
            return {}
        try:
            found = {move.uci(): self._verdict(board, move) for move in board.legal_moves}
        except Exception as error:  # A damaged table fails in many ways.
            raise PlayoutError(f"A table in {self._folders} is damaged: {error}.") from None
        return {move: verdict for move, verdict in found.items() if verdict}

    def _verdict(self, board: chess.Board, move: chess.Move) -> Verdict | None:
        reply = board.copy(stack=False)
        reply.push(move)
        if reply.is_checkmate():
            return Verdict(WIN, 0)
        if (theirs := self._tables.get_wdl(reply)) is None:
            return None
        plies = abs(self._tables.get_dtz(reply) or 0) if reply.halfmove_clock else 0
        is_late = abs(theirs) == WIN and reply.halfmove_clock + plies > QUIET_LIMIT
        return Verdict(-theirs // 2 if is_late else -theirs, 1 + plies)


def best_moves(verdicts: Mapping[str, Verdict], legal: list[str]) -> list[str]:
    """The wins that make most progress, or else all moves that are no worse than another."""
    best = max((verdict.result for verdict in verdicts.values()), default=0)
    if best == WIN:
        wins = {move: each.distance for move, each in verdicts.items() if each.result == WIN}
        return [move for move, distance in wins.items() if distance == min(wins.values())]
    least = best if len(verdicts) == len(legal) else max(best, LOSS + 1)
    return [move for move in legal if move not in verdicts or verdicts[move].result >= least]
