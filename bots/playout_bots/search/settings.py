"""From a kind of bot, a kernel and a spec to the settings that the phases read."""

from ctypes import Structure, c_bool, c_double, c_int64
from dataclasses import fields, replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from playout.errors import first_problem, quoted
from playout.game import Game
from playout.spec import SearchSettings, SpecError
from playout_bots.kernels.kernel import Kernel
from playout_bots.kernels.tuning import Tuning
from playout_bots.search.policies.loading import policy_of

KINDS = {
    "classic": Tuning(),
    "mcts": Tuning(reuse=True, proofs=True, exact=True),
}

_C_TYPES: dict[object, type] = {float: c_double, int: c_int64, bool: c_bool}
_COMPILED = {each.name: _C_TYPES[each.type] for each in fields(Tuning) if each.type in _C_TYPES}


def tuning_for(kernel: Kernel, position: Game, spec: SearchSettings) -> Tuning:
    """The kind's, then the kernel's, then the policy's, and then the spec's."""
    return with_spec(
        replace(kernel.tune(KINDS[kernel.kind], position), **policy_of(spec).tuning), spec
    )


def with_spec(tuning: Tuning, spec: SearchSettings) -> Tuning:
    """A spec's own keys can only switch an extension off."""
    tuning = replace(tuning, **{name: _tunable(name, text) for name, text in spec.tunables.items()})
    return replace(
        tuning,
        c=tuning.c if spec.c is None else spec.c,
        reuse=tuning.reuse and spec.reuse and not tuning.gumbel,  # Halving starts from nothing.
        proofs=tuning.proofs and spec.proofs,
        transpositions=tuning.transpositions and spec.transpositions,
    )


def _tunable(name: str, text: str) -> Any:
    kinds: dict[str, Any] = {each.name: each.type for each in fields(Tuning)}
    if name not in kinds:
        raise SpecError(f"There is no tunable {quoted(name)}; there are {', '.join(kinds)}.")
    try:
        return TypeAdapter(kinds[name]).validate_python(text)
    except ValidationError as error:
        raise SpecError(f"Bad key tuning.{name}: {first_problem(error)}.") from None


class Settings(Structure):
    """The numbers and switches of `Tuning` in the form that compiled code reads, and a few more."""

    _fields_ = [
        *_COMPILED.items(),
        ("seats", c_int64),
        ("result_seats", c_int64),  # the length of a row of `Tree.results`
        ("threaded", c_bool),
        ("own_selection", c_bool),  # see `policies.loading`
        ("own_backup", c_bool),
        ("reads_moves", c_bool),
        ("defer_updates", c_bool),  # see `runtime.pending_updates`
        ("cache_selection", c_bool),  # see `runtime.selection_cache`
    ]

    def configure(self, tuning: Tuning, seats: int, threads: int) -> None:
        for name in _COMPILED:
            setattr(self, name, getattr(tuning, name))
        self.seats, self.threaded = seats, threads > 1
        self.exact = tuning.proofs and tuning.exact and seats <= self.result_seats
        self.proofs = tuning.proofs and (self.exact or seats <= 2)
        self.expectimax = tuning.expectimax and seats == threads == 1 and not self.own_backup
        self.cache_selection = tuning.puct and not tuning.transpositions
        # The cache needs every visit counted at once, and spares the threads as much.
        self.defer_updates = self.threaded and not (self.cache_selection or self.own_backup)
