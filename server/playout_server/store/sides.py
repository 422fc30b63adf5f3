"""A finished match as rows to search by: one for each seat, with all that a filter can ask."""

from functools import lru_cache
from typing import NamedTuple

from playout.protocol.parts import Occupant
from playout.protocol.replies import Snapshot
from playout.spec import canonical_spec

HOUSE = "house "


class Side(NamedTuple):
    seat: str
    player: str
    subject: str
    folded_name: str
    score: float | None
    result: str | None
    """`won`, `drawn` or `lost`; `open` in an imported game with none; None if called off."""
    game: str
    unlisted: bool
    rated: bool
    in_tournament: bool
    created: float


def subject_of(who: Occupant) -> str:
    """Whose results and rating these are: a player's, or those of a house bot's spec."""
    spec = who.name if who.house else who.spec
    return house_subject(spec) if spec else who.player


@lru_cache(maxsize=1024)
def house_subject(spec: str) -> str:
    return HOUSE + canonical_spec(spec)


def sides_of(match: Snapshot) -> list[Side]:
    scores = match.outcome.scores if match.outcome else {}
    no_result = "open" if match.imported else None
    return [
        Side(
            seat,
            who.player if who else "",
            subject_of(who) if who else "",
            who.name.casefold() if who else "",
            scores.get(seat),
            _result(seat, scores) if seat in scores else no_result,
            match.game,
            match.unlisted,
            match.rated,
            match.tournament is not None,
            match.created,
        )
        for seat, who in match.seats.items()
    ]


def _result(seat: str, scores: dict[str, float]) -> str:
    best = max([score for other, score in scores.items() if other != seat], default=0.5)
    return "won" if scores[seat] > best else "lost" if scores[seat] < best else "drawn"
