"""The kernel of a game that has none: its own Python rules, behind the same calls."""

import hashlib
from dataclasses import replace
from random import Random

from playout.defaults import defines
from playout.errors import PlayoutError, RulesError, quoted
from playout.game import CHANCE as CHANCE_SEAT
from playout.game import Game
from playout.spec import SearchSettings
from playout_bots.jit.native import Array
from playout_bots.kernels.evaluator import CUT_OFF, ENDED, LONGEST_PLAYOUT, random_playout
from playout_bots.kernels.kernel import Kernel
from playout_bots.kernels.rules import CHANCE, uniform
from playout_bots.kernels.trial import MAX_MOVES, Trial, note_move, random_bits
from playout_bots.kernels.tuning import Tuning

MAX_NAMES = 2**16


def suggestion(position: Game, dice: Random) -> str:
    if (move := position.suggest(dice)) not in position.legal():
        raise RulesError(f"suggest gives {quoted(move)}, which is not legal in {position}.")
    return move


class InterpretedKernel(Kernel):
    compiled = False
    always_returns = True  # Or else Python interrupts it.

    def __init__(self, kind: str, settings: SearchSettings) -> None:
        super().__init__(kind, settings)
        self.names: list[str] = []
        self.numbers: dict[str, int] = {}
        self.loads = 0

    def load(self, position: Game) -> "InterpretedBoard":
        self.loads += 1
        return InterpretedBoard(self, position)

    def name(self, move: int) -> str:
        return self.names[move]

    def tune(self, tuning: Tuning, position: Game) -> Tuning:
        if self.kind != "mcts":
            return tuning
        alone = len(position.players()) == 1
        return replace(tuning, adaptive=True, expectimax=alone, transpositions=alone)

    def numbered_moves(self, position: Game) -> list[int]:
        names = position.legal()
        if not 0 < len(names) <= MAX_MOVES:
            problem = f"{position.id} has {len(names):,} moves in a position that is not over"
            raise PlayoutError(f"{problem}; the search needs from 1 to {MAX_MOVES:,}.")
        return [self.number(name) for name in names]

    def number(self, name: str) -> int:
        """Moves are numbered as they turn up."""
        if name not in self.numbers:
            if len(self.names) == MAX_NAMES:
                raise PlayoutError(f"The search handles games of up to {MAX_NAMES:,} move names.")
            self.numbers[name] = len(self.names)
            self.names.append(name)
        return self.numbers[name]


class InterpretedBoard:
    def __init__(self, kernel: InterpretedKernel, root: Game) -> None:
        self.kernel = kernel
        self.root = root
        self.players = root.players()
        self.seats = {CHANCE_SEAT: CHANCE} | {seat: i for i, seat in enumerate(self.players)}
        self.rewind()

    def rewind(self) -> None:
        self.now, self.plies = self.root, 0

    def legal(self, moves: Array) -> int:
        if self.now.outcome():
            return 0
        numbers = self.kernel.numbered_moves(self.now)
        moves[: len(numbers)] = numbers
        return len(numbers)

    def mover(self) -> int:
        return self.seats[self.now.turn()]

    def play(self, move: int) -> None:
        self.now = self.now.play(self.kernel.names[move])
        self.plies += 1

    def playout(self, trial: Trial) -> int:
        if self.kernel.kind != "mcts" or not defines(type(self.now), "suggest"):
            return random_playout(self, trial)
        dice = Random(random_bits(trial))
        while trial.length < LONGEST_PLAYOUT and not self.now.outcome():
            if self.now.turn() == CHANCE_SEAT:
                [name] = dice.choices(self.now.legal(), self.now.chances())
            else:
                name = suggestion(self.now, dice)
            note_move(trial, move := self.kernel.number(name))
            self.play(move)
        return ENDED if random_playout(self, trial) != CUT_OFF else CUT_OFF

    def priors(self, moves: Array, count: int, weights: Array) -> None:
        uniform(self, moves, count, weights)

    def key(self) -> int:
        """Positions merge only at one distance from one root, so no line can run in a circle."""
        text = f"{self.kernel.loads} {self.plies} {self.now}"
        return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)

    def score(self, scores: Array) -> None:
        outcome = self.now.outcome()
        assert outcome is not None
        by_seat = self.now.scores(outcome)
        scores[: len(self.players)] = [by_seat[seat] for seat in self.players]

    def chances(self, count: int, weights: Array) -> None:
        weights[:count] = list(self.now.chances())
