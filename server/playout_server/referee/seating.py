"""How a match comes to be: created, joined or declined."""

from collections.abc import Collection, Sequence
from random import Random

from playout.errors import PlayoutError, quoted
from playout.game import Game
from playout.protocol.parts import Occupant, Result
from playout.tournament.adjudication import Adjudicator
from playout_server.referee.match import Board, Match, Terms
from playout_server.referee.play import require_unfinished
from playout_server.referee.transition import Transition


def draft(
    match_id: str,
    terms: Terms,
    first: Game,
    seats: dict[str, Occupant | None],
    reserved: dict[str, str],
    moves: Sequence[str],
) -> Match:
    """A match that nobody has heard of yet. Slow for a long list of moves."""
    match = Match(match_id, terms, seats, reserved, Board(terms.start, None, []), rated=terms.rated)
    match.replay(first, moves)
    match.adjudicator = adjudicator_for(terms)
    if terms.clock:
        match.clocks = dict.fromkeys(seats, terms.clock.initial)
    return match


def adjudicator_for(terms: Terms) -> Adjudicator | None:
    return Adjudicator(terms.adjudication) if terms.adjudication else None


def create(match: Match, now: float, dice: Random) -> Transition:
    transition = Transition(match, now)
    transition.match.since = now
    if result := Result.of(match.position):
        transition.match.status, transition.match.outcome = "finished", result
        return transition.announce().end(result)
    return transition.start_if_full(dice)


def join(
    match: Match,
    newcomer: Occupant,
    seat: str | None,
    now: float,
    dice: Random,
    deserted: Collection[str] = (),
) -> Transition:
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
    transition = Transition(match, now)
    transition.match.seats = {**match.seats, seat: newcomer}
    transition.match.reserved = {key: who for key, who in match.reserved.items() if key != seat}
    return transition.start_if_full(dice)


def decline(match: Match, player: Occupant, reason: str | None, now: float) -> Transition:
    require_unfinished(match)
    offered = [seat for seat in match.reserved if not _objection(match, player, seat, ())]
    if not offered:
        raise not_offered()
    if match.terms.hosted and not player.house:
        return Transition(match, now).walk_over(offered, reason)
    result = Result(scores={}, reason="declined", detail=reason)
    return Transition(match, now).end(result, offered[0])


def not_offered() -> PlayoutError:
    return PlayoutError("No seat of this match is offered to you.", "not_invited")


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
