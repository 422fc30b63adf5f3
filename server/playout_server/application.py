"""Builds the services, and says which of them answers each request."""

from collections.abc import Callable
from typing import Any

from playout.protocol import (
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
from playout_server.live.players import Caller
from playout_server.messaging import Connection, Response, shutting_down
from playout_server.net.dispatcher import SignedIn
from playout_server.permissions import Role, authorize
from playout_server.services.analysis import AnalysisService
from playout_server.services.commands import MatchCommands
from playout_server.services.creating import CreateService
from playout_server.services.devices import DeviceService
from playout_server.services.exporting import ExportService
from playout_server.services.file_import import FileImportService
from playout_server.services.history import HistoryService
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


class ServerApplication:
    def __init__(self, state: ServerState, house_secret: str) -> None:
        self._state = state
        self._sessions = _sessions(state, house_secret)
        store, limits = state.store, state.settings.limits
        devices = DeviceService(store.accounts, limits)
        importing = ImportService(
            state.matches, state.archive, state.games, state.workers, state.quota
        )
        files = FileImportService(importing, state.games, state.workers, limits)
        self._sessions.on_leave.append(files.forget)
        self.routes: Routes = {
            requests.Ping: ping,
            requests.Ready: self._sessions.ready,
            players.Link: devices.link,
            players.SignOut: devices.sign_out,
            uploads.Upload: importing.upload,
            uploads.UploadFile: files.upload,
            **_play_routes(state, house_secret),
            **_query_routes(state),
        }

    async def sign_in(self, connection: Connection, hello: requests.Hello) -> SignedIn[Caller]:
        self._require_running()
        caller, welcome = await self._sessions.hello(connection, hello)
        return SignedIn(caller, welcome, house=caller.role is Role.HOUSE_BOT)

    def enter(self, caller: Caller) -> None:
        self._sessions.enter(caller)

    def handle(self, caller: Caller, request: Message) -> Response:
        self._require_running()
        authorize(caller.role, request)
        return self.routes[type(request)](caller, request)

    def leave(self, caller: Caller) -> None:
        self._sessions.leave(caller)

    def _require_running(self) -> None:
        if self._state.stopping:
            raise shutting_down()


def _sessions(state: ServerState, house_secret: str) -> SessionService:
    return SessionService(
        state.store.accounts,
        state.online,
        state.matches,
        state.invitations,
        state.recovery,
        state.settings,
        house_secret,
        on_leave=[
            state.matches.forget,
            state.own_matches.forget,
            state.jobs.forget,
            state.tournaments.followers.discard,
            lambda caller: state.lobby.unfollow(caller.connection),
        ],
    )


def _play_routes(state: ServerState, house_secret: str) -> Routes:
    matches, archive, games, workers = state.matches, state.archive, state.games, state.workers
    clock, dice, limits = state.clock, state.dice, state.settings.limits
    repeats = RepeatService(matches, archive, games, workers)
    command = MatchCommands(matches, state.timers, state.recovery, archive, repeats).route
    play = PlayService(matches, state.timers, repeats, state.feed, workers, clock, dice, limits)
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
        workers,
        clock,
        dice,
        limits,
        house_secret,
    )
    rematches = RematchService(matches, archive, creating, joining, state.recovery, clock)
    analysis = AnalysisService(state.jobs, state.house, games, matches, workers, limits)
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
