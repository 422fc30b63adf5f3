"""The numbers and tables that rules read from their module or their class."""

from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral, Real
from typing import Any

import numpy as np
from llvmlite import ir

from playout_bots.jit.plain.kinds import (
    FLOAT,
    INT,
    WORD,
    Kind,
    Table,
    Tuple,
    UnsupportedError,
    Value,
)

SEQUENCES = (tuple, list, range, np.ndarray)
LONGEST_TUPLE = 4
"""A longer one is a table in memory."""
ADVICE = {
    str: "text cannot be compiled; use a number, such as a move's index in `moves`",
    dict: "a dict cannot be compiled; use a tuple, indexed by number",
    set: "a set cannot be compiled; use a tuple",
    type(None): "None cannot be used as a value; use a number such as -1",
}


def is_data(thing: object) -> bool:
    return isinstance(thing, (Real, np.bool_, *SEQUENCES))


def constant(module: Any, thing: object) -> Value:
    kind = _kind_of([thing])
    return Value(kind, _code(module, kind, thing))


def _kind_of(things: Sequence[Any]) -> Kind:
    """The one kind for all of these, which stand side by side in a table."""
    for thing in things:
        if not is_data(thing):
            advice = f"a {type(thing).__name__} cannot be compiled; use numbers and tuples of them"
            raise UnsupportedError(ADVICE.get(type(thing), advice))
    if not any(isinstance(thing, SEQUENCES) for thing in things):
        return INT if all(isinstance(thing, Integral | np.bool_) for thing in things) else FLOAT
    if not all(isinstance(thing, SEQUENCES) for thing in things):
        raise UnsupportedError("this table mixes numbers and sequences; give it one or the other")
    names, lengths = getattr(things[0], "_fields", ()), set(map(len, things))
    if len(lengths) == 1 and (names or 0 < min(lengths) <= LONGEST_TUPLE):
        columns = list(zip(*things, strict=True))
        if names or not any(isinstance(item, SEQUENCES) for column in columns for item in column):
            return Tuple(tuple(map(_kind_of, columns)), names)
    items = [item for thing in things for item in thing]
    kind, whole = _kind_of(items), list(_integers(items)) or [0]
    return Table(kind, (min(whole), max(whole)), min(lengths) if len(lengths) == 1 else None)


def _integers(things: Iterable[Any]) -> Iterator[int]:
    for thing in things:
        if isinstance(thing, SEQUENCES):
            yield from _integers(thing)
        elif isinstance(thing, Integral | np.bool_):
            yield int(thing)


def _code(module: Any, kind: Kind, thing: Any) -> Any:
    if isinstance(kind, Tuple):
        return kind.llvm([_code(module, *pair) for pair in zip(kind.items, thing, strict=True)])
    if isinstance(kind, Table):
        array = ir.ArrayType(kind.item.llvm, len(thing))
        items = array([_code(module, kind.item, item) for item in thing])
        table = ir.GlobalVariable(module, array, module.get_unique_name("table"))
        table.initializer, table.global_constant, table.linkage = items, True, "private"
        return kind.llvm([table.gep([WORD(0), WORD(0)]), WORD(len(thing))])
    if kind is INT and not -(2**63) <= int(thing) < 2**63:
        raise UnsupportedError(f"{thing} does not fit in 64 bits; use smaller numbers")
    return kind.llvm(int(thing) if kind is INT else float(thing))
