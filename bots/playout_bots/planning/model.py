"""A game as the planner sees it: four functions, called by their address, on an array of state.

For a game that is written once they are machine code. For any other they call back into Python,
and the state is a position's place in a list.
"""

import ctypes
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from playout.defaults import defines
from playout.errors import RulesError
from playout.game import CHANCE, Game
from playout.once import Rules
from playout.spec import SearchSettings
from playout_bots.jit.native import Array, inline
from playout_bots.jit.plain.program import Program, call_entry, compile_program
from playout_bots.kernels.interpreted import InterpretedKernel, suggestion
from playout_bots.kernels.trial import MAX_MOVES, Trial, random_bits
from playout_bots.planning import entries
from playout_bots.planning.entries import ANY_KEY, IS_OVER, NO_KEY, NO_MOVE, REWARD

RAISED = 1 - 2**63
"""What a call back into Python returns if it has raised."""
UNKNOWN_KEY = -1


class CallbackError(Exception):
    pass


class Model(NamedTuple):
    root: Array
    now: Array
    marked: Array
    """A state to come back to."""
    code: Array
    has_suggestions: bool
    moves: Array
    odds: Array
    facts: Array


@inline
def _unless_raised(answer: int) -> int:
    if answer == RAISED:
        raise CallbackError
    return answer


@inline
def play(model: Model, move: int) -> None:
    _unless_raised(call_entry(model.code[entries.PLAY], (model.now, move)))


@inline
def status(model: Model, wanted: int) -> int:
    return _unless_raised(call_entry(model.code[entries.STATUS], (model.now, wanted, model.facts)))


@inline
def survey(model: Model) -> int:
    arguments = model.now, model.moves, model.odds
    return _unless_raised(call_entry(model.code[entries.SURVEY], arguments))


@inline
def suggest(model: Model, trial: Trial) -> int:
    if not model.has_suggestions:
        return NO_MOVE
    seed = random_bits(trial) << 32
    return _unless_raised(call_entry(model.code[entries.SUGGEST], (model.now, seed)))


@cache
def _program_of(game: type[Rules]) -> Program:
    return compile_program(game, entries.ENTRIES)


def _model(slots: int, addresses: list[int], has_suggestions: bool) -> Model:
    root, now, marked = (np.zeros(slots, np.int32) for _ in range(3))
    buffers = np.zeros(MAX_MOVES, np.uint16), np.zeros(MAX_MOVES), np.zeros(2)
    return Model(root, now, marked, np.array(addresses, np.int64), has_suggestions, *buffers)


class CompiledRules:
    key_bytes = 0
    """What a key takes outside the graph."""

    def __init__(self, start: Rules) -> None:
        self.model = _model(len(start._state), _program_of(type(start)).addresses, start._prefers)
        self.name: Callable[[int], str] = start.moves.__getitem__
        self._program = _program_of(type(start))

    def load(self, position: Game) -> None:
        assert isinstance(position, Rules)
        self.model.root[:] = position._state

    def key_of(self, position: Game) -> int:
        assert isinstance(position, Rules)
        state = np.array(position._state, np.int32)
        return self._program.call(entries.STATUS, state, ANY_KEY, self.model.facts)

    def forget(self) -> None:
        pass

    @contextmanager
    def calling(self) -> Iterator[None]:
        yield


class PythonRules:
    key_bytes = 300

    def __init__(self, start: Game) -> None:
        game, self._numbering = type(start), InterpretedKernel("mcts", SearchSettings())
        self.name: Callable[[int], str] = self._numbering.name
        self._has_key, self._has_earned = defines(game, "key"), defines(game, "earned")
        self._positions, self._keys = [start], dict[Hashable, int]()
        self._raised: BaseException | None = None
        functions: list[Callable[[int], int]] = [
            self._play,
            self._status,
            self._survey,
            self._suggest,
        ]
        self._callbacks = [self._callback(function) for function in functions]
        addresses = [ctypes.cast(each, ctypes.c_void_p).value or 0 for each in self._callbacks]
        self.model = _model(1, addresses, defines(game, "suggest"))
        self._place, self._facts = self.model.now.data, self.model.facts.data

    def load(self, position: Game) -> None:
        self._positions = [position]

    def key_of(self, position: Game) -> int:
        return self._keys.get(position.key() if self._has_key else str(position), UNKNOWN_KEY)

    def forget(self) -> None:
        self._keys.clear()

    @contextmanager
    def calling(self) -> Iterator[None]:
        """Around compiled code, which cannot pass on what the rules raise."""
        try:
            yield
        except CallbackError:
            raise self._raised or RulesError("The rules have failed.") from None

    def _callback(self, function: Callable[[int], int]) -> "ctypes._CFunctionType":
        def guarded(_state: int, argument: int) -> int:
            try:
                return function(argument)
            except BaseException as error:
                self._raised = error
                return RAISED

        return ctypes.CFUNCTYPE(*[ctypes.c_int64] * 3)(guarded)

    def _play(self, move: int) -> int:
        place = self._place[0]
        self._positions[place + 1 :] = [self._positions[place].play(self.name(move))]
        self._place[0] = place + 1
        return 0

    def _status(self, wanted: int) -> int:
        position, facts = self._positions[self._place[0]], self._facts
        if outcome := position.outcome():
            [reward] = outcome.rewards.values()
            facts[IS_OVER], facts[REWARD] = 1, float(reward)
            return 0
        facts[IS_OVER], facts[REWARD] = 0, float(position.earned()) if self._has_earned else 0
        if wanted != ANY_KEY:
            return 0 if wanted == NO_KEY else self.key_of(position)
        key = position.key() if self._has_key else str(position)
        return self._keys.setdefault(key, len(self._keys))

    def _survey(self, _: int) -> int:
        position = self._positions[self._place[0]]
        count = len(moves := self._numbering.numbered_moves(position))
        self.model.moves[:count] = moves
        if position.turn() != CHANCE:
            return count
        self.model.odds[:count] = position.chances()
        return -count

    def _suggest(self, seed: int) -> int:
        return self._numbering.number(suggestion(self._positions[self._place[0]], Random(seed)))


def rules_of(start: Game) -> CompiledRules | PythonRules:
    return CompiledRules(start) if isinstance(start, Rules) else PythonRules(start)
