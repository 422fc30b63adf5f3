"""What a seated player can do."""

from random import Random

from playout.errors import PlayoutError
from playout.protocol.parts import Result
from playout.protocol.requests import Move, Think
from playout_server.referee.match import Match
from playout_server.referee.ruling import Ruling


def match_over(result: Result) -> PlayoutError:
    return PlayoutError(f"The match is over ({result.reason}).", "match_over")


def not_seated() -> PlayoutError:
    return PlayoutError("You hold no seat in this match.", "not_seated")


def require_unfinished(match: Match) -> None:
    if match.outcome:
        raise match_over(match.outcome)


def _seats(match: Match, player: str) -> list[str]:
    """The player's seats in a match that is not over."""
    if not (seats := match.seats_of(player)):
        raise not_seated()
    require_unfinished(match)
    return seats


def _live_seats(match: Match, player: str) -> list[str]:
    seats = _seats(match, player)
    if match.status == "open":
        raise PlayoutError("The match starts once every seat is filled.", "not_started")
    return seats


def predates_takeback(match: Match, request: Move | Think) -> bool:
    return request.seq is not None and request.seq < match.taken_back


def move(match: Match, player: str, request: Move, now: float, lag: float, dice: Random) -> Ruling:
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
    ruling = Ruling(match, now)
    ruling.charge(lag, match.terms.clock.increment if match.terms.clock else 0)
    return ruling.play(match.turn, chosen, request.stats).roll(dice)


def thinker(match: Match, player: str, request: Think) -> str | None:
    """The seat whose search this is, or None if the frame came too late to matter."""
    if not (seats := match.seats_of(player)):
        raise not_seated()
    current = request.ply == len(match.moves) and not predates_takeback(match, request)
    return match.turn if current and match.status == "live" and match.turn in seats else None


def require_hint(match: Match, player: str) -> None:
    seats = _live_seats(match, player)
    if match.terms.rated or match.terms.tournament:
        raise PlayoutError("Hints are for unrated matches outside tournaments.", "not_allowed")
    if match.turn not in seats:
        raise PlayoutError(f"It is {match.turn}'s turn; ask for a hint on yours.", "not_your_turn")


def resign(match: Match, player: str, reason: str, now: float) -> Ruling:
    seats = _seats(match, player)
    if match.status == "open":
        return Ruling(match, now).call_off("aborted")
    return Ruling(match, now).forfeit(match.turn if match.turn in seats else seats[0], reason)


def abort(match: Match, player: str, now: float) -> Ruling:
    if player == match.terms.creator and not match.seats_of(player):
        require_unfinished(match)
        only_bots = all(occupant.kind == "bot" for occupant in match.occupants())
        # A tournament that is interrupted takes its bots with it, and they must not lose for that.
        binding = match.terms.rated and not match.terms.tournament
        if match.status == "live" and (binding or not only_bots):
            message = "A creator can abort only bot play that is unrated or in its tournament."
            raise PlayoutError(message, "not_allowed")
    elif _last_ply(match, _seats(match, player)) is not None:
        raise PlayoutError("You have already moved; you can resign.", "not_allowed")
    return Ruling(match, now).call_off("aborted")


def adjudicate(match: Match, player: str, scores: dict[str, float], now: float) -> Ruling:
    require_unfinished(match)
    only_bots = all(
        who and who.kind == "bot" and who.player != player for who in match.seats.values()
    )
    if player != match.terms.creator or match.terms.rated or not only_bots:
        message = "Only the creator of an unrated match among other bots can adjudicate it."
        raise PlayoutError(message, "not_allowed")
    if scores.keys() != match.seats.keys():
        raise PlayoutError(f"Give a score for each of {', '.join(match.seats)}.", "bad_seats")
    return Ruling(match, now).end(Result(scores=scores, reason="adjudication"))


def draw(match: Match, player: str, agree: bool, now: float) -> Ruling:
    seats = _live_seats(match, player)
    if len(match.seats) == 1:
        raise PlayoutError("There is nobody to agree a draw with.", "not_allowed")
    willing = tuple(seat for seat in match.seats if agree and seat in (*seats, *match.draw))
    if len(willing) == len(match.seats):
        result = Result(scores=dict.fromkeys(match.seats, 0.5), reason="agreement")
        return Ruling(match, now).end(result)
    return Ruling(match, now).propose(seats[0], willing)


def takeback(match: Match, player: str, now: float) -> Ruling:
    seats = _live_seats(match, player)
    others = [occupant for occupant in match.occupants() if occupant.player != player]
    if match.terms.rated or match.terms.tournament or any(o.kind == "human" for o in others):
        message = "Moves are taken back only against bots, in unrated matches outside tournaments."
        raise PlayoutError(message, "not_allowed")
    if (ply := _last_ply(match, seats)) is None:
        raise PlayoutError("You have no move to take back.", "not_allowed")
    ruling = Ruling(match, now)
    ruling.charge()
    ruling.match.replay(match.moves[:ply])
    ruling.match.draw, ruling.match.taken_back, ruling.match.running = (), match.seq + 1, True
    return ruling.announce()


def _last_ply(match: Match, seats: list[str]) -> int | None:
    plies = reversed(range(match.terms.opening, len(match.moves)))
    return next((ply for ply in plies if match.movers[ply] in seats), None)
