"""One move at a level."""

from random import Random

from playout.game import CHANCE, Game
from playout.hooks import hooks_of
from playout.levels import Handicap
from playout.protocol.stats import Stats
from playout_bots.levels.choice import pick, played_by_lot
from playout_bots.once.guided import GuidedKernel
from playout_bots.players.bot import Turn
from playout_bots.players.manners import take_up
from playout_bots.search.budget import Budget
from playout_bots.search.search import Search

WINNING = 0.9
SETBACK_MOVES = 3
"""A move at which the game no longer looks won cancels this many at which it did."""
EFFORT_GROWTH = 1.5
"""Each move past its patience multiplies a level's simulations, and divides its looseness."""
MOST_SIMS = 20_000


class LevelPlay:
    """It lasts for a match, since it remembers for how long the game has looked won."""

    def __init__(self) -> None:
        self._looked_won: dict[int, bool] = {}

    def think(self, search: Search, level: float, position: Game, turn: Turn) -> Stats:
        """The search as it ended, but with the move to play as its first candidate."""
        ply = len(turn.moves)
        self._looked_won = {when: won for when, won in self._looked_won.items() if when < ply}
        handicap = self._handicap(position, level, isinstance(search.kernel, GuidedKernel))
        if not handicap.proofs:
            search.settings = search.settings.model_copy(update={"proofs": False})
        search.forget()
        take_up(search, position, turn)
        full = Budget.of(search.settings, search.tuning, turn.time_left, turn.increment)
        # Stopping early would depend on the machine's speed.
        sims, seconds = min(full.sims, handicap.sims), min(full.seconds, full.usual)
        budget = Budget(sims, seconds, on_clock=full.on_clock)
        search.run(budget, turn.stop, turn.report, turn.pause)
        stats = search.stats()
        if stats.candidates and position.turn() != CHANCE:
            self._looked_won[ply] = stats.value >= WINNING
            dice = Random(f"{search.seed} {ply} {position}")
            return played_by_lot(search, stats, pick(stats.candidates, handicap, dice))
        return stats

    def _handicap(self, position: Game, level: float, has_nets: bool) -> Handicap:
        levels, slow_moves = hooks_of(type(position)).levels, 0
        ladder = levels.ladder(len(position.players()), has_nets=has_nets)
        for won in self._looked_won.values():
            slow_moves = slow_moves + 1 if won else max(0, slow_moves - SETBACK_MOVES)
        usual = ladder.handicap(level)
        effort = EFFORT_GROWTH ** min(max(0, slow_moves - ladder.patience), 100)
        return usual._replace(
            sims=max(usual.sims, min(round(usual.sims * effort), MOST_SIMS)),
            temperature=usual.temperature / effort,
            margin=usual.margin / effort,
            lapse=usual.lapse / effort,
            proofs=usual.proofs or effort > 1,
        )
