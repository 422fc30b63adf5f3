"""Which bot plays an offered seat."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from playout.game import Game
from playout.loading import is_reference
from playout.spec import HOUSE_KINDS, SearchSettings, Spec
from playout_bots.players.bot import Bot
from playout_bots.players.file_bot import PREPARE_SECONDS, within_limit
from playout_bots.players.kinds import make_bot
from playout_bots.process.async_bot import AsyncBot, GuestBot, Stage
from playout_bots.process.compilers import Compilers
from playout_bots.process.tree_memory import PooledSearchBot, TreeMemory
from playout_bots.process.warmup import HouseSearch, warm_bot, warm_house
from playout_bots.programs.pool import ProgramPool
from playout_bots.programs.program_bot import ProgramBot


class BotFactory:
    def __init__(
        self,
        spec: Spec | None,
        threads: int,
        memory: TreeMemory,
        prepare_seconds: float = PREPARE_SECONDS,
        on_stage: Callable[[Stage], None] = lambda stage: None,
    ) -> None:
        """Plays every seat as `spec`. Without one it is the house's, and plays as it is asked."""
        self.spec = spec
        self.threads = threads
        self.memory = memory
        self._prepare_seconds = prepare_seconds
        self._on_stage = on_stage
        self._unused: list[Bot] = []
        self._compilers = Compilers()

    @property
    def is_house(self) -> bool:
        return self.spec is None

    async def warm_up(self, games: Sequence[str]) -> None:
        if self.spec is None:
            await warm_house(games)
        elif is_reference(self.spec.kind):
            # Bad keys fail here. Its `prepare` is left for a match, where a failure forfeits.
            make = partial(make_bot, self.spec)
            self._unused.append(await asyncio.to_thread(within_limit, make, self._prepare_seconds))
        else:
            await warm_bot(self.spec, games)

    def bot_for(self, game: type[Game], asked: str | None) -> AsyncBot:
        """`asked` is the spec in the server's offer, which only the house heeds."""
        if self.spec is None:
            spec = Spec.parse(asked or "")
            return self._own_bot(spec, spec.house_settings(game))
        if self.spec.kind in HOUSE_KINDS:
            return self._own_bot(self.spec, self.spec.search_settings())
        return GuestBot(partial(self._guest, self.spec), self._prepare_seconds, self._on_stage)

    def _own_bot(self, spec: Spec, settings: SearchSettings) -> AsyncBot:
        if spec.kind == "random":
            return AsyncBot(partial(make_bot, spec))
        threads = 1 if settings.weaker_level else min(settings.threads, self.threads)
        fitted = settings.model_copy(update={"threads": threads})
        make: Callable[[], Bot] = partial(PooledSearchBot, spec.kind, fitted, self.memory)
        if self.is_house:
            make = partial(HouseSearch, make, spec.kind, fitted, self._compilers)
        return AsyncBot(make, threads)

    def _guest(self, spec: Spec) -> Bot:
        try:
            return self._unused.pop()
        except IndexError:
            pass
        return make_bot(spec)


class ProgramFactory(BotFactory):
    """Plays every seat with one pool's processes."""

    def __init__(self, spec: Spec, pool: ProgramPool, threads: int) -> None:
        super().__init__(spec, threads, TreeMemory(0))
        self._pool = pool

    async def warm_up(self, games: Sequence[str]) -> None:
        """Its owner has tried it out."""

    def _guest(self, spec: Spec) -> Bot:
        return ProgramBot(self._pool)
