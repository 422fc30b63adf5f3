"""What the player's app and the spectator's share: showing a match, now or at an earlier move."""

import contextlib
from collections.abc import Iterable
from typing import ClassVar

from textual.binding import Binding
from textual.widget import Widget

from playout.errors import PlayoutError
from playout.games import find_game
from playout.protocol.replies import Snapshot, Thinking
from playout_clients.terminal.apps.layout import LayoutApp
from playout_clients.terminal.boards import board_for
from playout_clients.terminal.match.sentences import (
    CLOCK_NEWS,
    result,
    seat_and_holder,
    terms,
    waiting,
)
from playout_clients.terminal.match.timeline import Timeline
from playout_clients.terminal.match.viewer import Viewer
from playout_clients.terminal.panels.moves import MoveList, rounds
from playout_clients.terminal.panels.seats import SeatsPanel
from playout_clients.terminal.scene import Scene, Search, Step
from playout_clients.terminal.theme import AMBER, GREEN, MUTED, RED
from playout_clients.terminal.words import ply_name, sentence

BADGES = {"open": ("WAITING", AMBER), "live": ("LIVE", GREEN), "finished": ("FINISHED", MUTED)}
LOOK_BACK = 4
"""How many moves old a search may be and still stay on show."""


class MatchApp(LayoutApp):
    BINDINGS = [
        Binding("t", "toggle_search", "Search"),
        Binding("left_square_bracket,left", "step(-1)", show=False),
        Binding("right_square_bracket,right", "step(1)", show=False),
        Binding("home", "step(None, 0)", show=False),
        Binding("end", "step(None, None)", show=False),
    ]
    keys: ClassVar[tuple[tuple[str, str], ...]] = (
        ("[ ] Home End", "Step through the moves; or click one"),
        ("t", "Hide or show the bot's search"),
    )

    def __init__(self, viewer: Viewer) -> None:
        super().__init__()
        self.viewer = viewer
        self.seats_panel = SeatsPanel()
        self.reviewing: int | None = None
        """How many moves the board shows, while that is not all of them."""
        self._drawn: Snapshot | None = None

    def panels(self) -> Iterable[Widget]:
        return self.seats_panel, *super().panels()

    def on_mount(self) -> None:
        self.keep_running(self._listen)
        self.redraw()

    async def _listen(self) -> None:
        async for frame in self.viewer.changes():
            if not isinstance(frame, Thinking):
                self.changed()
            self.redraw_soon()

    def changed(self) -> None:
        """Called after each frame but a bot's thinking."""

    def rules(self) -> str:
        with contextlib.suppress(PlayoutError):
            if timeline := self.viewer.timeline:
                return find_game(timeline.match.game).rules
        return ""

    def redraw(self) -> None:
        if (timeline := self.viewer.timeline) is None:
            return
        match = timeline.match
        if match is not self._drawn:
            self._notice(match)
        plies = timeline.plies if self.reviewing is None else self.reviewing
        search, fresh = self._search(timeline, plies)
        badge = ("RECONNECTING", RED) if self.viewer.lost else BADGES[match.status]
        self.show_title(match.game, terms(match), *badge)
        scene = self._scene(timeline, search if fresh else None)
        known = match.game if timeline.is_known_here else None
        self.show_scene(board_for(known, scene.step.view), scene)
        self.seats_panel.show(timeline, self.viewer.my_seat, self.viewer.lost)
        bots = any(who and who.kind == "bot" for who in match.seats.values())
        self.search_panel.display = self.shows_search and (bots or search is not None)
        self.search_panel.show(search, _why_no_search(match))
        self.move_list.show(
            match.notation, rounds(timeline.movers(), next(iter(match.seats))), plies
        )
        self._show_state(timeline)

    def _show_state(self, timeline: Timeline) -> None:
        match = timeline.match
        if self.viewer.lost:
            self.refusal = None
            self.show_status([self.outage()], AMBER)
        elif self.reviewing is not None:
            place = f"{ply_name(len(match.seats))} {self.reviewing} of {timeline.plies}"
            why = ", where it is your turn" if self.legal() else ""
            self.show_status([f"After {place}. End goes to the latest{why}."], AMBER)
        elif match.outcome:
            self.show_status(self.status(match), f"bold {AMBER}")
        else:
            reason = timeline.clocks.reason
            notes = (reason and CLOCK_NEWS[reason], not match.moves and match.unrated_reason)
            self.show_status([*self.status(match), *(note for note in notes if note)])

    def outage(self) -> str:
        return "The connection was lost. Reconnecting…"

    def status(self, match: Snapshot) -> list[str]:
        if match.outcome:
            return [result(match, self.viewer.my_seat)]
        if match.status == "open":
            return [waiting(match)]
        offers = "".join(f" {sentence(seat)} offers a draw." for seat in match.draw)
        return [f"{sentence(seat_and_holder(match, match.turn or ''))} to move.{offers}"]

    def legal(self) -> list[str]:
        """The moves that the viewer may make."""
        return []

    def hint(self) -> str | None:
        """The move that the viewer has been advised to make."""
        return None

    def _notice(self, match: Snapshot) -> None:
        drawn, self._drawn = self._drawn, match
        other = drawn is None or drawn.match != match.match
        if other or (self.reviewing or 0) >= len(match.moves):
            self.reviewing = None
        if drawn is None or other or (drawn.status, drawn.draw) != (match.status, match.draw):
            self.refusal = None
        self.refresh_bindings()

    def _search(self, timeline: Timeline, plies: int) -> tuple[Search | None, bool]:
        """The search to show, and whether it is recent enough to draw on the board."""
        if not self.shows_search:
            return None, False
        if self.reviewing is None and (running := timeline.running_search()):
            return running, True
        for earlier in range(plies, max(0, plies - LOOK_BACK), -1):
            if search := timeline.search_behind(earlier):
                return search, earlier == plies
        return None, False

    def _scene(self, timeline: Timeline, search: Search | None) -> Scene:
        match, my_seat = timeline.match, self.viewer.my_seat
        if self.reviewing is not None and (step := timeline.step(self.reviewing)):
            return Scene(step, my_seat, search=search)
        step = Step(
            match.position, match.view, match.turn, match.moves[-1] if match.moves else None
        )
        playing = my_seat is not None and match.status == "live"
        return Scene(step, my_seat, playing, self.legal(), search, self.hint())

    def action_step(self, change: int | None, to: int | None = None) -> None:
        if (timeline := self.viewer.timeline) is None:
            return
        if change is not None:
            to = max(0, (timeline.plies if self.reviewing is None else self.reviewing) + change)
        self.refusal = None
        if to is None or to >= timeline.plies:
            self.reviewing = None
        elif timeline.step(to):
            self.reviewing = to
        else:
            self.refusal = "That position came before you joined, and the game is not installed."
        self.redraw()

    def on_move_list_chosen(self, event: MoveList.Chosen) -> None:
        self.action_step(None, max(0, event.plies))


def _why_no_search(match: Snapshot) -> str:
    kinds = {who.kind for who in match.seats.values() if who}
    if match.rated and not match.outcome and kinds == {"human", "bot"}:
        return "In a rated match, the bot's search is shown once the match is over."
    return "A bot's search shows here while it thinks."
