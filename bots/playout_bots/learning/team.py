"""Many games at once, on all threads. The same seeds give the same games on any number."""

from collections.abc import Callable
from concurrent.futures import Executor
from itertools import count
from statistics import fmean
from typing import TypeVar

from playout.once import Rules
from playout_bots.jit.native import Array
from playout_bots.learning.player import Player
from playout_bots.learning.self_play import Style
from playout_bots.search.runtime.worker import seed_from

T = TypeVar("T")


class Team:
    def __init__(
        self, start: Rules, ours: Array, best: Array, threads: Executor, size: int
    ) -> None:
        self._players = [Player(start, ours, best) for _ in range(size)]
        self._threads, self._seats = threads, len(start.seats)
        self.stopped = False

    def self_play(self, style: Style, games: int, seed: object) -> list[Array]:
        return self._each(games, lambda player, n: player.play(style, seed_from(seed, n)).plies)

    def score_against_best(self, style: Style, games: int, seed: object) -> float:
        """From 0 to 1, where equals get a half. Ours take each seat in turn, on one opening."""

        def lead(player: Player, number: int) -> float:
            opening, seat = divmod(number, self._seats)
            scores = player.play(style, seed_from(seed, opening), seat).scores
            return scores.pop(seat) - fmean(scores)

        return (1 + fmean(self._each(games - games % self._seats, lead))) / 2

    def score_alone(self, style: Style, games: int, seed: object) -> float:
        return fmean(self._each(games, lambda it, n: it.play(style, seed_from(seed, n)).scores[0]))

    def _each(self, games: int, play: Callable[[Player, int], T]) -> list[T]:
        numbers, results = count(), dict[int, T]()

        def work(player: Player) -> None:
            player.forget()
            while (number := next(numbers)) < games and not self.stopped:
                results[number] = play(player, number)

        try:
            list(self._threads.map(work, self._players))
        except BaseException:
            self.stopped = True
            raise
        return [results[number] for number in range(games)]
