"""A game as the planner sees it: four functions, called by their address, on an array of state.

For a game that is written once they are machine code. For any other they call back into Python,
and the state is a position's place in a list.
"""

from collections.abc import Callable, Hashable
from functools import cache
from random import Random
from typing import Any, NamedTuple

import numpy as np

from playout.defaults import defines
from playout.game import CHANCE, Game
from playout.once import Rules
from playout.spec import SearchSettings
from playout_bots.jit.native import Array, inline
from playout_bots.jit.plain.program import Program, call_entry, compile_program
from playout_bots.jit.python import call_python
from playout_bots.kernels.interpreted import InterpretedKernel, suggestion
from playout_bots.kernels.trial import MAX_MOVES, Trial, random_bits
from playout_bots.planning import entries
from playout_bots.planning.entries import ANY_KEY, IS_OVER, NO_KEY, NO_MOVE, REWARD

UNKNOWN_KEY = -1


class Model(NamedTuple):
    root: Array
    now: Array
    marked: Array
    """A state to come back to."""
    code: Array
    is_python: bool
    has_suggestions: bool
    moves: Array
    odds: Array
    facts: Array


@inline
def _call(model: Model, entry: int, number: int, arguments: tuple[Any, ...]) -> int:
    """Python has the model's arrays already, and takes only the number."""
    if model.is_python:
        return call_python(model.code[entry], number)
    return call_entry(model.code[entry], arguments)


@inline
def play(model: Model, move: int) -> None:
    _call(model, entries.PLAY, move, (model.now, move))


@inline
def status(model: Model, wanted: int) -> int:
    return _call(model, entries.STATUS, wanted, (model.now, wanted, model.facts))


@inline
def survey(model: Model) -> int:
    return _call(model, entries.SURVEY, 0, (model.now, model.moves, model.odds))


@inline
def suggest(model: Model, trial: Trial) -> int:
    if not model.has_suggestions:
        return NO_MOVE
    seed = random_bits(trial) << 32
    return _call(model, entries.SUGGEST, seed, (model.now, seed))


@cache
def _program_of(game: type[Rules]) -> Program:
    return compile_program(game, entries.ENTRIES)


def _model(slots: int, addresses: list[int], *, is_python: bool, has_suggestions: bool) -> Model:
    root, now, marked = (np.zeros(slots, np.int32) for _ in range(3))
    buffers = np.zeros(MAX_MOVES, np.uint16), np.zeros(MAX_MOVES), np.zeros(2)
    return Model(
        root, now, marked, np.array(addresses, np.int64), is_python, has_suggestions, *buffers
    )


class CompiledRules:
    key_bytes = 0
    """What a key takes outside the graph."""

    def __init__(self, start: Rules) -> None:
        self.model = _model(
            len(start._state),
            _program_of(type(start)).addresses,
            is_python=False,
            has_suggestions=start._prefers,
        )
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


class PythonRules:
    key_bytes = 300

    def __init__(self, start: Game) -> None:
        game, self._numbering = type(start), InterpretedKernel("mcts", SearchSettings())
        self.name: Callable[[int], str] = self._numbering.name
        self._has_key, self._has_earned = defines(game, "key"), defines(game, "earned")
        self._positions, self._keys = [start], dict[Hashable, int]()
        self._entries = self._play, self._status, self._survey, self._suggest
        addresses, suggests = list(map(id, self._entries)), defines(game, "suggest")
        self.model = _model(1, addresses, is_python=True, has_suggestions=suggests)
        self._place, self._facts = self.model.now.data, self.model.facts.data

    def load(self, position: Game) -> None:
        self._positions = [position]

    def key_of(self, position: Game) -> int:
        return self._keys.get(position.key() if self._has_key else str(position), UNKNOWN_KEY)

    def forget(self) -> None:
        self._keys.clear()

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
