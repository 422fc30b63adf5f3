"""Tuples, tables, lists, fields and ranges: their lengths and their items."""

import ast
from collections.abc import Callable, Hashable
from functools import reduce
from typing import Any, NamedTuple

from llvmlite import ir

from playout_bots.jit.plain import state
from playout_bots.jit.plain.arithmetic import compare, operate
from playout_bots.jit.plain.frame import Frame
from playout_bots.jit.plain.kinds import (
    BIT,
    DOUBLE,
    FLOAT,
    INT,
    SLOT,
    WORD,
    Buffer,
    Kind,
    Known,
    List,
    Number,
    Table,
    Tuple,
    UnsupportedError,
    Value,
    WidenedError,
    integer,
    widest,
)

LIST_CAPACITY = 2048
OUTSIDE = "the index {} is out of range"


class Items(NamedTuple):
    """Anything that a loop can walk."""

    length: Callable[[], Any]
    at: Callable[[Any], Value]
    """Unchecked."""


def items_of(frame: Frame, value: Value) -> Items:
    builder = frame.builder
    if field := state.field_of(value):
        return Items(lambda: WORD(field.size), lambda slot: state.load(frame, field, slot))
    kind, code = value = frame.runtime(value)
    if isinstance(kind, Tuple) and kind.items:
        item = reduce(widest, kind.items)
        alike = Tuple((item,) * len(kind.items))
        builder.store(frame.converted(value, alike), room := frame.reserve(alike.llvm))
        first = builder.bitcast(room, item.llvm.as_pointer())
        kind, code = frame.packed(Table(item), [first, WORD(len(alike.items))])
    if not isinstance(kind, Table | List):
        advice = "; index a grid as [row, column]" if kind is INT else ""
        raise UnsupportedError(f"this needs a sequence, not {kind.noun}{advice}")
    first, length = builder.extract_value(code, 0), builder.extract_value(code, 1)
    if isinstance(kind, Table) and kind.length is not None:
        length = WORD(kind.length)
    bounds = kind.bounds if isinstance(kind, Table) else Table.bounds
    return Items(
        lambda: builder.load(length) if isinstance(kind, List) else length,
        lambda index: _load(frame, kind.item, builder.gep(first, [index], True), bounds),
    )


def _load(frame: Frame, kind: Kind, address: Any, bounds: tuple[int, int]) -> Value:
    if isinstance(kind, Tuple):
        places = (frame.builder.gep(address, [SLOT(0), SLOT(at)]) for at in range(len(kind.items)))
        parts = [_load(frame, *part, bounds) for part in zip(kind.items, places, strict=True)]
        return frame.packed(kind, [part.code for part in parts])
    code = frame.builder.load(address)
    return Value(kind, frame.bounded(code, *bounds) if kind is INT else code)


def counting(frame: Frame, start: Value, stop: Value, step: Value) -> Items:
    """`range`."""
    builder, first, stride = frame.builder, frame.whole(start), frame.whole(step)
    length = operate(frame, ast.Sub, stop, start)
    if not (isinstance(stride, ir.Constant) and stride.constant == 1):
        fewer = operate(frame, ast.FloorDiv, operate(frame, ast.Sub, start, stop), step)
        length = operate(frame, ast.Sub, integer(0), fewer)
    count = frame.whole(length)
    return Items(
        lambda: count,
        lambda index: integer(builder.add(first, builder.mul(index, stride), flags=["nsw"])),
    )


def get_item(frame: Frame, sequence: Value, index: Value) -> Value:
    builder = frame.builder
    if field := state.field_of(sequence):
        return state.load(frame, field, state.slot_at(frame, field, index))
    kind, code = sequence = frame.runtime(sequence)
    if isinstance(kind, Buffer):
        element = builder.load(builder.gep(code, [frame.whole(index)], True))
        if isinstance(kind.element, ir.IntType):
            return integer(builder.zext(element, WORD))
        return Value(FLOAT, builder.fpext(element, DOUBLE))
    if isinstance(kind, Tuple) and isinstance(index.kind, Known):
        if index.kind.thing not in range(-len(kind.items), len(kind.items)):
            raise UnsupportedError(f"this tuple has {len(kind.items)} items")
        return frame.parts(sequence)[int(index.kind.thing)]
    items = items_of(frame, sequence)
    return items.at(_from_start(frame, index, items.length()))


def set_item(frame: Frame, sequence: Value, index: Value, value: Value) -> None:
    builder, (kind, code) = frame.builder, sequence
    if field := state.field_of(sequence):
        state.store(frame, field, state.slot_at(frame, field, index), value)
    elif isinstance(kind, Buffer):
        if isinstance(kind.element, ir.IntType):
            element = builder.trunc(frame.whole(value), kind.element)
        else:
            element = builder.fptrunc(frame.converted(frame.number(value), FLOAT), kind.element)
        builder.store(element, builder.gep(code, [frame.whole(index)], True))
    else:
        _require_list(sequence)
        _put(frame, sequence, _from_start(frame, index, items_of(frame, sequence).length()), value)


def _from_start(frame: Frame, index: Value, length: Any) -> Any:
    builder, given = frame.builder, frame.whole(index)
    is_negative = builder.icmp_signed("<", given, WORD(0))
    place = builder.select(is_negative, builder.add(given, length), given)
    frame.fail_unless_below(place, length, OUTSIDE, given)
    return place


def new_list(frame: Frame, origin: Hashable) -> Value:
    """An empty one, in the room that all lists from this `origin` take in turn."""
    item = frame.shared.widths.get(origin, INT)
    room = frame.reserve(ir.ArrayType(item.llvm, LIST_CAPACITY))
    frame.builder.store(WORD(0), length := frame.reserve(WORD))
    first = frame.builder.bitcast(room, item.llvm.as_pointer())
    return frame.packed(List(item, origin), [first, length, WORD(LIST_CAPACITY)])


def append(frame: Frame, values: Value, value: Value) -> None:
    _require_list(values)
    builder, address = frame.builder, frame.builder.extract_value(values.code, 1)
    length = builder.load(address)
    frame.fail_unless_below(length, WORD(LIST_CAPACITY), "a list holds at most {} items")
    _put(frame, values, length, value)
    builder.store(builder.add(length, WORD(1)), address)


def pop(frame: Frame, values: Value, index: Value | None = None) -> Value:
    _require_list(values)
    builder, items = frame.builder, items_of(frame, values)
    length = items.length()
    place = _from_start(frame, index or integer(-1), length)
    item, last = items.at(place), builder.sub(length, WORD(1))
    if index:
        with frame.loop(lambda: builder.sub(last, place)) as (step, _):
            target = builder.add(place, step)
            _put(frame, values, target, items.at(builder.add(target, WORD(1))))
    builder.store(last, builder.extract_value(values.code, 1))
    return item


def _require_list(value: Value) -> None:
    if not isinstance(value.kind, List):
        raise UnsupportedError("only a field, or a list that was made in this call, can change")


def _put(frame: Frame, values: Value, place: Any, value: Value) -> None:
    kind, value = values.kind, frame.storable(value)
    assert isinstance(kind, List)
    if frame.width(kind.origin, value.kind) != kind.item:
        raise WidenedError
    address = frame.builder.gep(frame.builder.extract_value(values.code, 0), [place], True)
    frame.builder.store(frame.converted(value, kind.item), address)


def count(frame: Frame, items: Items, wanted: Value) -> Value:
    builder, total = frame.builder, frame.reserve(WORD)
    builder.store(WORD(0), total)
    with frame.loop(items.length) as (index, _):
        found = builder.zext(compare(frame, "==", items.at(index), wanted), WORD)
        builder.store(builder.add(builder.load(total), found), total)
    return integer(builder.load(total))


def truth(frame: Frame, value: Value) -> Any:
    """A bit."""
    if isinstance(value.kind, Known):
        return BIT(bool(value.kind.thing))
    if isinstance(value.kind, Number):
        return compare(frame, "!=", value, integer(0))
    return frame.builder.icmp_signed("!=", items_of(frame, value).length(), WORD(0))
