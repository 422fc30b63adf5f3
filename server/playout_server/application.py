"""Builds the services, and says which of them answers each request."""

from collections.abc import Callable
from typing import Any, Protocol

from playout.protocol import (
    admin,
    contests,
    frames,
    hints,
    lab,
    players,
    puzzles,
    requests,
    reviews,
    standings,
    uploads,
)
from playout.protocol.base import Message
from playout_server.live.notices import Dismissal
from playout_server.live.players import Caller, Player
from playout_server.messaging import Connection, Response, shutting_down
from playout_server.net.application import SignedIn
from playout_server.permissions import Role, authorize
from playout_server.services.admin.codes import CodeService
from playout_server.services.admin.players import PlayerAdminService
from playout_server.services.admin.records import Records
from playout_server.services.admin.site import SiteAdminService
from playout_server.services.analysis import AnalysisService
from playout_server.services.commands import MatchCommands
from playout_server.services.contests import ContestService
from playout_server.services.creating import CreateService
from playout_server.services.devices import DeviceService
from playout_server.services.exporting import ExportService
from playout_server.services.file_import import FileImportService
from playout_server.services.history import HistoryService
from playout_server.services.identity import Identities
from playout_server.services.importing import ImportService
from playout_server.services.joining import JoinService
from playout_server.services.listing import ListService
from playout_server.services.playing import PlayService
from playout_server.services.ranking import RankingService
from playout_server.services.rematches import RematchService
from playout_server.services.repeats import RepeatService
from playout_server.services.reviewing import ReviewService
from playout_server.services.rules import RulesService
from playout_server.services.seat_plan import SeatPlanner
from playout_server.services.sessions import SessionService, ping
from playout_server.services.watching import WatchService
from playout_server.state import ServerState

Routes = dict[type[Message], Callable[[Caller, Any], Response]]


class Site(Protocol):
    """The other servers, where there can be any."""

    async def catch_up(self) -> None: ...

    async def announce(self, player: Player) -> None: ...

    def greet(self, caller: Caller) -> None: ...


class ServerApplication:
    def __init__(self, state: ServerState, site: Site | None) -> None:
        self._state = state
        self._site = site
        self._sessions = _sessions(state)
        store, limits = state.store, state.settings.limits
        devices = DeviceService(store.accounts, store.codes, state.notices, limits)
        importing = ImportService(
            state.matches, state.archive, state.games, state.workers, state.quota
        )
        files = FileImportService(importing, state.games, state.workers, limits)
        self._contests = ContestService(
            store, state.contests, state.games, state.online, state.rulebook, state.workers, limits
        )
        self._sessions.on_leave.append(files.forget)
        state.notices.listen(Dismissal, self._sessions.dismiss)
        self.routes: Routes = {
            requests.Ping: ping,
            requests.Ready: self._sessions.ready,
            players.Link: devices.link,
            players.SignOut: devices.sign_out,
            uploads.Upload: importing.upload,
            uploads.UploadFile: files.upload,
            contests.Organise: self._contests.organise,
            contests.Enter: self._contests.enter,
            contests.Withdraw: self._contests.withdraw,
            contests.Direct: self._contests.direct,
            **_play_routes(state),
            **_query_routes(state),
            **_admin_routes(state),
        }

    async def sign_in(self, connection: Connection, hello: requests.Hello) -> SignedIn[Caller]:
        await self._state.recovery.loaded.wait()
        self._require_running()
        if hello.tournament and not hello.token:
            # A newcomer that is turned away later would never learn its token, and lose its name.
            await self._contests.require_open(hello.tournament)
        caller, welcome = await self._sessions.hello(connection, hello)
        if hello.tournament:
            await self._contests.enter_once(caller, hello.tournament)
        if self._site:
            await self._site.catch_up()
            await self._site.announce(caller.player)
        welcome.matches = await self._sessions.seats_of(caller.player.id)
        return SignedIn(caller, welcome, house=caller.role is Role.HOUSE_BOT)

    def enter(self, caller: Caller) -> None:
        self._sessions.enter(caller)
        if self._site:
            self._site.greet(caller)

    def handle(self, caller: Caller, request: Message) -> Response:
        self._require_running()
        authorize(caller.role, request)
        return self.routes[type(request)](caller, request)

    def leave(self, caller: Caller) -> None:
        self._sessions.leave(caller)

    def _require_running(self) -> None:
        if self._state.stopping:
            raise shutting_down()


def _sessions(state: ServerState) -> SessionService:
    return SessionService(
        Identities(state.store.accounts, state.store.codes, state.settings.key),
        state.online,
        state.matches,
        state.invitations,
        state.recovery,
        state.rulebook,
        state.clock,
        state.settings.limits,
        state.house_secret,
        on_leave=[
            state.matches.forget,
            state.own_matches.forget,
            state.jobs.forget,
            state.tournaments.followers.discard,
            lambda caller: state.lobby.unfollow(caller.connection),
        ],
    )


def _play_routes(state: ServerState) -> Routes:
    matches, archive, games, workers = state.matches, state.archive, state.games, state.workers
    clock, dice, limits = state.clock, state.dice, state.settings.limits
    repeats = RepeatService(matches, archive, games, workers)
    command = MatchCommands(matches, state.timers, state.recovery, archive, repeats).route
    play = PlayService(matches, state.timers, repeats, state.rulebook, workers, clock, dice, limits)
    joining = JoinService(matches, state.house, clock, dice, limits)
    planner = SeatPlanner(state.online, state.store.accounts, limits)
    creating = CreateService(
        matches,
        games,
        planner,
        joining,
        state.quota,
        state.house,
        state.tournaments,
        state.rulebook,
        workers,
        clock,
        dice,
        limits,
        state.house_secret,
    )
    rematches = RematchService(matches, archive, creating, joining, state.recovery, clock)
    analysis = AnalysisService(
        state.jobs, state.house, games, matches, state.rulebook, workers, limits
    )
    reviewing = ReviewService(matches, archive, state.jobs, state.store.reviews, limits)
    return {
        requests.Create: creating.create,
        requests.Rematch: rematches.rematch,
        requests.Join: command(joining.join),
        requests.Decline: command(joining.decline),
        requests.Move: command(play.move),
        requests.Think: play.think,
        requests.Resign: command(play.resign),
        requests.Abort: command(play.abort),
        requests.Draw: command(play.draw),
        requests.Takeback: command(play.takeback),
        standings.Adjudicate: command(play.adjudicate),
        hints.AllowHints: command(play.allow_hints),
        hints.Hint: command(analysis.hint),
        lab.Trace: analysis.job,
        puzzles.Solve: analysis.job,
        reviews.Assess: analysis.job,
        reviews.Analyse: analysis.job,
        reviews.Review: reviewing.review,
        reviews.Assessed: state.jobs.complete,
        reviews.Analysed: state.jobs.complete,
        lab.Traced: state.jobs.complete,
        puzzles.Solved: state.jobs.complete,
        hints.Advised: state.jobs.complete,
        frames.Failed: state.jobs.complete,
    }


def _query_routes(state: ServerState) -> Routes:
    matches, archive, games, workers = state.matches, state.archive, state.games, state.workers
    watching = WatchService(
        matches, state.attendance, state.invitations, archive, state.clock, state.settings.limits
    )
    lists = ListService(state.lobby, state.own_matches)
    history = HistoryService(state.store.history, state.store.accounts, state.ratings, workers)
    rules = RulesService(games, workers)
    ranking = RankingService(state.tournaments, state.ratings, games, matches, archive)
    return {
        requests.Watch: watching.watch,
        requests.Unwatch: watching.unwatch,
        requests.ListLobby: lists.list_lobby,
        requests.ListMine: lists.list_mine,
        requests.ListHistory: history.page,
        players.ShowProfile: history.profile,
        requests.ListGames: rules.list_games,
        requests.Inspect: rules.inspect,
        requests.Export: ExportService(matches, archive, state.store.reviews, workers).export,
        standings.Publish: ranking.publish,
        standings.ListTournaments: ranking.list_tournaments,
        standings.ListRatings: ranking.leaderboard,
    }


def _admin_routes(state: ServerState) -> Routes:
    store, online, notices, rulings = state.store, state.online, state.notices, state.rulings
    records = Records(store, state.tournaments, state.contests, state.games, notices)
    people = PlayerAdminService(
        store, online, state.matches, rulings, state.contests, records, notices, state.background
    )
    codes = CodeService(store, notices, state.workers)
    site = SiteAdminService(
        store,
        state.rulebook,
        state.games,
        online,
        state.lobby,
        rulings,
        state.archive,
        records,
        notices,
        state.settings,
        lambda: state.servers,
    )
    return {
        admin.ListPlayers: people.page,
        admin.ManagePlayer: people.manage,
        admin.Invite: codes.invite,
        admin.WithdrawInvitations: codes.withdraw,
        admin.Enrol: codes.enrol,
        admin.Reissue: codes.reissue,
        admin.ManageMatch: site.manage_match,
        admin.Configure: site.configure,
        admin.ShowOverview: site.overview,
        admin.ListActs: site.acts,
        admin.Prune: site.prune,
    }
