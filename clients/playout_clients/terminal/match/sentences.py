"""What is said of a match: who plays, on which terms, and how it ended."""

from playout.games import hooks_by_id
from playout.protocol.replies import ClockReason, Snapshot
from playout.units import figure
from playout_clients.terminal.words import level_title, sentence

CLOCK_NEWS: dict[ClockReason, str] = {
    "restart": "The server restarted, so this turn's time began anew.",
    "storage": "The server could not store a move, and stopped the clock.",
    "stall": "The server stood still for a moment, and the clock with it.",
}


def _bot_name(game: str, name: str) -> str:
    """A level goes by its name, whether a house bot plays it or a process named by its spec."""
    known = (
        level
        for level in hooks_by_id(game).levels.choices()
        if level.spec == name.removeprefix("@")
    )
    return next(map(level_title, known), name)


def holder(match: Snapshot, seat: str) -> str:
    """Who sits in a seat, or is expected there."""
    if occupant := match.seats.get(seat):
        return _bot_name(match.game, occupant.name) if occupant.kind == "bot" else occupant.name
    return _bot_name(match.game, match.reserved.get(seat, "open" if seat in match.seats else seat))


def seat_and_holder(match: Snapshot, seat: str) -> str:
    return f"{seat} ({holder(match, seat)})"


def result(match: Snapshot, my_seat: str | None = None) -> str:
    """Who won, and why."""
    assert match.outcome is not None
    scores, reason, detail = match.outcome.scores, match.outcome.reason, match.outcome.detail
    why = f": {reason}" if reason else ""
    if not scores:
        return f"{'No result' if match.imported else 'Called off'}{why}. {detail or ''}".strip()
    best = max(scores.values())
    winners = [seat for seat, score in scores.items() if score == best]
    if match.outcome.reward is not None:
        return f"Game over{why}, with a reward of {figure(match.outcome.reward)}."
    if len(scores) == 1:
        return f"Game over{why}, with a score of {best:.3g}."
    if len(winners) == len(scores):
        return f"Draw{why}."
    if my_seat is not None:
        return f"You {'win' if my_seat in winners else 'lose'}{why}."
    names = " and ".join(seat_and_holder(match, seat) for seat in winners)
    return f"{sentence(names)} {'wins' if len(winners) == 1 else 'win'}{why}."


def terms(match: Snapshot) -> str:
    """A match's id, clock and kind."""
    clock = match.clock and f"{match.clock.initial:g}+{match.clock.increment:g}"
    parts = (match.match, clock, match.rated and "rated", match.unlisted and "unlisted")
    return " · ".join(part for part in parts if part)


def waiting(match: Snapshot) -> str:
    empty = [seat for seat, who in match.seats.items() if who is None]
    wanted = (
        f"{holder(match, seat) if seat in match.reserved else 'someone'} to play {seat}"
        for seat in empty
    )
    return f"Waiting for {' and '.join(wanted)}."
