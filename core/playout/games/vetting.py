"""What a game's class must have before anything is built on it. `playout.testing` goes further."""

import dataclasses
import math
import re
from collections.abc import Iterator
from numbers import Real

from playout.defaults import NoStartError, field_names, gives_way_to_a_field, has_default_parse
from playout.errors import PlayoutError
from playout.game import CHANCE, Game
from playout.loading import LoadError, describe
from playout.once import Rules
from playout.once.symmetries import permutations
from playout.openspiel import OpenSpielGame

MAX_SEATS = 16
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
NAME_RULE = "1 to 64 letters, digits, - or _"


def vet(game: type[Game], where: str) -> None:
    """Raises a `LoadError` that says what the class, which `where` names, lacks."""
    try:
        fault = next(_faults(game), None)
    except (PlayoutError, NoStartError) as error:
        raise LoadError(f"{where} cannot start: {error}") from error
    except Exception as error:
        raise LoadError(f"{where} cannot start: {describe(error)}") from error
    if fault:
        raise LoadError(f"{where} {fault}.")


def _faults(game: type[Game]) -> Iterator[str]:
    """Only the first is taken, so each check can rely on those before it."""
    if missing := sorted(game.__abstractmethods__):
        yield f"must define {', '.join(missing)}"
    yield from _field_faults(game)
    if not (_is_name(game.id) or issubclass(game, OpenSpielGame)):
        yield f"needs an id of {NAME_RULE}"
    yield from _seat_faults(game)
    if not _are_bounds(game.reward_bounds):
        yield "needs reward_bounds of two finite numbers, the worst reward and then the best"
    for name in ("title", "rules", "start"):
        if not isinstance(getattr(game, name), str):
            yield f"needs text as its {name}"
    if not all(isinstance(text, str) for pair in game.named_starts().items() for text in pair):
        yield "needs named_starts that map names to positions as text"
    game.Options.model_json_schema()
    if not isinstance(game.setup(), game):
        yield "must return a position from parse"
    if issubclass(game, Rules):
        permutations(game)


def _field_faults(game: type[Game]) -> Iterator[str]:
    for name in field_names(game):
        is_taken = name in vars(Game) and not gives_way_to_a_field(vars(Game)[name])
        if is_taken or name in Game.__annotations__:
            advice = "rename it, or drop the annotation if it is meant for the whole game"
            yield f"has a field {name}, which hides Game.{name}; {advice}"
    for name in ("turn", "legal", "play", "outcome"):
        if not callable(getattr(game, name)):
            yield f"must have {name} as a method"
    if not dataclasses.is_dataclass(game) and game.__str__ is Game.__str__:
        yield "must be a @dataclass(frozen=True), or else define start, parse and __str__"
    if (game.__str__ is Game.__str__) != has_default_parse(game):
        yield "must define both parse and __str__, or neither; diagram is the picture for people"


def _seat_faults(game: type[Game]) -> Iterator[str]:
    seats = getattr(game, "seats", None)
    if not isinstance(seats, tuple | list) or not 0 < len(seats) <= MAX_SEATS:
        yield f'needs a tuple of 1 to {MAX_SEATS} seats, such as seats = ("a", "b") or ("solo",)'
    elif not all(map(_is_name, seats)) or len({*seats, CHANCE}) <= len(seats):
        yield f"needs seats with different names of {NAME_RULE}, and none called {CHANCE!r}"
    elif not set(game.optional_seats) < set(seats):
        yield "needs optional_seats that are some, but not all, of its seats"


def _is_name(name: object) -> bool:
    return isinstance(name, str) and NAME.fullmatch(name) is not None


def _are_bounds(bounds: object) -> bool:
    return (
        isinstance(bounds, tuple | list)
        and len(bounds) == 2
        and all(isinstance(bound, Real) and math.isfinite(bound) for bound in bounds)
        and bool(bounds[0] < bounds[1])
    )
