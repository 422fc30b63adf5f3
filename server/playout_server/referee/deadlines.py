"""What ends a match when nobody acts. Every unfinished match has a deadline, so none hangs."""

from collections.abc import Mapping
from functools import partial

from playout.protocol.parts import Occupant
from playout_server.referee.match import Match
from playout_server.referee.ruling import Ruling
from playout_server.settings import Limits

Absences = Mapping[str, float]
"""Seat → when its holder left."""


def grace(occupant: Occupant | None, limits: Limits) -> float:
    return limits.bot_grace_seconds if occupant and occupant.kind == "bot" else limits.grace_seconds


def next_deadline(match: Match, absences: Absences, lag: float, limits: Limits) -> float:
    """When `enforce` will next have something to do."""
    deadline = _turn_deadline(match, lag, limits)
    for seat, left in absences.items():
        deadline = min(deadline, left + grace(match.seats[seat], limits))
    return deadline


def enforce(
    match: Match, absences: Absences, lag: float, limits: Limits, now: float
) -> Ruling | None:
    if match.outcome or now < next_deadline(match, absences, lag, limits):
        return None
    if match.status == "open" or match.turn is None:
        return Ruling(match, now).call_off("expired")
    if now >= _turn_deadline(match, lag, limits):
        return flag(match, lag, now) or Ruling(match, now).forfeit(match.turn, "inactivity")
    players = {occupant.player for occupant in match.occupants()}
    if len(players) > 1 and len(absences) == len(match.seats):
        return Ruling(match, now).call_off("abandoned")
    first = min(absences, key=lambda seat: absences[seat] + grace(match.seats[seat], limits))
    return Ruling(match, now).forfeit(first, "abandoned")


def flag(match: Match, lag: float, now: float) -> Ruling | None:
    """Ends the match if the seat to move is out of time, even with `lag` seconds forgiven."""
    if not (match.clocks and match.running and match.turn):
        return None
    if now < match.since + match.clocks[match.turn] + lag:
        return None
    return Ruling(match, now).decide(partial(match.position.timeout, match.turn))


def _turn_deadline(match: Match, lag: float, limits: Limits) -> float:
    if match.status == "open":
        empty = [seat for seat, occupant in match.seats.items() if occupant is None]
        only_bots = all(seat in match.terms.bot_seats for seat in empty)
        return match.since + (limits.offer_seconds if only_bots else limits.open_seconds)
    if match.clocks and match.running and match.turn:
        return match.since + match.clocks[match.turn] + lag
    mover = match.mover()
    by_bot = mover is not None and mover.kind == "bot"
    return match.since + (limits.bot_move_seconds if by_bot else limits.move_seconds)
