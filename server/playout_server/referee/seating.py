"""How a match comes to be: created, joined, declined, or restored from its log."""

from collections.abc import Collection, Sequence
from functools import reduce
from random import Random

from playout.client.following import advance
from playout.errors import PlayoutError, quoted
from playout.game import Game
from playout.protocol.frames import Event
from playout.protocol.parts import Occupant, Result
from playout.protocol.replies import Snapshot
from playout_server.referee.match import Match, Terms
from playout_server.referee.play import require_unfinished
from playout_server.referee.ruling import Ruling


def draft(
    match_id: str,
    terms: Terms,
    first: Game,
    seats: dict[str, Occupant | None],
    reserved: dict[str, str],
    moves: Sequence[str],
) -> Match:
    """A match that nobody has heard of yet. Slow for a long list of moves."""
    match = Match(match_id, terms, seats, reserved, first, first, since=0)
    match.replay(moves)
    if terms.clock:
        match.clocks = dict.fromkeys(seats, terms.clock.initial)
    return match


def create(match: Match, now: float, dice: Random) -> Ruling:
    ruling = Ruling(match, now)
    ruling.match.since = now
    if result := Result.of(match.position):
        ruling.match.status, ruling.match.outcome = "finished", result
        return ruling.announce().end(result)
    return ruling.start_if_full(dice)


def restore(game: type[Game], terms: Terms, events: Sequence[Event]) -> Match:
    """The unfinished match that a log describes, with its clocks stopped at the last event."""
    snapshots = [event for event in events if isinstance(event, Snapshot)]
    last = reduce(advance, events, snapshots[0])
    first = game.setup(terms.start, terms.options, list(last.seats))
    match = draft(last.match, terms, first, last.seats, last.reserved, last.moves)
    match.status, match.seq, match.draw = last.status, last.seq, tuple(last.draw)
    match.clocks = {seat: left / 1000 for seat, left in (last.clocks or {}).items()}
    seen = snapshots[0]
    for event in events:
        plies, seen = len(seen.moves), advance(seen, event)
        if len(seen.moves) < plies:
            match.taken_back = event.seq
    return match


def join(
    match: Match,
    newcomer: Occupant,
    seat: str | None,
    now: float,
    dice: Random,
    deserted: Collection[str] = (),
) -> Ruling:
    """Seats a player. A house bot may also take over a seat that another has `deserted`."""
    require_unfinished(match)
    if seat is None:
        seat = _choose_seat(match, newcomer, deserted)
    elif refusal := _objection(match, newcomer, seat, deserted):
        raise refusal
    if before := match.seats[seat]:
        newcomer = newcomer.model_copy(update={"name": before.name})
    elif seat in match.reserved and seat not in match.terms.invited:
        newcomer = newcomer.model_copy(update={"name": match.reserved[seat]})
    ruling = Ruling(match, now)
    ruling.match.seats = {**match.seats, seat: newcomer}
    ruling.match.reserved = {key: who for key, who in match.reserved.items() if key != seat}
    return ruling.start_if_full(dice)


def decline(match: Match, player: Occupant, reason: str | None, now: float) -> Ruling:
    require_unfinished(match)
    if all(_objection(match, player, seat, ()) for seat in match.reserved):
        raise PlayoutError("No seat of this match is offered to you.", "not_invited")
    return Ruling(match, now).call_off("declined", reason)


def _choose_seat(match: Match, newcomer: Occupant, deserted: Collection[str]) -> str:
    for seat in (*match.reserved, *match.seats):
        if not _objection(match, newcomer, seat, deserted):
            return seat
    raise PlayoutError("No seat of this match is free for you; you can watch it.", "seat_taken")


def _objection(
    match: Match, newcomer: Occupant, seat: str, deserted: Collection[str]
) -> PlayoutError | None:
    if seat not in match.seats:
        message = f"This match has no seat {quoted(seat)}; it has {', '.join(match.seats)}."
        return PlayoutError(message, "bad_seats")
    if holder := match.seats[seat]:
        if newcomer.house and seat in deserted:
            return None
        return PlayoutError(f"{quoted(holder.name)} holds the seat {seat}.", "seat_taken")
    if seat not in match.reserved:
        welcome = not newcomer.house
    elif seat in match.terms.invited:
        welcome = match.terms.invited[seat] == newcomer.player
    else:
        welcome = newcomer.house
    if welcome:
        return None
    wanted = quoted(match.reserved[seat]) if seat in match.reserved else "a guest"
    return PlayoutError(f"The seat {seat} is kept for {wanted}.", "not_invited")
