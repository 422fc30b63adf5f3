"""How functions get compiled.

A function marked `jit` or `inline` stays plain Python when Python calls it, and is compiled into
whatever compiled code calls it. Such code allocates nothing: no new arrays, and no `a[:] = b`.
"""

import os
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from numba.extending import overload, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

Array: TypeAlias = Any
"""A NumPy array in compiled code, and any sequence in interpreted code."""

OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

PORTABLE = bool(os.environ.get("PLAYOUT_PORTABLE"))
"""Asks kernels to do without instructions that only some processors have."""


def jit(function: Function) -> Function:
    """Lets compiled code call this function."""
    register_jitable(**OPTIONS, forceinline=False)(function)
    return function


def inline(function: Function) -> Function:
    """`jit`, and always merged into its caller: for what is small, or has one caller."""
    register_jitable(**OPTIONS, forceinline=True)(function)
    return function


def expanded(function: Function) -> Function:
    """`inline`, before types are known: Numba cannot return a tuple that holds a record."""
    register_jitable(**OPTIONS, inline="always")(function)
    return function


def twin(stub: Callable[..., Any]) -> Callable[[Function], Function]:
    """Marks the function that, given argument types, picks what compiled code runs for `stub`."""
    options = {**OPTIONS, "forceinline": True}
    return overload(stub, jit_options=options, strict=False)  # type: ignore[no-any-return]
