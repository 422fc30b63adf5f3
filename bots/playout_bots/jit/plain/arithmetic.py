"""Python's operators on 64-bit integers and floats. Where they would differ, it is an error."""

import ast
from functools import reduce
from typing import Any

from llvmlite import ir

from playout_bots.jit.plain.frame import Frame
from playout_bots.jit.plain.kinds import (
    BIT,
    DOUBLE,
    FLOAT,
    INT,
    WORD,
    Tuple,
    UnsupportedError,
    Value,
    integer,
    widest,
)

OVERFLOW = "a number does not fit in 64 bits"
COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_RING = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_BITWISE = {ast.BitAnd: "and_", ast.BitOr: "or_", ast.BitXor: "xor"}


def operate(frame: Frame, operator: type[ast.operator], left: Value, right: Value) -> Value:
    left, right, builder = frame.number(left), frame.number(right), frame.builder
    if operator in _BITWISE:
        return integer(getattr(builder, _BITWISE[operator])(frame.whole(left), frame.whole(right)))
    if operator in (ast.LShift, ast.RShift):
        return integer(_shift(frame, operator, frame.whole(left), frame.whole(right)))
    if operator is ast.MatMult:
        raise UnsupportedError("@ cannot be compiled; write a loop")
    if FLOAT in (left.kind, right.kind) or operator is ast.Div:
        codes = frame.converted(left, FLOAT), frame.converted(right, FLOAT)
        return Value(FLOAT, _on_floats(frame, operator, *codes))
    if operator in _RING:
        return integer(_checked(frame, _RING[operator], left.code, right.code))
    if operator is ast.Pow:
        return integer(_power(frame, left.code, right.code))
    return integer(_divide(frame, left.code, right.code)[operator is ast.Mod])


def _checked(frame: Frame, name: str, left: Any, right: Any) -> Any:
    if frame.source.is_ours:
        return getattr(frame.builder, name)(left, right)
    both = getattr(frame.builder, f"s{name}_with_overflow")(left, right)
    frame.fail_if(frame.builder.extract_value(both, 1), OVERFLOW)
    return frame.builder.extract_value(both, 0)


def _divide(frame: Frame, left: Any, right: Any) -> tuple[Any, Any]:
    """The machine rounds towards 0, and Python down."""
    builder, compare = frame.builder, frame.builder.icmp_signed
    frame.fail_if(compare("==", right, WORD(0)), "division by zero")
    too_large = builder.and_(compare("==", left, WORD(-(2**63))), compare("==", right, WORD(-1)))
    frame.fail_if(too_large, OVERFLOW)
    quotient, rest = builder.sdiv(left, right), builder.srem(left, right)
    signs_differ = compare("<", builder.xor(left, right), WORD(0))
    rounded_up = builder.and_(signs_differ, compare("!=", rest, WORD(0)))
    return (
        builder.sub(quotient, builder.zext(rounded_up, WORD)),
        builder.add(rest, builder.select(rounded_up, right, WORD(0))),
    )


def _shift(frame: Frame, operator: type[ast.operator], number: Any, places: Any) -> Any:
    builder, compare = frame.builder, frame.builder.icmp_signed
    frame.fail_if(compare("<", places, WORD(0)), "a shift by {} places", places)
    too_far = compare(">", places, WORD(63))
    places = builder.select(too_far, WORD(63), places)
    if operator is ast.RShift:
        return builder.ashr(number, places)
    shifted = builder.shl(number, places)
    lost = compare("!=", builder.select(too_far, WORD(0), builder.ashr(shifted, places)), number)
    frame.fail_if(lost, OVERFLOW)
    return shifted


def _power(frame: Frame, base: Any, exponent: Any) -> Any:
    builder, product = frame.builder, frame.reserve(WORD)
    negative = builder.icmp_signed("<", exponent, WORD(0))
    frame.fail_if(negative, "an integer to the power {}; write float(x) ** y", exponent)
    # Past 64, all but -1, 0 and 1 have overflowed, and for those only the parity matters.
    parity = builder.or_(WORD(64), builder.and_(exponent, WORD(1)))
    factors = builder.select(builder.icmp_signed(">", exponent, WORD(64)), parity, exponent)
    builder.store(WORD(1), product)
    with frame.loop(lambda: factors):
        builder.store(_checked(frame, "mul", builder.load(product), base), product)
    return builder.load(product)


def _on_floats(frame: Frame, operator: type[ast.operator], left: Any, right: Any) -> Any:
    builder = frame.builder
    if operator in _RING:
        return getattr(builder, f"f{_RING[operator]}")(left, right)
    if operator is ast.Pow:
        return finite(frame, "pow", left, right)
    frame.fail_if(builder.fcmp_ordered("==", right, DOUBLE(0)), "division by zero")
    if operator is ast.Div:
        return builder.fdiv(left, right)
    rest = builder.frem(left, right)
    signs_differ = builder.xor(*(builder.fcmp_ordered("<", it, DOUBLE(0)) for it in (rest, right)))
    wraps = builder.and_(signs_differ, builder.fcmp_ordered("!=", rest, DOUBLE(0)))
    rest = builder.select(wraps, builder.fadd(rest, right), rest)
    if operator is ast.Mod:
        return rest
    return finite(frame, "rint", builder.fdiv(builder.fsub(left, rest), right))


def finite(frame: Frame, name: str, *arguments: Any) -> Any:
    """One of LLVM's functions of floats."""
    module, builder = frame.shared.module, frame.builder
    signature = ir.FunctionType(DOUBLE, [DOUBLE] * len(arguments))
    result = builder.call(module.declare_intrinsic(f"llvm.{name}", [DOUBLE], signature), arguments)
    is_not_finite = builder.fcmp_unordered("!=", builder.fsub(result, result), DOUBLE(0))
    frame.fail_if(is_not_finite, "the result is not a finite number")
    return result


def rounded(frame: Frame, how: str, value: Value) -> Value:
    """To an integer, by `trunc`, `floor`, `ceil` or `rint`."""
    if (value := frame.number(value)).kind is INT:
        return value
    whole = finite(frame, how, value.code)
    size = finite(frame, "fabs", whole)
    frame.fail_if(frame.builder.fcmp_ordered(">=", size, DOUBLE(2.0**63)), OVERFLOW)
    return integer(frame.builder.fptosi(whole, WORD))


def compare(frame: Frame, sign: str, left: Value, right: Value) -> Any:
    """A bit. Tuples are compared item by item."""
    left, right, builder = frame.runtime(left), frame.runtime(right), frame.builder
    if isinstance(kind := widest(left.kind, right.kind), Tuple):
        pairs = reversed(list(zip(frame.parts(left), frame.parts(right), strict=True)))

        def decide(rest: Any, pair: tuple[Value, Value]) -> Any:
            return builder.select(compare(frame, "==", *pair), rest, compare(frame, sign, *pair))

        return reduce(decide, pairs, BIT(sign in ("==", "<=", ">=")))
    codes = (frame.converted(frame.number(each), kind) for each in (left, right))
    if kind is INT:
        return builder.icmp_signed(sign, *codes)
    return (builder.fcmp_unordered if sign == "!=" else builder.fcmp_ordered)(sign, *codes)


def as_number(frame: Frame, bit: Any) -> Value:
    return integer(frame.builder.zext(bit, WORD))
