"""What all boards share, and the board of a game that brings none."""

from typing import Any

from playout.games import hooks_by_id
from playout.hooks import load_hook
from playout_clients.terminal.boards.board import Board
from playout_clients.terminal.boards.grid import GridBoard
from playout_clients.terminal.boards.grid_view import GridView
from playout_clients.terminal.boards.text import TextBoard


def board_for(game: str | None, view: dict[str, Any] | None) -> type[Board]:
    """`game` is None if its rules are not known here."""
    own = game and hooks_by_id(game).terminal_board
    board: type[Board] = load_hook(own or (GridBoard if GridView.of(view) else TextBoard))
    return board
