"""What ends a match when nobody acts. Every unfinished match has a deadline, so none hangs."""

import math
from collections.abc import Mapping

from playout_server.referee.match import Match
from playout_server.referee.transition import Transition
from playout_server.settings import Limits

Absences = Mapping[str, float]
"""Seat → when its holder left."""

MOVE_GRACE = 0.5
"""Seconds past `move_time`. A bot's own harness keeps the exact time; this is for the rest."""


def absence_deadlines(match: Match, absences: Absences, limits: Limits) -> dict[str, float]:
    """When each absent seat forfeits. While a person is away from a casual match, none does."""
    people = {seat for seat in absences if (held := match.seats[seat]) and held.kind == "human"}
    if people and match.casual:
        return {}
    return {
        seat: left + (limits.grace_seconds if seat in people else limits.bot_grace_seconds)
        for seat, left in absences.items()
    }


def next_deadline(match: Match, absences: Absences, lag: float, limits: Limits) -> float:
    """When `enforce` will next have something to do."""
    deadline = min(_turn_deadline(match, lag, limits), _move_deadline(match, lag))
    if not absences:
        return deadline
    return min([deadline, *absence_deadlines(match, absences, limits).values()])


def enforce(
    match: Match, absences: Absences, lag: float, limits: Limits, now: float
) -> Transition | None:
    if match.outcome or now < next_deadline(match, absences, lag, limits):
        return None
    if match.status == "open" or match.turn is None:
        return _expire(match, now)
    if now >= _move_deadline(match, lag):
        late = f"It made no move within {match.terms.move_time:g} s."
        return Transition(match, now).forfeit(match.turn, "timeout", late)
    if now >= _turn_deadline(match, lag, limits):
        return flag(match, lag, now) or Transition(match, now).forfeit(match.turn, "inactivity")
    players = {occupant.player for occupant in match.occupants()}
    if len(players) > 1 and len(absences) == len(match.seats):
        return Transition(match, now).call_off("abandoned")
    due = absence_deadlines(match, absences, limits)
    return Transition(match, now).forfeit(min(due, key=due.__getitem__), "abandoned")


def flag(match: Match, lag: float, now: float) -> Transition | None:
    """Ends the match if the seat to move is out of time, even with `lag` seconds forgiven."""
    if not (match.clocks and match.running and match.turn):
        return None
    if now < match.since + match.clocks[match.turn] + lag:
        return None
    return Transition(match, now).timeout(match.turn)


def _expire(match: Match, now: float) -> Transition:
    """A house bot that does not come is the server's fault, and gives nobody a win."""
    empty = [seat for seat, occupant in match.seats.items() if occupant is None]
    if match.terms.hosted and empty and all(seat in match.terms.invited for seat in empty):
        return Transition(match, now).walk_over(empty)
    return Transition(match, now).call_off("expired")


def _move_deadline(match: Match, lag: float) -> float:
    if match.terms.move_time and match.running and match.turn:
        return match.since + match.terms.move_time + MOVE_GRACE + lag
    return math.inf


def _turn_deadline(match: Match, lag: float, limits: Limits) -> float:
    if match.status == "open" and match.terms.seat_seconds is not None:
        return match.since + match.terms.seat_seconds
    if match.status == "open":
        empty = [seat for seat, occupant in match.seats.items() if occupant is None]
        only_bots = all(seat in match.terms.bot_seats for seat in empty)
        return match.since + (limits.offer_seconds if only_bots else limits.open_seconds)
    if match.clocks and match.running and match.turn:
        return match.since + match.clocks[match.turn] + lag
    mover = match.mover()
    by_bot = mover is not None and mover.kind == "bot"
    return match.since + (limits.bot_move_seconds if by_bot else limits.move_seconds)
