"""New matches."""

import hmac
import time
from dataclasses import dataclass
from random import Random

from playout.errors import PlayoutError
from playout.game import Game
from playout.protocol.requests import Create
from playout.tournament.openings import random_opening
from playout_server.live.clock import ServerClock
from playout_server.live.games import GameRegistry, blaming_the_game
from playout_server.live.house import HouseBots
from playout_server.live.matches import LiveMatches
from playout_server.live.players import Caller
from playout_server.live.quota import StorageQuota
from playout_server.live.site_rules import Rulebook
from playout_server.live.workers import Workers
from playout_server.messaging import Reply, Response
from playout_server.names import new_id
from playout_server.permissions import authorize_adjudication, may_stake_ratings, speaks_for_all
from playout_server.rankings.tournaments import Tournaments
from playout_server.referee import seating
from playout_server.referee.match import Match, Terms
from playout_server.referee.rating import has_chosen_start
from playout_server.services.joining import JoinService
from playout_server.services.seat_plan import SeatPlan, SeatPlanner
from playout_server.settings import Limits


@dataclass
class CreateService:
    matches: LiveMatches
    games: GameRegistry
    planner: SeatPlanner
    joining: JoinService
    quota: StorageQuota
    house: HouseBots
    tournaments: Tournaments
    rulebook: Rulebook
    workers: Workers
    clock: ServerClock
    dice: Random
    limits: Limits
    house_secret: str

    def create(self, caller: Caller, request: Create) -> Response:
        self._require_room(caller)
        game, guests = self.games.find(request.game), self.planner.guests_online(request)
        start = request.position or request.options or request.moves or request.random_opening
        if start or request.rated or request.tournament or not all(guests.values()):
            return self._create_slowly(caller, request)
        plan = self.planner.plan(caller, game, request, guests)
        return self.open(caller, self._draft(caller, game, request, plan, None))

    async def draft(self, caller: Caller, request: Create, rematch_of: str | None = None) -> Match:
        """Looks up guests who are away, and sets the position up off the event loop."""
        game = self.games.find(request.game)
        plan = self.planner.plan(caller, game, request, await self.planner.guests(request))
        return await self.workers.run(
            len(request.moves), self._draft, caller, game, request, plan, rematch_of
        )

    def open(self, caller: Caller, match: Match) -> Reply:
        self._require_room(caller)
        self.rulebook.require_offered(match.terms.game)
        if len(match.reserved) > len(match.terms.invited):
            self.house.require(match.terms.game)
        return self.matches.create(seating.create(match, self.clock.now(), self.dice), caller)

    async def _create_slowly(self, caller: Caller, request: Create) -> Reply:
        if request.tournament:
            await self.tournaments.require_organiser(request.tournament, caller.player.id)
        return self.open(caller, await self.draft(caller, request))

    def _require_room(self, caller: Caller) -> None:
        self.joining.require_room(caller.player)
        self.quota.require_room(caller)
        if len(self.matches.by_id) >= self.limits.matches:
            message = f"The server is full: it holds {self.limits.matches:,} matches at once."
            raise PlayoutError(message, "too_many_matches")

    @blaming_the_game()
    def _draft(
        self,
        caller: Caller,
        game: type[Game],
        request: Create,
        plan: SeatPlan,
        rematch_of: str | None,
    ) -> Match:
        """Touches nothing shared, so that it can run in another thread."""
        creator = caller.player.occupant
        first = game.setup(request.position, request.options, plan.seats)
        moves = _opening(first, request)
        terms = Terms(
            game=request.game,
            options=request.options or {},
            start=str(first),
            opening=len(moves),
            clock=request.clock,
            move_time=request.move_time,
            rated=request.rated,
            unlisted=plan.invites_a_person if request.unlisted is None else request.unlisted,
            created=time.time(),
            creator=creator.player,
            creator_name=creator.name,
            invited=plan.invited,
            bot_seats=plan.bot_seats,
            rematch_of=rematch_of,
            tournament=request.tournament or None,
            adjudication=request.adjudication,
            tags=request.tags,
        )
        match = seating.draft(new_id(), terms, first, plan.seats, plan.reserved, moves)
        trusted = speaks_for_all(caller.role, creator.player, plan.owners.values())
        if match.rated and not trusted:
            match.unrated_reason = _unrated_reason(game, match, plan)
            match.rated = terms.stakes_others = match.unrated_reason is None
        if request.adjudication:
            authorize_adjudication(match)
        if request.seed is not None and (trusted or not match.rated):
            terms.dice_seed = self._dice_seed(request.seed, match)
        if request.hints and match.casual and self.rulebook.rules.hints:
            match.hints = tuple(match.seats_of(creator.player))
        return match

    def _dice_seed(self, seed: int, match: Match) -> str:
        """Rated dice follow from the seed for this creator alone: no player can try them out."""
        if not match.rated:
            return str(seed)
        text = f"{match.terms.creator} {seed}"
        return hmac.digest(self.house_secret.encode(), text.encode(), "sha256").hex()


def _opening(first: Game, request: Create) -> list[str]:
    if (series := request.random_opening) is None:
        return request.moves
    if request.moves:
        raise PlayoutError("Give 'moves' or 'random_opening', not both.", "bad_message")
    return random_opening(first, series.seed, series.number, series.among)


def _unrated_reason(game: type[Game], match: Match, plan: SeatPlan) -> str | None:
    if has_chosen_start(game, match):
        return "Only a match from the game's usual start, with its usual options, is rated."
    if not may_stake_ratings(match.terms.creator, match, plan.owners.values()):
        return "Only the operator, or the bots' owner, starts a rated match between other players."
    return None
