"""The steps that commands are made of. Each changes the match and logs an event."""

import logging
from collections.abc import Callable, Collection
from random import Random
from typing import Self

from playout.game import CHANCE, Game, Outcome
from playout.loading import describe
from playout.protocol.frames import Event
from playout.protocol.parts import Result
from playout.protocol.replies import Ended, Moved, Proposed
from playout.protocol.stats import Stats
from playout.tournament.results import ABSENT
from playout_server.referee.match import Board, Match
from playout_server.referee.rating import plays_itself

log = logging.getLogger(__name__)

MOST_ROLLS = 10_000
"""Moves of chance in a row. A game that wants more would hold up the whole server."""


class Transition:
    """The match after a command, and its new events. The first of them answers the command."""

    __slots__ = ("events", "match", "now")

    def __init__(self, match: Match, now: float) -> None:
        self.match = match.copy()
        self.now = now
        self.events: list[Event] = []

    def _next_seq(self) -> int:
        self.match.seq += 1
        return self.match.seq

    def charge(self, lag: float = 0, increment: float = 0) -> None:
        """Books the time that the seat to move has used, and starts counting anew."""
        match = self.match
        if match.clocks and match.turn in match.clocks:
            left = max(match.seconds_left(match.turn, self.now - lag), 0)
            match.clocks = {**match.clocks, match.turn: left + increment}
        match.since, match.held_for = self.now, None

    def announce(self) -> Self:
        self._next_seq()
        self.events.append(self.match.snapshot(self.now))
        return self

    def start_if_full(self, dice: Random) -> Self:
        match = self.match
        if match.rated and plays_itself(match):
            match.rated, match.unrated_reason = False, "One player holds every seat."
        if match.status == "open" and all(match.seats.values()):
            match.status, match.since, match.running = "live", self.now, True
            return self.announce().roll(dice)
        return self.announce()

    def play(self, seat: str, move: str, stats: Stats | None = None) -> Self:
        try:
            position = self.match.position.play(move)
            outcome = position.outcome()
            turn = None if outcome else position.turn()
            if not outcome and turn not in self.match.seats and turn != CHANCE:
                raise ValueError(f"it is the turn of {turn!r}, which is no seat in play")
            self.log_move(seat, move, position, turn, stats)
        except Exception as error:
            return self._break_down(error)
        self.match.running = True
        if outcome:
            return self.decide(lambda: outcome)
        match = self.match
        if match.adjudicator and seat != CHANCE:
            match.adjudicator = match.adjudicator.after(seat, stats)
            if scores := match.adjudicator.scores(match.seats, len(match.moves)):
                return self.end(Result(scores=scores, reason="adjudication"))
        return self

    def log_move(
        self, seat: str, move: str, position: Game, turn: str | None, stats: Stats | None
    ) -> None:
        """Asks the game all that it must before it changes the match, since the game may fail."""
        match = self.match
        board = Board.of(position, turn is not None)
        moved = Moved(
            match=match.id,
            seq=match.seq + 1,
            ply=len(match.moves),
            seat=seat,
            move=move,
            notation=match.position.notation(move),
            position=board.text,
            view=board.view,
            turn=turn,
            legal=board.legal,
            clocks=match.clocks_at(self.now),
            stats=stats,
        )
        self.events.append(moved)
        match.seq, match.turn, match.board = moved.seq, turn, board
        match.positions = match.first, position
        match.moves += (move,)
        match.notation += (moved.notation,)
        match.movers += (seat,)
        if match.draw:
            match.draw = (seat,) if seat in match.draw else ()

    def roll(self, dice: Random) -> Self:
        """Plays for chance until a seat is to move."""
        for _ in range(MOST_ROLLS):
            if self.match.turn != CHANCE:
                return self
            position = self.match.position
            try:
                [move] = (_seeded_dice(self.match) or dice).choices(
                    position.legal(), position.chances()
                )
            except Exception as error:
                return self._break_down(error)
            self.play(CHANCE, move)
        endless = ValueError(f"chance moved {MOST_ROLLS:,} times in a row")
        return self if self.match.outcome else self._break_down(endless)

    def propose(self, seat: str, draw: tuple[str, ...]) -> Self:
        self.match.draw = draw
        seq = self._next_seq()
        self.events.append(Proposed(match=self.match.id, seq=seq, seat=seat, draw=list(draw)))
        return self

    def decide(self, judge: Callable[[], Outcome], detail: str | None = None) -> Self:
        try:
            outcome = judge()
            scores = self.match.position.scores(outcome)
            if scores.keys() != self.match.seats.keys():
                raise ValueError("an outcome needs a reward for each seat in play")
            if not all(0 <= score <= 1 for score in scores.values()):
                raise ValueError(f"the rewards {dict(outcome.rewards)} are outside reward_bounds")
            result = Result.at(self.match.position, outcome, detail)
        except Exception as error:
            return self._break_down(error)
        return self.end(result)

    def _break_down(self, error: Exception) -> Self:
        """A fault in a game's code costs this one match, and is held against nobody."""
        log.error("The rules failed in match %s", self.match.id, exc_info=error)
        return self.call_off("game error", describe(error, public=True))

    def forfeit(self, seat: str, reason: str, detail: str | None = None) -> Self:
        return self._lose_by_default(lambda: self.match.position.forfeit(seat, reason), detail)

    def timeout(self, seat: str) -> Self:
        return self._lose_by_default(lambda: self.match.position.timeout(seat))

    def _lose_by_default(self, judge: Callable[[], Outcome], detail: str | None = None) -> Self:
        """A tournament needs its result even if a seat never moved; `end` leaves that unrated."""
        match = self.match
        if match.rated and not match.terms.tournament and not match.everyone_moved():
            return self.call_off("aborted", "A player never moved.")
        return self.decide(judge, detail)

    def walk_over(self, absent: Collection[str], detail: str | None = None) -> Self:
        """Decides a tournament's game that never began."""
        scores = {seat: float(seat not in absent) for seat in self.match.seats}
        return self.end(Result(scores=scores, reason=ABSENT, detail=detail))

    def call_off(self, reason: str, detail: str | None = None) -> Self:
        return self.end(Result(scores={}, reason=reason, detail=detail))

    def end(self, result: Result, seat: str | None = None) -> Self:
        self.charge()
        match = self.match
        match.status, match.outcome, match.turn = "finished", result, None
        match.draw = ()
        clocks = match.clocks_at(self.now)
        ended = Ended(
            match=match.id, seq=self._next_seq(), outcome=result, clocks=clocks, seat=seat
        )
        if match.rated and not (result.scores and match.everyone_moved()):
            match.rated = ended.rated = False
        self.events.append(ended)
        return self


def _seeded_dice(match: Match) -> Random | None:
    """Each roll has a generator of its own, so a restart or a take-back changes no roll."""
    if (seed := match.terms.dice_seed) is None:
        return None
    return Random(f"{seed} {match.movers[match.terms.opening :].count(CHANCE)}")
