"""A run's time on one server, from its start or its resumption until it ends or is cut off."""

import asyncio
from collections.abc import Iterator

from playout.client.connection import Connection
from playout.cores import usable_cores
from playout.protocol.requests import Create
from playout.protocol.standings import Publish
from playout.tournament.elo import Sprt
from playout.tournament.plan import GENERATED, Plan
from playout.tournament.results import ROUND_TAG, ResultCollector
from playout.tournament.schedule import Fixture
from playout.tournament.scoreboard import Scoreboard
from playout_clients.local.server import server_name
from playout_clients.progress import note
from playout_clients.runner.display import Display
from playout_clients.runner.game_player import GamePlayer
from playout_clients.runner.identity import former_identity_of, identity_of
from playout_clients.runner.lineup import Lineup
from playout_clients.runner.match_driver import MatchDriver
from playout_clients.runner.openings import Openings
from playout_clients.runner.recovery import await_unfinished, call_off_unfinished, recover_results
from playout_clients.runner.run_log import RunLog, open_run_log
from playout_clients.runner.standings_publisher import StandingsPublisher
from playout_clients.runner.start import Start
from playout_clients.session import Session


class Sitting:
    _log: RunLog
    _connection: Connection

    def __init__(
        self, plan: Plan, start: Start, openings: Openings, session: Session, display: Display
    ) -> None:
        self._plan = plan
        self._start = start
        self._openings = openings
        self._session = session
        self._display = display
        self._schedule = plan.schedule(solo=len(start.seats) == 1)
        self._at_once = min(plan.games_at_once(usable_cores()), len(self._schedule))
        self._lineup = Lineup(plan, start, session, display.transcripts)
        self._board = Scoreboard(plan.names(), self._schedule, plan.sprt and Sprt(*plan.sprt))
        self.has_decided_a_game = False

    async def play(self, *, fresh: bool, is_first: bool) -> Scoreboard:
        session, plan, position = self._session, self._plan, self._start.position
        server = server_name(session.url, session.data)
        identity = f"{server} {identity_of(plan, position)}"
        former = f"{server} {former_identity_of(plan, position)}"
        with open_run_log(session.data.runs, identity, former, self._schedule, fresh=fresh) as log:
            # A name of its own, so that a resumed run is its tournament's organiser again.
            self._log, self._connection = (
                log,
                await session.connect(f"umpire {log.id}", operator=True),
            )
            driver = MatchDriver(self._connection, self._display.observe)
            async with asyncio.TaskGroup() as group:
                listener = group.create_task(driver.listen())
                watchdog = group.create_task(session.watch_server())
                await self._play_games(driver, await self._prepare(driver, is_first))
                listener.cancel()
                watchdog.cancel()
            log.finish()
        return self._board

    async def _prepare(self, driver: MatchDriver, is_first: bool) -> ResultCollector:
        """Starts the bots, and counts the games that were played before."""
        log, local = self._log, self._start.local
        if log.is_resumed:
            await call_off_unfinished(driver)
        organiser = self._connection.welcome.player
        await self._lineup.gather(organiser, self._at_once, patient=not is_first)
        game = type(local) if local else None
        earlier = ResultCollector(self._lineup.seated_as, self._schedule, game)
        if log.is_resumed:
            await await_unfinished(driver)
            await recover_results(driver, log, self._schedule, earlier)
        if not self._may_vary() and self._plan.opening_source == GENERATED:
            note("The server rates others' bots only from the usual start, so all games use that.")
        for fixture, result in log.results.items():
            self._board.add(fixture, result)
        return earlier

    async def _play_games(self, driver: MatchDriver, earlier: ResultCollector) -> None:
        fixtures = (fixture for fixture in self._schedule if fixture not in self._log.results)
        publisher = StandingsPublisher(self._connection, self._announcement(), self._board)
        with self._display.running(self._board, self._session.url, self._log.id, self._openings):
            async with publisher.publishing(), asyncio.TaskGroup() as tasks:
                player = GamePlayer(
                    self._start, self._lineup, driver, earlier, self._request, tasks
                )
                for _ in range(self._at_once):
                    tasks.create_task(self._work(player, fixtures, publisher))

    async def _work(
        self, player: GamePlayer, fixtures: Iterator[Fixture], publisher: StandingsPublisher
    ) -> None:
        while not self._board.is_over and (fixture := next(fixtures, None)):
            result = await player.play(fixture)
            self.has_decided_a_game = True
            self._log.add(fixture, result)
            self._board.add(fixture, result)
            self._display.update()
            publisher.news.set()

    async def _request(self, round_number: int) -> Create:
        plan = self._plan
        seed = self._log.seed if plan.seed is None else plan.seed
        return Create(
            game=self._start.game,
            seats={},
            options=plan.options,
            clock=plan.clock,
            move_time=plan.move_time,
            rated=plan.rated,
            unlisted=False,
            adjudication=plan.adjudicate,
            tournament=self._log.id,
            tags={"Event": plan.heading(), ROUND_TAG: str(round_number + 1)},
            **await self._openings.terms(seed, round_number, vary=self._may_vary()),
        )

    def _may_vary(self) -> bool:
        """A server rates other people's bots only from the usual start."""
        return not self._plan.rated or self._connection.welcome.operator or self._lineup.is_all_own

    def _announcement(self) -> Publish:
        plan = self._plan
        return Publish(
            tournament=self._log.id,
            title=plan.heading(),
            game=self._start.game,
            format=plan.format if len(plan.bots) > 2 else "match",
            status="running",
            played=0,
            total=len(self._schedule),
            entrants=self._lineup.seated_as,
            solo=len(self._start.seats) == 1,
        )
