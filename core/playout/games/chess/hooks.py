"""What chess offers beyond its rules."""

from pathlib import Path

from playout.hooks import FileFormat, Hooks, NetKeys
from playout.levels import Handicap, Ladder, Levels


class ChessKeys(NetKeys):
    book: Path | None = None
    """A Polyglot book of openings."""
    syzygy: Path | None = None
    """Folders of Syzygy tables, with the system's separator of paths between them."""


LEVELS = Levels(
    ladders={
        2: Ladder(
            (
                Handicap(3, 1.1, 0.35, lapse=0.55, floor=0.07),
                Handicap(4, 0.8, 0.25, lapse=0.27, floor=0.1),
                Handicap(7, 0.7, 0.2, lapse=0.09, floor=0.1),
                Handicap(14, 0.6, 0.12, floor=0.1),
                Handicap(45, 0.45, 0.07),
                Handicap(200, 0.3, 0.04),
                Handicap(1500, 0.2, 0.02),
            )
        ),
    },
    ratings=(690, 1050, 1260, 1520, 1770, 2090, 2530, 2740),
    scale="Ratings are Elo, measured against Stockfish.",
)

HOOKS = Hooks(
    spec_keys=ChessKeys,
    levels=LEVELS,
    formats={
        "pgn": FileFormat(
            write="playout.games.chess.pgn.writing:write_pgn",
            read="playout.games.chess.pgn.reading:read_pgn",
        )
    },
    book="playout.games.chess.book:read_book",
    book_formats="PGN, EPD, or Polyglot with the suffix .bin",
    bot_kinds={"uci": "playout_bots.games.chess.uci.kind:UciKind"},
    expected_score="playout.games.chess.scores:expected_score",
    move_number="playout.games.chess.pgn.reading:move_number",
    stand_in="playout_bots.games.chess.evaluator.stand_in:StandInKernel",
    trainer="playout_clients.games.chess.trainer:train_nets",
    terminal_board="playout_clients.games.chess.board:ChessBoard",
)
