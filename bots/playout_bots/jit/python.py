"""Calling Python from compiled code, which otherwise runs without the GIL."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

STATE = ir.IntType(32)
UNLOCKED = STATE(1)
"""What `PyGILState_Ensure` returns to a thread that did not hold the GIL."""


def _api(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [each.type for each in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _statement(emit: Callable[[Any], object]) -> Callable[[], None]:
    def build(context: Any, builder: Any, *_: Any) -> Any:
        emit(builder)
        return context.get_dummy_value()

    return intrinsic(lambda _context: (types.none(), build))  # type: ignore[no-any-return]


def _release(builder: Any) -> None:
    _api(builder, "PyGILState_Release", ir.VoidType(), UNLOCKED)


take_gil = _statement(lambda builder: _api(builder, "PyGILState_Ensure", STATE))
drop_gil = _statement(_release)


def _call_python(_context: Any, function: Any, argument: Any) -> Any:
    def build(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        python = context.get_python_api(builder)
        boxed = python.long_from_longlong(values[1])
        answer = python.call_function_objargs(builder.inttoptr(values[0], python.pyobj), [boxed])
        python.decref(boxed)
        with builder.if_then(cgutils.is_null(builder, answer), likely=False):
            _release(builder)
            context.call_conv.return_exc(builder)
        number = python.long_as_longlong(answer)
        python.decref(answer)
        return number

    return types.int64(types.int64, types.int64), build


call_python: Callable[[int, int], int] = intrinsic(_call_python)
"""Calls the function with this `id`, from integer to integer, after `take_gil`.

What it raises is raised in the compiled code's caller, and the GIL is dropped.
"""
