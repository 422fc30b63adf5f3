"""What a game need not spell out: its names follow from its class, its text from its fields."""

import dataclasses
import inspect
import json
import re
from collections.abc import Callable, Mapping, Set
from functools import cache
from typing import Any, TypeVar, cast

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_jsonable_python

from playout.errors import PositionError, first_problem, quoted

T = TypeVar("T")


class NoStartError(AttributeError):
    pass


class _Derived:
    def __init__(self, derive: Callable[[Any], object]) -> None:
        self._derive = cache(derive)

    def __get__(self, instance: object, owner: type) -> object:
        return self._derive(owner)


def derived(derive: Callable[[Any], object]) -> Any:
    """A class attribute that is worked out for each subclass that does not set it."""
    return _Derived(derive)


class _UnlessAField:
    def __init__(self, method: Any) -> None:
        self.method, self.__doc__ = method, method.__doc__

    def __get__(self, instance: object, owner: type) -> Any:
        if self.method.__name__ in vars(owner).get("__annotations__", ()):
            raise AttributeError(self.method.__name__)  # Or `dataclass` takes it for a default.
        return self.method.__get__(instance, owner)


def unless_a_field(method: T) -> T:
    """For a method whose name a game may also want for a field, as a maze does `key`."""
    return cast(T, _UnlessAField(method))


def gives_way_to_a_field(member: object) -> bool:
    return isinstance(member, _UnlessAField)


def defines(game: type, name: str) -> bool:
    """Whether the game has its own of such a method."""
    member = inspect.getattr_static(game, name)
    return callable(member) and name not in field_names(game)


def _words(game: type) -> list[str]:
    return re.findall(r"[A-Z]+(?![a-z])\d*|[A-Za-z][a-z]*\d*|\d+", game.__name__)


def id_of(game: type) -> str:
    return "-".join(_words(game)).lower()


def title_of(game: type) -> str:
    return " ".join(_words(game))


def rules_of(game: type) -> str:
    """The docstring, unless it is the signature that `dataclass` puts in place of none."""
    text = inspect.cleandoc(game.__doc__ or "")
    return "" if _is_signature(text, game) else " ".join(text.split())


def _is_signature(text: str, game: type) -> bool:
    return dataclasses.is_dataclass(game) and text == inspect.cleandoc(
        f"{game.__name__}{inspect.signature(game)}".replace(" -> None", "")
    )


def start_of(game: type) -> str:
    if not dataclasses.is_dataclass(game):
        raise NoStartError(f"{game.__name__} has no start, its first position as text.")
    for part in dataclasses.fields(game):
        if part.init and part.default is part.default_factory is dataclasses.MISSING:
            advice = "give it one, or set start to the first position as text"
            raise NoStartError(f"The field {part.name} has no default; {advice}.")
    first: Any = game()
    text = str(first)
    if has_default_parse(game):
        require_same_fields(first, first.parse(text))
    return text


def require_same_fields(position: object, again: object) -> None:
    """A loose annotation, such as a bare `tuple`, brings values back as other types."""
    for name in field_names(position):
        if (was := getattr(position, name)) != (now := getattr(again, name)):
            advice = "annotate it in full"
            raise PositionError(
                f"The field {name} is {was!r}, but reads back as {now!r}; {advice}."
            )


def has_default_parse(game: type) -> bool:
    return sum("parse" in vars(base) for base in game.__mro__) == 1


def field_names(kind: Any) -> list[str]:
    """Those of a dataclass that its constructor takes. Any other class has none."""
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return [part.name for part in fields if part.init]


def write_fields(position: object) -> str:
    """A dataclass as one line of JSON. Equal values give equal text."""
    return json.dumps(position, default=_plain, ensure_ascii=False)


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {name: getattr(value, name) for name in field_names(value)}
    if isinstance(value, Set):
        return sorted(value, key=write_fields)
    return dict(value) if isinstance(value, Mapping) else to_jsonable_python(value)


def read_fields(kind: type[T], text: str) -> T:
    """What `write_fields` wrote, checked against the annotations. Defaults fill any gaps."""
    known = field_names(kind)
    try:
        fields = from_json(text, allow_inf_nan=False)
    except (ValueError, TypeError):
        fields = None
    if not isinstance(fields, dict):
        raise PositionError(f"{quoted(text)} is not a JSON object of {', '.join(known)}.")
    for name in fields:
        if name not in known:
            raise PositionError(f"There is no field {quoted(name)}; there are {', '.join(known)}.")
    try:
        position: T = _adapter(kind).validate_json(text, strict=True)
    except ValidationError as error:
        raise PositionError(f"Bad position: {first_problem(error).rstrip('.')}.") from None
    return position


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
