"""One match as a viewer knows it: every position so far, the searches, and the running clocks."""

import time
from itertools import takewhile

from playout.client.following import advance
from playout.errors import PlayoutError
from playout.game import Game
from playout.games import find_game
from playout.protocol.frames import Event
from playout.protocol.replies import Clock, Moved, Presence, Rematched, Snapshot, Thinking
from playout_clients.terminal.scene import Search, Step
from playout_clients.terminal.words import holder

MatchFrame = Event | Thinking | Presence | Clock | Rematched


class Timeline:
    def __init__(self, match: Snapshot) -> None:
        self.match = match
        self.rematch: str | None = None
        self._steps: dict[int, Step] = {}
        self._thinking: Thinking | None = None
        self._absent: dict[str, float | None] = {}
        self._clocks_read = time.monotonic()
        self._held = False
        self.apply(match)

    @property
    def plies(self) -> int:
        return len(self.match.moves)

    def apply(self, frame: MatchFrame) -> None:
        """An event that the match already holds still adds its position and its statistics."""
        if isinstance(frame, Thinking):
            if frame.ply == self.plies:
                self._thinking = frame
        elif isinstance(frame, Rematched):
            self.rematch = frame.next
        elif isinstance(frame, Presence):
            self._note_presence(frame)
        elif isinstance(frame, Clock):
            self._held, self._clocks_read = not frame.running, time.monotonic()
        # After a reconnection, a live event can overtake those that were missed. It comes again.
        elif isinstance(frame, Snapshot) or frame.seq <= self.match.seq + 1:
            self._advance(frame)
            self._record(frame)

    def step(self, plies: int) -> Step | None:
        """The position after so many moves, unless neither the feed nor the rules can tell."""
        if plies not in self._steps:
            self._replay()
        return self._steps.get(plies)

    def movers(self) -> list[str | None]:
        """The seat that made each move."""
        if any(ply not in self._steps for ply in range(self.plies)):
            self._replay()
        return [step.turn if (step := self._steps.get(ply)) else None for ply in range(self.plies)]

    def rules(self, position: str) -> Game | None:
        """A position of this match, if its game is installed here."""
        try:
            return find_game(self.match.game).setup(position, self.match.options, self.match.seats)
        except PlayoutError:
            return None

    def running_search(self) -> Search | None:
        if (thinking := self._thinking) is None or self.match.outcome:
            return None
        name, root = holder(self.match, thinking.seat), self.rules(self.match.position)
        return Search(name, thinking.seat, thinking.stats, root)

    def search_behind(self, plies: int) -> Search | None:
        """The search that chose the last of so many moves, if a bot made it."""
        step = self._steps.get(plies)
        if not step or not step.stats or not (before := self.step(plies - 1)) or not before.turn:
            return None
        name, root = holder(self.match, before.turn), self.rules(before.position)
        return Search(name, before.turn, step.stats, root, step.move)

    def time_left(self, seat: str) -> float | None:
        """Milliseconds on a seat's clock at this moment."""
        match = self.match
        if not match.clocks or seat not in match.clocks:
            return None
        running = match.status == "live" and match.turn == seat and not self._held
        return max(0, match.clocks[seat] - running * 1000 * (time.monotonic() - self._clocks_read))

    def absent(self) -> dict[str, float | None]:
        """Seats whose holders have left, each with the seconds until it forfeits, if it will."""
        now = time.monotonic()
        return {seat: end and max(0, end - now) for seat, end in self._absent.items()}

    def forget_absences(self) -> None:
        """After an outage the server tells only who is still away, and of a clock that it holds."""
        self._absent.clear()
        self._held = False

    def _note_presence(self, frame: Presence) -> None:
        if frame.present:
            self._absent.pop(frame.seat, None)
        elif frame.grace_ms is None:
            self._absent[frame.seat] = None
        else:
            self._absent[frame.seat] = time.monotonic() + frame.grace_ms / 1000

    def _advance(self, event: Event) -> None:
        before, self.match = self.match, advance(self.match, event)
        if self.match is before:
            return
        if hasattr(event, "clocks"):
            self._clocks_read = time.monotonic()
        if self.match.moves != before.moves:
            self._thinking = None
        if isinstance(event, Snapshot):
            pairs = zip(before.moves, event.moves, strict=False)
            shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            self._steps = {ply: step for ply, step in self._steps.items() if ply <= shared}

    def _record(self, event: Event) -> None:
        if isinstance(event, Moved):
            step = Step(event.position, event.view, event.turn, event.move, event.stats)
            self._steps[event.ply + 1] = step
        elif isinstance(event, Snapshot):
            last = event.moves[-1] if event.moves else None
            step = Step(event.position, event.view, event.turn, last)
            self._steps.setdefault(len(event.moves), step)

    def _replay(self) -> None:
        """Fills in the positions that no event brought: an opening, or a match joined midway."""
        position, last = self.rules(self.match.start), None
        for ply, move in enumerate(self.match.moves):
            if position is None or position.outcome() or move not in position.legal():
                return
            self._steps.setdefault(ply, Step(str(position), position.view(), position.turn(), last))
            position, last = position.play(move), move
