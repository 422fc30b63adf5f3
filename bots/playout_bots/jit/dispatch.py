"""Calls whose code is chosen, while compiling, by the class of their first argument."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from playout.errors import PlayoutError
from playout_bots.jit.native import Function, twin

_CODE: dict[type, dict[str, Callable[..., Any]]] = {}
_SIGNATURES: dict[str, inspect.Signature] = {}


def register(owner: type, functions: Iterable[Callable[..., Any]]) -> None:
    """For the NamedTuple class `owner`, each replaces the `dispatched` function of its name."""
    _CODE[owner] = {function.__name__: function for function in functions}
    for name in _CODE[owner].keys() & _SIGNATURES.keys():
        function, parameters = inspect.unwrap(_CODE[owner][name]), _SIGNATURES[name].parameters
        try:
            inspect.signature(function).bind(*parameters)
        except TypeError:
            place = f"{function.__code__.co_filename}, line {function.__code__.co_firstlineno}"
            raise PlayoutError(f"{place}: write def {name}({', '.join(parameters)}).") from None


def register_named(owner: type, functions: dict[str, Callable[..., Any]]) -> None:
    """`register`, by any names. One that replaces nothing still counts as a source of the code."""
    _CODE[owner] = functions


def must_return_an_integer(name: str) -> bool:
    return name in _SIGNATURES and _SIGNATURES[name].return_annotation is int


def code_of(owner: type) -> dict[str, Callable[..., Any]]:
    return _CODE.get(owner, {})


def dispatched(default: Callable[..., Any] | None = None) -> Callable[[Function], Function]:
    """Compiled code runs the registered function, or `default`. Python runs the body."""

    def attach(stub: Function) -> Function:
        _SIGNATURES[stub.__name__] = inspect.signature(stub)

        @twin(stub)
        def pick(first: Any, *_: Any) -> Any:
            return _CODE[first.instance_class].get(stub.__name__, default)

        return stub

    return attach
