"""The bots `mcts` and `classic`, and the search as a library."""

import threading
from collections.abc import Callable

from playout.errors import PlayoutError
from playout.game import Game
from playout.hooks import hooks_of, load_hook
from playout.protocol.stats import Stats
from playout.spec import SearchSettings, Spec, SpecError
from playout_bots.jit.memory import DEFAULT_MEMORY
from playout_bots.kernels.interpreted import InterpretedKernel
from playout_bots.kernels.outside import Evaluator
from playout_bots.levels.play import LevelPlay
from playout_bots.planning.planner import Planner, wants_planner
from playout_bots.players.bot import Bot, Turn, seed_for
from playout_bots.players.manners import take_up, varied
from playout_bots.search.budget import Budget
from playout_bots.search.search import Search
from playout_bots.search.settings import KINDS

BATCH, MOST_IN_A_BATCH = 16, 1024


class SearchBot(Bot):
    DEFAULT_MEMORY = DEFAULT_MEMORY
    """Megabytes for the tree, where the spec gives none. They are taken only as it grows."""

    def __init__(
        self,
        spec: str = "mcts",
        settings: SearchSettings | None = None,
        *,
        evaluator: Evaluator | None = None,
        batch: int = BATCH,
    ) -> None:
        """A spec such as `mcts:sims=10000`, or else its kind and its checked keys.

        An `evaluator` takes the place of the game's own, and gets up to `batch` positions a call.
        """
        if not 1 <= batch <= MOST_IN_A_BATCH:
            raise PlayoutError(f"A batch has 1 to {MOST_IN_A_BATCH:,} positions, not {batch}.")
        parsed = Spec.parse(spec)
        kind, settings = parsed.kind, settings or parsed.search_settings()
        if kind not in KINDS:
            raise SpecError(f"The bot {kind} does not search; choose from {', '.join(KINDS)}.")
        if settings.level and kind != "mcts":
            raise SpecError(f"The bot {kind} has no levels.")
        self.kind = kind
        self.settings = settings
        """The budget and `c` may be changed between moves."""
        self._evaluator, self._batch = evaluator, batch
        self._search: Search | Planner | None = None
        self.level: float | None = settings.weaker_level
        """None for full strength. A fraction plays between two levels."""
        self._level_play = LevelPlay()

    def prepare(self, start: Game) -> None:
        self._search_for(start)

    def choose(self, position: Game, turn: Turn) -> str:
        stats = self.think(position, turn)
        if not stats.candidates:
            raise PlayoutError("The game is over, so there is no move to choose.")
        return stats.candidates[0].move

    def think(self, position: Game, turn: Turn) -> Stats:
        """One search, in any position. It has no candidates if the game is over."""
        search = self._search_for(position)
        search.settings = self.settings
        if self.settings.seed is not None:
            search.seed = seed_for(self.settings.seed, turn)
        if self.level and isinstance(search, Search):
            stats = self._level_play.think(search, self.level, position, turn)
        elif isinstance(search, Search):
            is_decided = take_up(search, position, turn)
            stats = varied(search, self._run(search, turn, is_decided), turn)
        else:
            search.move_to(position, turn.moves)
            stats = self._run(search, turn)
        turn.report(stats)
        return stats

    def _run(self, search: Search | Planner, turn: Turn, is_decided: bool = False) -> Stats:
        budget = Budget.of(self.settings, search.tuning, turn.time_left, turn.increment)
        report = turn.report if turn.on_report else None
        search.run(budget.brief() if is_decided else budget, turn.stop, report, turn.pause)
        return search.stats()

    def close(self) -> None:
        self._search = None

    def _search_for(self, position: Game) -> Search | Planner:
        if self._search:
            known = self._search.position
            if (known.id, known.players()) == (position.id, position.players()):
                return self._search
        if not self._evaluator and wants_planner(position, self.kind, self.settings):
            self._search = Planner(position, self.settings)
        else:
            # Threads would scatter a level's few simulations, and so change its strength.
            alone = {"threads": 1} if self.level else {}
            settings = self.settings.model_copy(update=alone)
            self._search = self._new_search(position, settings)
        return self._search

    def _new_search(self, position: Game, settings: SearchSettings) -> Search:
        return Search(position, self.kind, settings, self._evaluator, self._batch)


class StandInBot(SearchBot):
    """A level that needs nothing compiled, and so judges more roughly."""

    def _new_search(self, position: Game, settings: SearchSettings) -> Search:
        stand_in = load_hook(hooks_of(type(position)).stand_in or InterpretedKernel)
        return Search(position, self.kind, settings, kernel=stand_in(self.kind, settings))


def analyse(
    position: Game,
    spec: str = "mcts",
    *,
    evaluator: Evaluator | None = None,
    batch: int = BATCH,
    stop: threading.Event | None = None,
    on_report: Callable[[Stats], None] | None = None,
) -> Stats:
    """Searches a position with a bot such as `mcts:sims=10000`. The best candidate comes first."""
    bot = SearchBot(spec, evaluator=evaluator, batch=batch)
    try:
        turn = Turn(position, stop=stop or threading.Event(), on_report=on_report, analysing=True)
        return bot.think(position, turn)
    finally:
        bot.close()
