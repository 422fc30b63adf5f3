"""Reading and writing the game's fields, with the checks that plain Python makes."""

from functools import partial
from typing import Any

from playout.once.fields import READ_ONLY, Field
from playout_bots.jit.plain.frame import Frame
from playout_bots.jit.plain.kinds import (
    SLOT,
    WORD,
    Known,
    Tuple,
    UnsupportedError,
    Value,
    integer,
    known,
)

MIXERS = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D)


def field_of(value: Value) -> Field | None:
    thing = value.kind.thing if isinstance(value.kind, Known) else None
    return thing if isinstance(thing, Field) else None


def slot_at(frame: Frame, field: Field, index: Value) -> Any:
    """The slot for `[index]` or `[row, column]`."""
    if not isinstance((index := frame.runtime(index)).kind, Tuple):
        return _within(frame, field, "index", field.size, index)
    if len(field.shape) != len(parts := frame.parts(index)) or len(parts) != 2:
        raise UnsupportedError(f"{field.name} does not take {len(parts)} indices")
    row = _within(frame, field, "row", field.shape[0], parts[0])
    column = _within(frame, field, "column", field.shape[1], parts[1])
    return frame.builder.add(frame.builder.mul(row, WORD(field.shape[1])), column)


def _within(frame: Frame, field: Field, axis: str, length: int, index: Value) -> Any:
    code = frame.whole(index)
    frame.fail_unless_below(code, WORD(length), field.beyond_size(axis, length, "{}"))
    return code


def load(frame: Frame, field: Field, slot: Any) -> Value:
    code = frame.builder.load(_address(frame, field, slot))
    return integer(frame.builder.sext(frame.bounded(code, field.low, field.high), WORD))


def store(frame: Frame, field: Field, slot: Any, value: Value) -> None:
    builder, code = frame.builder, frame.whole(value)
    frame.fail_if(builder.not_(frame.may_write), READ_ONLY)
    above_low, span = builder.sub(code, WORD(field.low)), WORD(field.high - field.low + 1)
    frame.fail_unless_below(above_low, span, field.beyond_range("{}"), code)
    builder.store(builder.trunc(code, SLOT), _address(frame, field, slot))


def hash_of(frame: Frame, value: Value) -> Any:
    """64 bits for a number, a tuple or the whole position."""
    builder, total = frame.builder, frame.reserve(WORD)

    def add(part: Value) -> None:
        if isinstance(part.kind, Tuple):
            for each in frame.parts(part):
                add(each)
            return
        bits = builder.bitcast(frame.number(part).code, WORD)
        mixed = builder.xor(builder.load(total), bits)
        for factor in MIXERS:
            mixed = builder.mul(builder.xor(mixed, builder.lshr(mixed, WORD(32))), WORD(factor))
        builder.store(mixed, total)

    builder.store(WORD(MIXERS[0]), total)
    if value == known(game := frame.shared.game):
        for field in game.fields.values():
            with frame.loop(partial(WORD, field.size)) as (slot, _):
                add(load(frame, field, slot))
    else:
        add(frame.runtime(value))
    return builder.load(total)


def _address(frame: Frame, field: Field, slot: Any) -> Any:
    builder, offset = frame.builder, frame.shared.game._offsets[field.name]
    first = builder.gep(builder.bitcast(frame.state, SLOT.as_pointer()), [WORD(offset)], True)
    return builder.gep(first, [slot], inbounds=True)
