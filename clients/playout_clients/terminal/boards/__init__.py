"""A board for each game that ships, and one for all others."""

from playout_clients.terminal.boards.board import Board
from playout_clients.terminal.boards.chess import ChessBoard
from playout_clients.terminal.boards.escape import EscapeBoard
from playout_clients.terminal.boards.ten import TenBoard
from playout_clients.terminal.boards.text import TextBoard

_BOARDS: dict[str, type[Board]] = {"chess": ChessBoard, "escape": EscapeBoard, "ten": TenBoard}


def board_for(game: str) -> type[Board]:
    return _BOARDS.get(game, TextBoard)
