"""A reviewed game, as lines for people and as fields for programs."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from playout.errors import printable
from playout.game import Game
from playout.games import find_game
from playout.hooks import hooks_of, load_hook
from playout.protocol.reviews import ReviewedMove
from playout.protocol.stats import EVEN
from playout.records import Record
from playout.review import accuracy_of


class MarkedMove(NamedTuple):
    ply: int
    number: str
    seat: str
    move: str
    notation: str
    mark: str
    before: float
    """The mover's expected score."""
    after: float
    best: str
    line: list[str]

    def __str__(self) -> str:
        move = f"{self.number} {self.notation}{self.mark}"
        change = f"from {self.before:.0%} to {self.after:.0%} for {self.seat}"
        sequel = f" ({' '.join(self.line)})" if len(self.line) > 1 else ""
        return printable(f"  {move:<16} {change}; better was {self.best}{sequel}")


def first_position(record: Record) -> Game:
    return find_game(record.game).setup(record.start, record.options, record.seats)


def as_lines(record: Record) -> list[str]:
    accuracy = [f"{seat} {share:.0%}" for seat, share in accuracy_of(_reviewed(record)).items()]
    marked = list(map(str, _marked(record))) or ["  No move is marked."]
    return [*marked, printable(f"  Accuracy: {', '.join(accuracy) or 'nobody moved'}")]


def as_fields(record: Record) -> dict[str, Any]:
    reviewed = _reviewed(record)
    return {seat: held.name if held else "?" for seat, held in record.seats.items()} | {
        "moves": [move.model_dump() for move in reviewed],
        "accuracy": accuracy_of(reviewed),
        "values": _values(record),
        "turning_points": [move._asdict() for move in _marked(record) if move.mark != "?!"],
    }


def _reviewed(record: Record) -> list[ReviewedMove]:
    return [move.review for move in record.moves if move.review]


def _values(record: Record) -> list[float]:
    """At the start and after each move: the first seat's of two, or else the last mover's."""
    seats, reviewed = list(record.seats), _reviewed(record)

    def shown(move: ReviewedMove, value: float) -> float:
        return round(1 - value if seats[1:] == [move.seat] else value, 4)

    values = [shown(reviewed[0], reviewed[0].value) if reviewed else EVEN]
    for review in (move.review for move in record.moves):
        values.append(shown(review, review.value - review.loss) if review else values[-1])
    return values


def _marked(record: Record) -> Iterator[MarkedMove]:
    position = first_position(record)
    numbering = hooks_of(type(position)).move_number
    for ply, played in enumerate(record.moves):
        if (review := played.review) and review.mark:
            yield MarkedMove(
                ply,
                load_hook(numbering)(position) if numbering else f"{ply + 1}.",
                review.seat,
                played.move,
                played.notation,
                review.mark,
                review.value,
                round(review.value - review.loss, 4),
                position.notation(review.best),
                list(_written(position, review.line)),
            )
        position = position.play(played.move)


def _written(position: Game, line: list[str]) -> Iterator[str]:
    for move in line:
        if position.outcome() or move not in position.legal():
            return
        yield position.notation(move)
        position = position.play(move)
