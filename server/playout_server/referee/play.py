"""What players can do in a match. Whether the sender may is for `permissions` to say, first."""

from random import Random

from playout.errors import PlayoutError
from playout.protocol.parts import Result
from playout.protocol.requests import Move, Resign, Takeback, Think
from playout_server.names import plain
from playout_server.referee.match import Match
from playout_server.referee.transition import Transition

LEAST_AFTER_TAKEBACK = 1.0
"""Seconds. Returning the increment takes no clock below this, so that it loses nobody the match."""


def match_over(result: Result) -> PlayoutError:
    return PlayoutError(f"The match is over ({result.reason}).", "match_over")


def require_unfinished(match: Match) -> None:
    if match.outcome:
        raise match_over(match.outcome)


def _live_seats(match: Match, player: str) -> list[str]:
    require_unfinished(match)
    if match.status == "open":
        raise PlayoutError("The match starts once every seat is filled.", "not_started")
    return match.seats_of(player)


def predates_takeback(match: Match, request: Move | Think | Takeback) -> bool:
    return request.seq is not None and request.seq < match.taken_back


def move(
    match: Match, player: str, request: Move, now: float, lag: float, dice: Random
) -> Transition:
    """Plays a move, whose sender is not charged for `lag` seconds."""
    seats = _live_seats(match, player)
    if predates_takeback(match, request):
        raise PlayoutError("That move answers a position that was taken back.", "stale_move")
    if match.turn not in seats:
        raise PlayoutError(f"It is {match.turn}'s turn, not yours.", "not_your_turn")
    if request.ply != len(match.moves):
        message = f"The match is at ply {len(match.moves)}, not {request.ply}."
        raise PlayoutError(message, "wrong_ply")
    chosen = match.position.read_move(request.move)
    transition = Transition(match, now)
    transition.charge(lag, match.terms.increment)
    return transition.play(match.turn, chosen, request.stats).roll(dice)


def thinker(match: Match, player: str, request: Think) -> str | None:
    """The seat whose search this is, or None if the frame came too late to matter."""
    current = request.ply == len(match.moves) and not predates_takeback(match, request)
    to_move = match.status == "live" and match.turn in match.seats_of(player)
    return match.turn if current and to_move else None


def require_turn(match: Match, player: str) -> None:
    if match.turn not in _live_seats(match, player):
        raise PlayoutError(f"It is {match.turn}'s turn, not yours.", "not_your_turn")


def allow_hints(match: Match, player: str, agree: bool, now: float) -> Transition:
    require_unfinished(match)
    own, transition = match.seats_of(player), Transition(match, now)
    transition.match.hints = tuple(
        seat for seat in match.seats if (agree if seat in own else seat in match.hints)
    )
    return transition.announce()


def resign(match: Match, player: str, request: Resign, now: float) -> Transition:
    if match.status == "open" and match.terms.hosted:
        return Transition(match, now).walk_over(match.seats_of(player))
    if match.status == "open":
        return abort(match, now)
    seats = _live_seats(match, player)
    seat = match.turn if match.turn in seats else seats[0]
    return Transition(match, now).forfeit(seat, request.reason, plain(request.detail or "") or None)


def abort(match: Match, now: float) -> Transition:
    require_unfinished(match)
    return Transition(match, now).call_off("aborted")


def adjudicate(match: Match, scores: dict[str, float], now: float) -> Transition:
    require_unfinished(match)
    if scores.keys() != match.seats.keys():
        raise PlayoutError(f"Give a score for each of {', '.join(match.seats)}.", "bad_seats")
    return Transition(match, now).end(Result(scores=scores, reason="adjudication"))


def draw(match: Match, player: str, agree: bool, now: float) -> Transition:
    seats = _live_seats(match, player)
    if len(match.seats) == 1:
        raise PlayoutError("There is nobody to agree a draw with.", "not_allowed")
    willing = tuple(seat for seat in match.seats if agree and seat in (*seats, *match.draw))
    if len(willing) == len(match.seats):
        result = Result(scores=dict.fromkeys(match.seats, 0.5), reason="agreement")
        return Transition(match, now).end(result)
    return Transition(match, now).propose(seats[0], willing)


def takeback(match: Match, player: str, request: Takeback, now: float) -> Transition:
    ply = last_ply(match, _live_seats(match, player))
    if predates_takeback(match, request):
        raise PlayoutError("That move has been taken back already.", "stale_move")
    if ply is None:
        raise PlayoutError("You have no move to take back.", "not_allowed")
    transition = Transition(match, now)
    transition.charge()
    after = transition.match
    after.clocks = {seat: _without_increments(match, after, seat, ply) for seat in match.clocks}
    after.replay(match.first, match.moves[:ply])
    after.draw, after.taken_back, after.running = (), match.seq + 1, True
    return transition.announce()


def _without_increments(match: Match, charged: Match, seat: str, ply: int) -> float:
    """The seat's clock, less what its moves from `ply` on had earned it."""
    earned = match.movers[ply:].count(seat) * match.terms.increment
    at_its_move = max(match.clocks[seat] - earned, 0)
    return max(charged.clocks[seat] - earned, min(at_its_move, LEAST_AFTER_TAKEBACK))


def last_ply(match: Match, seats: list[str]) -> int | None:
    """The last move that any of these seats made, the opening apart."""
    plies = reversed(range(match.terms.opening, len(match.moves)))
    return next((ply for ply in plies if match.movers[ply] in seats), None)
