"""The entrants as the server seats them, and which of them have stayed away."""

import asyncio
import math
from collections.abc import Iterable
from time import monotonic

from playout.cores import usable_cores
from playout.errors import PlayoutError, quoted
from playout.game import Game
from playout.protocol.parts import BotSummary
from playout.protocol.replies import Lobby
from playout.protocol.requests import ListLobby
from playout.spec import HOUSE_KINDS, Spec
from playout.tournament.plan import Plan
from playout_bots.process.bot_factory import ProgramFactory
from playout_bots.process.host import allow_many_threads
from playout_bots.programs.pool import ProgramPool
from playout_bots.programs.program import ProgramError
from playout_bots.programs.transcript import Transcript
from playout_clients.local.supervision import Entry
from playout_clients.progress import note
from playout_clients.runner.openings import derived_seed
from playout_clients.runner.programs import pool_of, seated, try_out
from playout_clients.runner.start import Start
from playout_clients.session import Session

AWAY_SECONDS = 30
"""For so long an entrant may be disconnected, or decline its seats, before it forfeits."""

STARTS_PER_CORE = 3


class Lineup:
    def __init__(
        self, plan: Plan, start: Start, session: Session, transcripts: list[Transcript]
    ) -> None:
        self._transcripts = transcripts
        self._starting = asyncio.Semaphore(STARTS_PER_CORE * usable_cores())
        self.faults: dict[int, str] = {}
        """Why a program that could not start forfeits its games."""
        self._plan = plan
        self._start = start
        self._session = session
        self.names = plan.names()
        self.seated_as = [f"@{name}" for name in self.names]
        """What seats each entrant in `create`: an `@name`, or a house bot's spec."""
        self.own: set[int] = set()
        """The entrants whose processes this run has started."""
        self._away_since: dict[int, float] = {}
        self._withdrawn: dict[int, str] = {}

    @property
    def is_all_own(self) -> bool:
        """Whether this run started every bot that can play."""
        return len(self.own | self._withdrawn.keys()) == len(self.names)

    def is_house(self, entrant: int) -> bool:
        return not self.seated_as[entrant].startswith("@")

    async def gather(self, organiser: str, matches: int, *, patient: bool) -> None:
        """Starts the bots, each for so many matches at once. One that cannot start is withdrawn.

        Two must be able to play. If it is `patient`, those that have yet to connect count too.
        """
        allow_many_threads()
        async with asyncio.TaskGroup() as group:
            for entrant in range(len(self.names)):
                group.create_task(self._enter(entrant, organiser, matches))
        outside = [index for index, bot in enumerate(self._plan.bots) if bot.spec.startswith("@")]
        problems = self._withdrawn | ({} if patient else await self.missing(outside))
        if len(self.names) - len(problems) < 2:
            raise PlayoutError(problems[min(problems)])
        for entrant, problem in sorted(self._withdrawn.items()):
            self.withdraw(entrant, problem)

    async def _enter(self, entrant: int, organiser: str, matches: int) -> None:
        bot, game = self._plan.bots[entrant], self._start.game
        spec = bot.parsed()
        if spec is None or await self._is_for_the_house(entrant):
            self.seated_as[entrant] = bot.spec
            return
        rated_as = bot.spec if spec.kind in HOUSE_KINDS and not bot.name else None
        if self._plan.seed is not None and spec.kind in HOUSE_KINDS:
            seed = derived_seed(self._plan.seed, "bot", entrant)
            spec = Spec(spec.kind, {"seed": str(seed)} | spec.keys)
        seats = matches * math.ceil(len(self._start.seats) / 2)
        entry = Entry(name=self.names[entrant], owner=organiser, rated_as=rated_as)
        try:
            if self._start.local and (pool := pool_of(self._plan, spec, game)):
                await self._try_out(entrant, pool, self._start.local)
                seat = seated(self._session, ProgramFactory(spec, pool, seats), game, entry)
                self.seated_as[entrant] = await self._session.stack.enter_async_context(seat)
            else:
                self.seated_as[entrant] = await self._session.start_bot(
                    str(spec), game, seats, entry
                )
            self.own.add(entrant)
        except PlayoutError as error:
            self._withdrawn[entrant] = str(error)

    async def _try_out(self, entrant: int, pool: ProgramPool, start: Game) -> None:
        pool.transcript = self._transcripts[entrant]
        self._session.stack.callback(pool.close)
        try:
            async with self._starting:
                await asyncio.to_thread(try_out, pool, start)
        except ProgramError as error:
            self.faults[entrant] = error.reason
            raise

    async def _is_for_the_house(self, entrant: int) -> bool:
        """One with a name of its own plays from here, since a house bot goes by its spec."""
        bot, local = self._plan.bots[entrant], self._start.local is not None
        if local and (bot.name or not self._session.is_remote):
            return False
        return await self._session.house_plays(bot.spec, self._start.game)

    async def connected(self) -> dict[int, BotSummary]:
        """The entrants that are connected under a name."""
        lobby = await self._session.ask(ListLobby(), Lobby)
        bots = {f"@{bot.name}".casefold(): bot for bot in lobby.bots if not bot.house}
        keys = enumerate(wish.casefold() for wish in self.seated_as)
        return {entrant: bots[key] for entrant, key in keys if key in bots}

    async def missing(self, entrants: Iterable[int]) -> dict[int, str]:
        """Those that cannot be seated just now, and why."""
        connected, problems = await self.connected(), {}
        for entrant in entrants:
            name = quoted(self.seated_as[entrant][1:])
            if entrant in connected and self._start.game not in connected[entrant].games:
                problems[entrant] = f"{name} does not play {self._start.game}."
            elif entrant not in connected and not self.is_house(entrant):
                problems[entrant] = f"No bot called {name} is connected."
        return problems

    def withdraw(self, entrant: int, problem: str) -> None:
        self._withdrawn[entrant] = problem
        note(f"{self.names[entrant]} forfeits its games. {problem}")

    def withdrawn(self, entrants: Iterable[int]) -> set[int]:
        return self._withdrawn.keys() & entrants

    def is_overdue(self, entrant: int, problem: str) -> bool:
        """Notes that an entrant is away, and says whether it has been for too long."""
        if entrant not in self._away_since:
            self._away_since[entrant] = monotonic()
            note(f"{problem} {self.names[entrant]} forfeits after {AWAY_SECONDS} s.")
        return monotonic() - self._away_since[entrant] >= AWAY_SECONDS

    def mark_present(self, entrant: int) -> None:
        self._away_since.pop(entrant, None)

    def mark_gone(self, entrant: int) -> None:
        """The server has already waited for it in vain."""
        self._away_since[entrant] = -math.inf
