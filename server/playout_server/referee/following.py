"""A match from its log alone: after a restart, or as another server changes it."""

from collections.abc import Iterable

from playout.game import CHANCE, Game
from playout.protocol.frames import Event
from playout.protocol.parts import Clocks
from playout.protocol.replies import Clock, Ended, Moved, Snapshot
from playout_server.referee.match import Board, Match, Terms
from playout_server.referee.seating import adjudicator_for

Logged = Event | Clock


def restore(terms: Terms, log: Iterable[tuple[Logged, float]]) -> Match:
    """Takes each entry with its time. This asks nothing of the game, and so is quick."""
    match = None
    for entry, at in log:
        if match is None and not isinstance(entry, Snapshot):
            raise ValueError("its log does not begin with a snapshot")
        match = follow(match or unborn(entry.match, terms), entry, at)
    if match is None:
        raise ValueError("its log is empty")
    return match


def unborn(match_id: str, terms: Terms) -> Match:
    match = Match(match_id, terms, {}, {}, Board(terms.start, None, []))
    match.adjudicator = adjudicator_for(terms)
    return match


def follow(before: Match, entry: Logged, at: float) -> Match:
    """The match after one more entry. Its `positions` are left as they were."""
    match = before.copy()
    if isinstance(entry, Clock):
        match.running, match.held_for = entry.running, entry.reason
        match.clocks, match.since = _seconds(entry.clocks), at
        return match
    match.seq = entry.seq
    if isinstance(entry, Snapshot):
        _take_snapshot(match, entry, at)
    elif isinstance(entry, Moved):
        _take_move(match, entry, at)
    elif isinstance(entry, Ended):
        match.status, match.outcome, match.turn, match.draw = "finished", entry.outcome, None, ()
        match.clocks, match.since = _seconds(entry.clocks), at
        match.rated = match.rated and entry.rated is not False
    else:
        match.draw = tuple(entry.draw)
    return match


def with_positions(match: Match, known: Match) -> tuple[Game, Game]:
    """Those of `match`, from the same match at another moment."""
    goes_on = match.moves[: len(known.moves)] == known.moves
    position, played = (known.position, len(known.moves)) if goes_on else (known.first, 0)
    for move in match.moves[played:]:
        position = position.play(move)
    return known.first, position


def replayed(game: type[Game], restored: Match) -> Match:
    """With its positions, which hold the history that rules count. Slow for a long match."""
    match, terms = restored.copy(), restored.terms
    match.replay(game.setup(terms.start, terms.options, list(match.seats)), match.moves)
    return match


def _seconds(clocks: Clocks) -> dict[str, float]:
    return {seat: left / 1000 for seat, left in (clocks or {}).items()}


def _take_snapshot(match: Match, snapshot: Snapshot, at: float) -> None:
    is_takeback = len(snapshot.moves) < len(match.moves)
    if is_takeback or not match.seats or snapshot.status != match.status:
        match.clocks, match.since = _seconds(snapshot.clocks), at
        match.running, match.held_for = snapshot.status == "live", None
    if is_takeback:
        match.taken_back = snapshot.seq
    match.movers = (match.movers or ("",) * match.terms.opening)[: len(snapshot.moves)]
    match.moves, match.notation = tuple(snapshot.moves), tuple(snapshot.notation)
    match.board = Board(snapshot.position, snapshot.view, snapshot.legal)
    match.seats, match.reserved = snapshot.seats, snapshot.reserved
    match.status, match.turn = snapshot.status, snapshot.turn
    match.draw, match.hints = tuple(snapshot.draw), tuple(snapshot.hints)
    match.rated, match.unrated_reason = snapshot.rated, snapshot.unrated_reason


def _take_move(match: Match, moved: Moved, at: float) -> None:
    match.moves += (moved.move,)
    match.notation += (moved.notation,)
    match.movers += (moved.seat,)
    match.board, match.turn = Board(moved.position, moved.view, moved.legal), moved.turn
    match.clocks, match.since = _seconds(moved.clocks), at
    match.running, match.held_for = True, None
    match.draw = (moved.seat,) if moved.seat in match.draw else ()
    if match.adjudicator and moved.seat != CHANCE:
        match.adjudicator = match.adjudicator.after(moved.seat, moved.stats)
