"""Rows of numbers that compiled code adds and multiplies whole, with vector instructions.

A row's width is part of its type, so a running sum stays in registers. LLVM splits it to fit the
processor: AVX2, SSE2 or NEON.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, overload, register_model

Vector: TypeAlias = Any
Table: TypeAlias = Any
"""A two-dimensional field, of int16 or float32, whose rows each start on a cache line."""

CACHE_LINE = 64
INT32 = ir.IntType(32)


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, lane: Any, width: int) -> None:
        self.lane, self.width = lane, width
        super().__init__(f"Vector({lane}, {width})")


@register_model(_Vector)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Vector) -> None:
        lane = manager.lookup(kind.lane).get_value_type()
        super().__init__(manager, kind, ir.VectorType(lane, kind.width))


def _operation(typer: Callable[..., Any]) -> Callable[..., Any]:
    return intrinsic(typer)  # type: ignore[no-any-return]


def _address(context: Any, builder: Any, table: Any, values: Any) -> Any:
    rows = context.make_array(table)(context, builder, values[0]).data
    kind = context.get_value_type(_row_type(table))
    return builder.gep(builder.bitcast(rows, kind.as_pointer()), [values[1]])


def _row_type(table: Any) -> _Vector:
    return _Vector(table.dtype, table.shape[1])


def _shuffled(builder: Any, vector: Any, places: list[int]) -> Any:
    order = ir.Constant(ir.VectorType(INT32, len(places)), places)
    return builder.shuffle_vector(vector, vector, order)


def _spread(builder: Any, number: Any, kind: Any) -> Any:
    first = builder.insert_element(ir.Constant(kind, None), number, INT32(0))
    return _shuffled(builder, first, [0] * kind.count)


def _is_float(vector: Any) -> bool:
    return isinstance(vector.type.element, ir.FloatType)


def _add(builder: Any, left: Any, right: Any) -> Any:
    return (builder.fadd if _is_float(left) else builder.add)(left, right)


def _multiply(builder: Any, left: Any, right: Any) -> Any:
    return (builder.fmul if _is_float(left) else builder.mul)(left, right)


def _either(comparison: str) -> Callable[[Any, Any, Any], Any]:
    def emit(builder: Any, left: Any, right: Any) -> Any:
        compare = builder.fcmp_ordered if _is_float(left) else builder.icmp_signed
        return builder.select(compare(comparison, left, right), left, right)

    return emit


def _wide_product(builder: Any, left: Any, right: Any) -> Any:
    wide = ir.VectorType(INT32, left.type.count)
    return builder.mul(builder.sext(left, wide), builder.sext(right, wide))


def _high_half(builder: Any, left: Any, right: Any) -> Any:
    product = _wide_product(builder, left, right)
    return builder.trunc(
        builder.lshr(product, _spread(builder, INT32(16), product.type)), left.type
    )


def _is_below(builder: Any, left: Any, right: Any) -> Any:
    return builder.uitofp(builder.fcmp_ordered("<", left, right), left.type)


def _lane_by_lane(emit: Callable[[Any, Any, Any], Any]) -> Callable[[Vector, Any], Vector]:
    """An operation on a vector and another, or a number that stands for one."""

    def typer(_context: Any, left: Any, right: Any) -> Any:
        whole = isinstance(right, _Vector)

        def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            other = values[1] if whole else _spread(builder, values[1], values[0].type)
            return emit(builder, values[0], other)

        return left(left, left if whole else left.lane), build

    return _operation(typer)


_plus, _times = _lane_by_lane(_add), _lane_by_lane(_multiply)
at_least, at_most = _lane_by_lane(_either(">")), _lane_by_lane(_either("<"))
high_product = _lane_by_lane(_high_half)
"""For int16: the product over 65,536."""
is_below = _lane_by_lane(_is_below)
"""For float32: 1 or 0."""

overload(operator.add)(lambda a, b: (lambda a, b: _plus(a, b)) if isinstance(a, _Vector) else None)
overload(operator.mul)(lambda a, b: (lambda a, b: _times(a, b)) if isinstance(a, _Vector) else None)


@_operation
def row(_context: Any, table: Any, index: Any) -> Any:
    """`row(table, index)`, unchecked."""

    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, table, values), align=CACHE_LINE)

    return _row_type(table)(table, types.intp), build


@_operation
def add_to_row(_context: Any, table: Any, index: Any, vector: Any) -> Any:
    """`add_to_row(table, index, vector)`, unchecked."""

    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        address = _address(context, builder, table, values)
        total = _add(builder, builder.load(address, align=CACHE_LINE), values[2])
        builder.store(total, address, align=CACHE_LINE)
        return context.get_dummy_value()

    return types.none(table, types.intp, vector), build


def _span(context: Any, builder: Any, array: Any, values: Any, kind: _Vector) -> Any:
    first = context.make_array(array)(context, builder, values[0]).data
    address = builder.gep(first, [values[1]])
    return builder.bitcast(address, context.get_value_type(kind).as_pointer())


def loader(width: int) -> Callable[[Any, int], Vector]:
    """A function that reads so many numbers of a flat array from an index on, unchecked."""

    def typer(_context: Any, array: Any, index: Any) -> Any:
        kind = _Vector(array.dtype, width)

        def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            return builder.load(_span(context, builder, array, values, kind), align=1)

        return kind(array, types.intp), build

    return _operation(typer)


@_operation
def store(_context: Any, array: Any, index: Any, vector: Any) -> Any:
    """`store(array, index, vector)`, unchecked."""

    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        builder.store(values[2], _span(context, builder, array, values, vector), align=1)
        return context.get_dummy_value()

    return types.none(array, types.intp, vector), build


def _products(builder: Any, left: Any, right: Any) -> Any:
    if _is_float(left):
        return builder.fmul(left, right)
    # Summing neighbours first makes one multiply-add instruction of it.
    terms = _wide_product(builder, left, right)
    even, odd = (list(range(start, terms.type.count, 2)) for start in (0, 1))
    return builder.add(_shuffled(builder, terms, even), _shuffled(builder, terms, odd))


def _total(builder: Any, terms: Any) -> Any:
    while (half := terms.type.count // 2) >= 1:
        low, high = (list(range(start, start + half)) for start in (0, half))
        terms = _add(builder, _shuffled(builder, terms, low), _shuffled(builder, terms, high))
    return builder.extract_element(terms, INT32(0))


def _total_type(vector: _Vector) -> Any:
    return types.float32 if vector.lane == types.float32 else types.int32


@_operation
def dot(_context: Any, left: Any, right: Any) -> Any:
    """`dot(left, right)`, which for int16 must fit in 32 bits."""

    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return _total(builder, _products(builder, *values))

    return _total_type(left)(left, left), build


@_operation
def dot_pair(_context: Any, a: Any, b: Any, c: Any, d: Any) -> Any:
    """`dot(a, b) + dot(c, d)`, with one sum across the lanes."""

    def build(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        halves = _products(builder, *values[:2]), _products(builder, *values[2:])
        return _total(builder, _add(builder, *halves))

    return _total_type(a)(a, a, a, a), build
