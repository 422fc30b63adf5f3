"""What a user may give a chess bot to look things up in: a book of openings, and tablebases."""

from contextlib import closing, suppress
from pathlib import Path
from random import Random

from playout.errors import PlayoutError
from playout.files import expand_home
from playout.games.chess import Chess
from playout.games.chess.hooks import ChessKeys
from playout.games.chess.polyglot import open_book
from playout.hooks import NO_FILE
from playout.protocol.stats import Stats
from playout_bots.games.chess.tables.syzygy import Syzygy, best_moves


def _given(path: Path | None) -> Path | None:
    return None if path == Path(NO_FILE) else path


class References:
    """Making one refuses files that cannot be read."""

    def __init__(self, keys: ChessKeys) -> None:
        self._book, folders = _given(keys.book), _given(keys.syzygy)
        self._syzygy = Syzygy(folders) if folders else None
        self._from_book(Chess.setup(), Random(0))

    def shortlist(self, position: Chess, dice: Random | None) -> list[str]:
        if dice and (move := self._from_book(position, dice)):
            return [move]
        verdicts = self._syzygy and self._syzygy.verdicts(position.board)
        return best_moves(verdicts, list(position.legal())) if verdicts else []

    def annotate(self, stats: Stats, position: Chess) -> None:
        """The tables' results take the place of the search's estimates."""
        verdicts = self._syzygy.verdicts(position.board) if self._syzygy else {}
        for candidate in stats.candidates:
            if candidate.move in verdicts and candidate.visits and not candidate.proven:
                candidate.value = verdicts[candidate.move].score
        if verdicts and stats.candidates:
            stats.value = stats.candidates[0].value

    def _from_book(self, position: Chess, dice: Random) -> str | None:
        if not self._book:
            return None
        try:
            with closing(open_book(expand_home(self._book))) as book, suppress(IndexError):
                return book.weighted_choice(position.board, random=dice).move.uci()
        except (OSError, PlayoutError) as error:
            cause = f"{error.strerror}." if isinstance(error, OSError) else error
            raise PlayoutError(f"Cannot read the book {self._book}: {cause}") from None
        return None
