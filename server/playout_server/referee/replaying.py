"""A game that was played elsewhere, checked and turned into the events of a match."""

import hashlib
import time

from playout.errors import IllegalMoveError, PlayoutError
from playout.game import Game
from playout.protocol.frames import encode
from playout.protocol.parts import Occupant, Result
from playout.protocol.stats import Stats
from playout.protocol.uploads import ImportedMove, Upload
from playout.units import own_units, reward_for
from playout_server.names import id_from, plain
from playout_server.referee.match import Terms
from playout_server.referee.seating import draft
from playout_server.referee.transition import Transition

MAX_DETAIL = 200


def id_of(upload: Upload) -> str:
    """The same game always gets the same id, so that importing a file again adds nothing."""
    return id_from(hashlib.sha256(upload.model_dump_json(exclude={"id"}).encode()).digest())


def replay(game: type[Game], upload: Upload, importer: str) -> tuple[list[bytes], Transition]:
    """The events before the end as JSON, which takes far less room, and the end itself."""
    first = game.setup(upload.position, upload.options, upload.players)
    if upload.outcome.scores and set(upload.outcome.scores) != set(first.players()):
        raise PlayoutError("The outcome must score every seat, or none.", "bad_seats")
    terms = Terms(
        game=upload.game,
        options=upload.options or {},
        start=str(first),
        clock=upload.clock,
        created=time.time() if upload.created is None else upload.created,
        creator=importer,
        tags=upload.tags,
        imported=True,
    )
    seats: dict[str, Occupant | None] = {
        seat: Occupant(name=plain(upload.players[seat]) or "?", kind="human", player="")
        for seat in first.players()
    }
    transition = Transition(draft(id_of(upload), terms, first, seats, {}, ()), now=0)
    transition.match.status, transition.match.clocks = "live", _first_clocks(upload, list(seats))
    earlier = [encode(transition.announce().events.pop())]
    for ply in range(len(upload.moves)):
        _play(transition, upload, ply)
        earlier.append(encode(transition.events.pop()))
    outcome = upload.outcome
    reason, detail = plain(outcome.reason)[:64], plain(outcome.detail or "")[:MAX_DETAIL]
    result = Result(scores=outcome.scores, reason=reason, detail=detail or None)
    if (bounds := own_units(first)) and outcome.scores:
        result.reward = reward_for(outcome.scores[first.players()[0]], bounds)
    return earlier, transition.end(result)


def _first_clocks(upload: Upload, seats: list[str]) -> dict[str, float]:
    is_timed = any(move.clock is not None for move in upload.moves)
    return dict.fromkeys(seats, upload.clock.initial) if upload.clock and is_timed else {}


def _play(transition: Transition, upload: Upload, ply: int) -> None:
    match, given = transition.match, upload.moves[ply]
    position = match.position
    if (outcome := position.outcome()) and not position.may_go_on():
        raise IllegalMoveError(
            f"Move {ply + 1} comes after the end of the game ({outcome.reason})."
        )
    try:
        move = position.read_move(given.move)
    except PlayoutError as error:
        raise PlayoutError(f"Move {ply + 1}: {error}", error.code) from None
    seat, after = position.turn(), position.play(move)
    if seat in match.seats:
        # A move for which the file has no clock gets none.
        match.clocks = {} if given.clock is None else {**match.clocks, seat: given.clock / 1000}
    over = after.outcome() and (ply == len(upload.moves) - 1 or not after.may_go_on())
    transition.log_move(seat, move, after, None if over else after.turn(), _stats(given))


def _stats(move: ImportedMove) -> Stats | None:
    if move.value is None:
        return None
    return Stats(
        value=move.value,
        scored=True,
        centipawns=move.centipawns,
        mate=move.mate,
        depth=move.depth or 0,
    )
