"""Organising, entering and starting the tournaments that the server runs."""

import math
import time
from dataclasses import dataclass

from playout.errors import PlayoutError, quoted
from playout.game import Game
from playout.protocol.contests import ContestPlan, Direct, Enter, Organise, Withdraw
from playout.protocol.frames import encode
from playout.protocol.replies import Ok
from playout.protocol.standings import MAX_ENTRANTS, Standings
from playout.spec import canonical_spec
from playout_server.contests.desk import ContestDesk
from playout_server.contests.record import ContestRecord
from playout_server.live.games import GameRegistry, blaming_the_game
from playout_server.live.players import Caller, OnlinePlayers
from playout_server.live.site_rules import Rulebook
from playout_server.live.workers import Workers
from playout_server.names import new_id, plain
from playout_server.permissions import authorize, authorize_over_contest, authorize_own_seat
from playout_server.services.seat_plan import checked_spec
from playout_server.settings import Limits
from playout_server.store import Store
from playout_server.store.contests import Contest

MOST_GAMES = 20_000
"""Of a round robin, which is drawn all at once."""


@dataclass
class ContestService:
    store: Store
    desk: ContestDesk
    games: GameRegistry
    online: OnlinePlayers
    rulebook: Rulebook
    workers: Workers
    limits: Limits

    async def organise(self, caller: Caller, request: Organise) -> Standings:
        game = self.games.find(request.plan.game)
        self.rulebook.require_offered(game.id)
        plan = await self.workers.run(0, _settled, request.plan, game)
        contest = Contest(new_id(), caller.player.id, plan, "open")
        tournament = await ContestRecord(self.store, contest).tournament()
        await self.store.contests.add(contest, time.time(), encode(Standings(**vars(tournament))))
        await self.store.acts.add(caller.player.id, "organise", None, contest.id)
        return await self.desk.tournaments.save(caller.player.id, tournament)

    async def require_open(self, tournament: str) -> None:
        _require_open(await ContestRecord.find(self.store, tournament))

    async def enter_once(self, caller: Caller, tournament: str) -> None:
        record = await ContestRecord.find(self.store, tournament)
        if all(entrant.who != caller.player.id for entrant in record.entrants):
            authorize(caller.role, request := Enter(tournament=tournament))
            await self.enter(caller, request)

    async def enter(self, caller: Caller, request: Enter) -> Ok:
        record = await ContestRecord.find(self.store, request.tournament)
        who, kind = await self._entrant(caller, record, request.who)
        _require_open(record)
        if record.is_ladder and kind == "human":
            raise _refusal("A ladder is for bots.")
        player = caller.player if who == caller.player.id else self.online.by_id.get(who)
        if player and (player.occupant.house or not player.plays(record.plan.game)):
            message = f"{quoted(player.occupant.name)} takes no seat in {record.plan.game}."
            raise PlayoutError(message, "unavailable")
        await self.store.contests.enter(record.id, who, MAX_ENTRANTS)
        return await self._changed(caller, record, "enter", request.who and who)

    async def withdraw(self, caller: Caller, request: Withdraw) -> Ok:
        record = await ContestRecord.find(self.store, request.tournament)
        who, _ = await self._entrant(caller, record, request.who)
        if record.status == "finished" or all(each.who != who for each in record.entrants):
            raise _refusal("There is no such entrant, or the tournament is over.")
        await self.store.contests.withdraw(record.id, who)
        return await self._changed(caller, record, "withdraw", request.who and who)

    async def direct(self, caller: Caller, request: Direct) -> Ok:
        record = await ContestRecord.find(self.store, request.tournament)
        authorize_over_contest(caller.role, caller.player.id, record.organiser)
        if record.status == "finished":
            raise _refusal("The tournament is over.")
        if request.action == "start":
            _require_field(record)
        status = "running" if request.action == "start" else "finished"
        await self.store.contests.set_status(record.id, status)
        await self.store.acts.add(caller.player.id, request.action, None, record.id)
        await self.desk.changed(record.id)
        return Ok()

    async def _changed(
        self, caller: Caller, record: ContestRecord, act: str, who: str | None
    ) -> Ok:
        if who:
            await self.store.acts.add(caller.player.id, act, who, record.id)
        await self.desk.changed(record.id)
        return Ok()

    async def _entrant(
        self, caller: Caller, record: ContestRecord, wish: str | None
    ) -> tuple[str, str]:
        """A player's id or a house spec, and its kind."""
        if wish is None:
            authorize_own_seat(caller.role)
            return caller.player.id, caller.player.occupant.kind
        authorize_over_contest(caller.role, caller.player.id, record.organiser)
        if not wish.startswith("@"):
            spec = checked_spec(wish, self.games.find(record.plan.game), self.limits)
            specs = {
                canonical_spec(each.who): each.who for each in record.entrants if not each.name
            }
            return specs.get(canonical_spec(spec), spec), "bot"
        if (account := await self.store.accounts.find(wish)) is None:
            raise PlayoutError(f"Nobody here is called {quoted(wish[1:])}.", "unknown_player")
        return account.player, account.kind


@blaming_the_game()
def _settled(plan: ContestPlan, game: type[Game]) -> ContestPlan:
    seats = list(game.read_seats(plan.seats))
    if game.setup(plan.position, plan.options, seats).outcome():
        raise PlayoutError("The game is over in that position.", "bad_position")
    if plan.rated and (plan.position or plan.options):
        raise _refusal("A rated tournament is played from the game's usual start and options.")
    title = plain(plan.title) or game.title
    return plan.model_copy(
        update={"title": title, "seats": seats, "games": plan.games or len(seats)}
    )


def _require_open(record: ContestRecord) -> None:
    if record.status != "open" and not (record.is_ladder and record.status == "running"):
        raise _refusal(f"The tournament is {record.status}, and takes no more entrants.")


def _require_field(record: ContestRecord) -> None:
    entrants, least = len(record.active()), max(record.seats, 2)
    if entrants < least and not record.is_ladder:
        raise _refusal(f"The tournament needs {least} entrants, and has {entrants}.")
    games = math.comb(entrants, record.seats) * record.games * (record.plan.rounds or 1)
    if record.plan.format == "round-robin" and games > MOST_GAMES:
        raise _refusal(f"That is {games:,} games, and the limit is {MOST_GAMES:,}. Play a Swiss.")


def _refusal(message: str) -> PlayoutError:
    return PlayoutError(message, "not_allowed")
