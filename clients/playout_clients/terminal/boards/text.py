"""The board for any other game: its own picture in text, and a button for each move."""

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import ItemGrid, ScrollableContainer, VerticalScroll
from textual.content import Content
from textual.widgets import Button, Static

from playout.errors import printable
from playout_clients.terminal.boards.board import Board
from playout_clients.terminal.scene import Scene
from playout_clients.terminal.words import diagram

MAX_BUTTONS = 120
COMMAND_KEYS = "tumil"
"""Each begins a typed move instead, while a legal move begins with it."""
LEAVING_KEYS = "qx"
"""These ask a question, which gives way if the next key makes a move of them."""


class MoveButtons(ItemGrid):
    moves: list[str] = []
    cursor = 0

    def compose(self) -> ComposeResult:
        self.min_column_width = max((len(move) for move in self.moves), default=0) + 5
        for index, move in enumerate(self.moves):
            button = Button(Content(printable(move)), name=move, compact=True)
            button.can_focus, button.active_effect_duration = False, 0
            yield button.set_class(index == self.cursor, "cursor")


class TextBoard(Board):
    DEFAULT_CSS = """
    TextBoard ScrollableContainer { align: center middle; scrollbar-size: 1 1; }
    TextBoard Static { width: auto; }
    TextBoard VerticalScroll { height: auto; max-height: 7; margin: 1 2; scrollbar-size: 1 1; }
    TextBoard MoveButtons { grid-gutter: 1 1; }
    TextBoard Button.-style-default { width: 1fr; min-width: 3; background: $secondary; }
    TextBoard Button.-style-default.cursor { background: $primary; color: $background; }
    """
    prompt = "Click a move, use the arrows and Enter, or type it."
    keys = (("Click", "Play that move"), ("Arrows, Enter", "Pick a move"), ("/", "Type a move"))
    BINDINGS = [
        Binding("left,up", "play_cursor(-1)", show=False),
        Binding("right,down", "play_cursor(1)", show=False),
        Binding("enter,space", "play_chosen", show=False),
    ]

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._text = Static(self._diagram())
        self._buttons = MoveButtons()
        self._buttons.moves = self.button_moves()

    def compose(self) -> ComposeResult:
        yield ScrollableContainer(self._text, can_focus=False)
        yield VerticalScroll(self._buttons, can_focus=False)

    def button_moves(self) -> list[str]:
        return list(self.scene.legal[:MAX_BUTTONS])

    def redraw(self, before: Scene) -> None:
        if self.scene.step != before.step:
            self._text.update(self._diagram())
        if self.scene.legal != before.legal:
            self._buttons.moves, self._buttons.cursor = self.button_moves(), 0
            self._buttons.refresh(recompose=True)
        if self.scene.hint != before.hint and self.scene.hint in self._buttons.moves:
            self.action_play_cursor(
                self._buttons.moves.index(self.scene.hint) - self._buttons.cursor
            )

    def begins_move(self, letter: str) -> bool:
        if letter in COMMAND_KEYS:
            return any(move.startswith(letter) for move in self.scene.legal)
        return letter.isalnum() and letter not in LEAVING_KEYS

    def keys_after(self, letter: str) -> str:
        return "".join(move[1:2] for move in self.scene.legal if move.startswith(letter))

    def action_play_cursor(self, change: int) -> None:
        buttons = self._buttons
        buttons.cursor = (buttons.cursor + change) % max(1, len(buttons.moves))
        for index, button in enumerate(buttons.children):
            button.set_class(index == buttons.cursor, "cursor")
            if index == buttons.cursor:
                button.scroll_visible(animate=False)

    def action_play_chosen(self) -> None:
        if self._buttons.moves:
            self.pick(self._buttons.moves[self._buttons.cursor])

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.pick(event.button.name or "")

    def _diagram(self) -> Text:
        step = self.scene.step
        return Text(diagram(step.view, step.position), no_wrap=True)
