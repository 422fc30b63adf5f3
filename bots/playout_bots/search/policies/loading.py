"""From a spec's keys `policy`, `select`, `backup` and `final` to the functions that they name."""

import inspect
from collections import namedtuple
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from playout.loading import LoadError, is_reference, load_module, locate
from playout.policies import policy_files
from playout.spec import SearchSettings
from playout_bots.jit.dispatch import register_named
from playout_bots.jit.native import inline
from playout_bots.kernels.tuning import Tuning

Function = Callable[..., Any]
PARAMETERS = {
    "score": ("step", "child"),
    "select": ("step",),
    "backup": ("step", "score"),
    "final_move": ("candidates",),
}
KEYS = {"select": ("score", "select"), "backup": ("backup",), "final": ("final_move",)}
BUILT_IN = ("uct", "puct", "gumbel")
"""Every compiled search has these, and its tunables switch between them."""


class Policy(NamedTuple):
    token: Any
    functions: Mapping[str, Function]
    tuning: Mapping[str, Any]
    reads_moves: bool

    @property
    def selects(self) -> bool:
        return "score" in self.functions or "select" in self.functions

    @property
    def backs_up(self) -> bool:
        return "backup" in self.functions


def policy_of(spec: SearchSettings) -> Policy:
    """The keys for one function come on top of `policy`."""
    functions: dict[str, Function] = {}
    tuning: dict[str, Any] = {}
    reads_moves = False
    for key, roles in {"policy": tuple(PARAMETERS), **KEYS}.items():
        if text := getattr(spec, key):
            module = _module(text)
            functions = {role: it for role, it in functions.items() if role not in roles}
            functions |= {} if text in BUILT_IN else _functions(text, module, roles)
            tuning |= _tuning(module) if key in ("policy", "select") else {}
            reads_moves |= bool(getattr(module, "READS_MOVES", False))
    if "score" in functions or "select" in functions:
        tuning["gumbel"] = False
    compiled = (functions.get(role) for role in ("score", "select", "backup"))
    return Policy(_token(*compiled), functions, tuning, reads_moves)


def _module(text: str) -> ModuleType:
    if is_reference(text) or text in policy_files():
        return load_module(str(policy_files().get(text, text)))
    return import_module(f"{__package__}.{text.replace('-', '_')}")


def _tuning(module: ModuleType) -> dict[str, Any]:
    tuning = dict(getattr(module, "TUNING", {}))
    if strangers := tuning.keys() - inspect.signature(Tuning).parameters:
        raise LoadError(f"TUNING in {module.__file__} has {min(strangers)}, which is no tunable.")
    return tuning


def _functions(text: str, module: ModuleType, roles: tuple[str, ...]) -> dict[str, Function]:
    found: dict[str, Function]
    if name := locate(text)[1] if is_reference(text) else "":
        if not inspect.isfunction(function := getattr(module, name, None)):
            raise LoadError(f"{module.__file__} has no function {name}.")
        takes_one = len(inspect.signature(function).parameters) == 1
        found = {"select" if takes_one and "select" in roles else roles[0]: function}
    else:
        found = {role: vars(module)[role] for role in roles if role in vars(module)}
    if not found:
        raise LoadError(f"{module.__file__} defines none of {', '.join(roles)}.")
    for role, function in found.items():
        parameters = inspect.isfunction(function) and inspect.signature(function).parameters
        if not parameters or len(parameters) != len(PARAMETERS[role]):
            wanted = f"def {name or role}({', '.join(PARAMETERS[role])})"
            raise LoadError(f"In {module.__file__}, write {wanted}.")
    return found


@cache
def _token(score: Function | None, select: Function | None, backup: Function | None) -> Any:
    """A value whose class stands for these functions, in the search and in its cache."""
    own = {"score": score, "select": select, "backup": backup}
    given = {role: _compilable(function) for role, function in own.items() if function}
    name = "_".join(
        ["Policy", *(f"{role}_{it.__name__}_{_place(it)}" for role, it in given.items())]
    )
    token: Any = namedtuple(name, "unused")  # type: ignore[misc]
    calls = {f"policy_{role}": _without_token(role, it) for role, it in given.items()}
    register_named(token, calls | given)
    return token._make([0])


def _place(function: Function) -> str:
    return function.__module__.rpartition(".")[2]


_compilable: Callable[[Function], Function] = cache(inline)


def _without_token(role: str, function: Function) -> Function:
    if role == "select":
        return lambda policy, step: function(step)
    if role == "score":
        return lambda policy, step, child: function(step, child)
    return lambda policy, step, score: function(step, score)


USUAL = policy_of(SearchSettings())
