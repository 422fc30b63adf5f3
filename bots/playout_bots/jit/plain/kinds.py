"""What a value can be. The compiler knows each one's kind, and its numbers only when it runs."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from llvmlite import ir

WORD, DOUBLE, BIT, SLOT = ir.IntType(64), ir.DoubleType(), ir.IntType(1), ir.IntType(32)
POINTER = ir.IntType(8).as_pointer()


class UnsupportedError(Exception):
    """Says what to write instead. Whoever knows the line adds that."""


class WidenedError(Exception):
    """A variable that was taken for an integer also holds a float, so the work must start again."""


class Kind:
    noun: str

    @property
    def llvm(self) -> Any:
        raise NotImplementedError


@dataclass(frozen=True)
class Number(Kind):
    noun: str

    @property
    def llvm(self) -> Any:
        return WORD if self is INT else DOUBLE


INT, FLOAT = Number("an integer"), Number("a float")
"""True and False are integers, as they are to Python."""


@dataclass(frozen=True)
class Tuple(Kind):
    items: tuple[Kind, ...]
    names: tuple[str, ...] = ()
    noun = "a tuple"

    @property
    def llvm(self) -> Any:
        return ir.LiteralStructType([item.llvm for item in self.items])


@dataclass(frozen=True)
class Table(Kind):
    """A constant sequence: its items' address, and how many there are."""

    item: Kind
    bounds: tuple[int, int] = (-(2**63), 2**63 - 1)
    """Of the integers in it. Knowing them, LLVM drops the checks of those that are indices."""
    length: int | None = None
    """If it is the same for all that this may be. A loop over it is then unrolled."""
    noun = "a constant sequence"

    @property
    def llvm(self) -> Any:
        return ir.LiteralStructType([self.item.llvm.as_pointer(), WORD])


@dataclass(frozen=True)
class List(Kind):
    """A list on the stack: its items' address, its length's address, and its capacity."""

    item: Kind
    origin: object
    """Where it is made, which is where the kind of its items is widened."""
    noun = "a list"

    @property
    def llvm(self) -> Any:
        return ir.LiteralStructType([self.item.llvm.as_pointer(), WORD.as_pointer(), WORD])


@dataclass(frozen=True)
class Buffer(Kind):
    """An array of the caller's, for Playout's own code. Its indices are not checked."""

    element: Any
    noun = "a buffer"

    @property
    def llvm(self) -> Any:
        return self.element.as_pointer()


@dataclass(frozen=True, eq=False)
class Known(Kind):
    """A Python object that is there while compiling: a constant, a function, a field, the game."""

    thing: Any

    @property
    def noun(self) -> str:  # type: ignore[override]
        return "None" if self.thing is None else f"a {type(self.thing).__name__}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and other.thing is self.thing

    def __hash__(self) -> int:
        return id(self.thing)


class Value(NamedTuple):
    kind: Kind
    code: Any = None


NONE = Value(Known(None))


def known(thing: object) -> Value:
    return Value(Known(thing))


def integer(code: Any) -> Value:
    return Value(INT, WORD(code) if isinstance(code, int) else code)


def widest(one: Kind, other: Kind) -> Kind:
    """The kind that holds both."""
    if one == other:
        return one
    if isinstance(one, Number) and isinstance(other, Number):
        return FLOAT
    if isinstance(one, Tuple) and isinstance(other, Tuple) and len(one.items) == len(other.items):
        return Tuple(tuple(map(widest, one.items, other.items)), one.names or other.names)
    if isinstance(one, Table) and isinstance(other, Table) and one.llvm == other.llvm:
        ends = *one.bounds, *other.bounds
        length = one.length if one.length == other.length else None
        return Table(widest(one.item, other.item), (min(ends), max(ends)), length)
    other_noun = "one of another shape" if one.noun == other.noun else other.noun
    raise UnsupportedError(
        f"this is {one.noun} in one place and {other_noun} in another; keep to one kind of value"
    )
