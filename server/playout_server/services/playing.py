"""Commands that change a match, and the thinking between moves."""

from dataclasses import dataclass
from functools import partial
from random import Random

from playout.protocol import requests
from playout.protocol.frames import encode
from playout.protocol.hints import AllowHints
from playout.protocol.replies import Thinking
from playout.protocol.standings import Adjudicate
from playout_server.live.clock import ServerClock
from playout_server.live.live_match import LiveMatch
from playout_server.live.matches import LiveMatches
from playout_server.live.players import Caller
from playout_server.live.site_rules import Rulebook
from playout_server.live.timers import MatchTimers
from playout_server.live.workers import Workers
from playout_server.messaging import InTurn, Reply, Response
from playout_server.permissions import authorize_in_match
from playout_server.referee import play
from playout_server.services.repeats import RepeatService
from playout_server.settings import Limits
from playout_server.token_bucket import TokenBucket
from playout_server.visibility import hides_search


@dataclass
class PlayService:
    matches: LiveMatches
    timers: MatchTimers
    repeats: RepeatService
    rulebook: Rulebook
    workers: Workers
    clock: ServerClock
    dice: Random
    limits: Limits

    def move(self, caller: Caller, request: requests.Move, live: LiveMatch) -> Response:
        match, player = live.head, caller.player.id
        if (
            request.ply < len(match.moves)
            and match.movers[request.ply] in match.seats_of(player)
            and not play.predates_takeback(match, request)
        ):
            return self.repeats.answer(caller, request)
        lag = self.timers.lag(live, caller.connection.round_trip) if match.clocks else 0
        transition = play.move(match, player, request, self.clock.now(), lag, self.dice)
        return self.matches.commit(live, transition, caller)

    def resign(self, caller: Caller, request: requests.Resign, live: LiveMatch) -> Reply:
        transition = play.resign(live.head, caller.player.id, request, self.clock.now())
        return self.matches.commit(live, transition, caller)

    def abort(self, caller: Caller, request: requests.Abort, live: LiveMatch) -> Reply:
        return self.matches.commit(live, play.abort(live.head, self.clock.now()), caller)

    def adjudicate(self, caller: Caller, request: Adjudicate, live: LiveMatch) -> Reply:
        transition = play.adjudicate(live.head, request.scores, self.clock.now())
        return self.matches.commit(live, transition, caller)

    def draw(self, caller: Caller, request: requests.Draw, live: LiveMatch) -> Reply:
        transition = play.draw(live.head, caller.player.id, request.agree, self.clock.now())
        return self.matches.commit(live, transition, caller)

    def allow_hints(self, caller: Caller, request: AllowHints, live: LiveMatch) -> Reply:
        self.rulebook.require_hints()
        transition = play.allow_hints(live.head, caller.player.id, request.agree, self.clock.now())
        return self.matches.commit(live, transition, caller)

    async def takeback(self, caller: Caller, request: requests.Takeback, live: LiveMatch) -> Reply:
        while True:
            match, player, now = live.head, caller.player.id, self.clock.now()
            transition = await self.workers.run(
                len(match.moves), play.takeback, match, player, request, now
            )
            # The bot may have moved while the match was being replayed.
            if live.head is match:
                return self.matches.commit(live, transition, caller)

    def think(self, caller: Caller, request: requests.Think) -> Reply:
        """Thinking that comes after its move, or after the end, is dropped without a word."""
        live = self.matches.by_id.get(request.match)
        return InTurn(partial(self._show_thinking, caller, request, live)) if live else None

    def _show_thinking(self, caller: Caller, request: requests.Think, live: LiveMatch) -> None:
        match = live.stored
        authorize_in_match(caller.player.id, request, match)
        seat = play.thinker(match, caller.player.id, request)
        if seat is None or hides_search(match):
            return
        live.thinking = live.thinking or TokenBucket(self.limits.thinking_per_second)
        if live.thinking.take():
            news = encode(Thinking(match=live.id, ply=request.ply, seat=seat, stats=request.stats))
            live.show_thinking(news, but=caller)
            for listener in self.matches.on_thinking:
                listener(live, news)
