"""The lists that change with play: the public lobby, and each player's own matches."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice

from playout.protocol import replies
from playout.protocol.frames import encode
from playout.protocol.parts import BotSummary, MatchSummary
from playout_server.live.broadcast import ThrottledBroadcast
from playout_server.live.live_match import LiveMatch
from playout_server.live.matches import LiveMatches
from playout_server.live.players import Caller, OnlinePlayers, Player
from playout_server.referee.match import Match
from playout_server.visibility import is_listed

MOST_BOTS = 200
MOST_OWN_MATCHES = 500


class Lobby(ThrottledBroadcast):
    def __init__(self, matches: LiveMatches, online: OnlinePlayers, games: list[str]) -> None:
        super().__init__(self._encode)
        self._matches = matches
        self._online = online
        self._games = games
        self._finished: deque[Match | MatchSummary] = deque(maxlen=replies.LISTED["finished"])
        matches.on_events.append(self._note_events)
        matches.on_seating.append(lambda _: self.changed())
        online.on_change.append(self._note_player)

    def remember(self, finished: Iterable[MatchSummary]) -> None:
        self._finished = deque(finished, self._finished.maxlen)
        self.changed()

    def bots(self) -> list[BotSummary]:
        return [self._describe(bot) for bot in islice(self._online.bots.values(), MOST_BOTS)]

    def _encode(self) -> bytes:
        lobby = replies.Lobby(
            open=self._newest("open"),
            live=self._newest("live"),
            finished=[m.summary() if isinstance(m, Match) else m for m in self._finished],
            bots=self.bots(),
        )
        return encode(lobby)

    def _note_events(self, live: LiveMatch, _: Sequence[bytes]) -> None:
        if live.stored.outcome and is_listed(live.stored):
            self._finished.appendleft(live.stored)
        self.changed()

    def _note_player(self, player: Player) -> None:
        if player.occupant.kind == "bot":
            self.changed()

    def _newest(self, status: str) -> list[MatchSummary]:
        stored = (live.stored for live in reversed(self._matches.by_id.values()))
        listed = (match for match in stored if match.status == status and is_listed(match))
        return [match.summary() for match in islice(listed, replies.LISTED[status])]

    def _describe(self, bot: Player) -> BotSummary:
        return BotSummary(
            name=bot.occupant.name,
            games=[game for game in self._games if bot.plays(game)],
            house=bot.occupant.house,
            ready=bot.ready,
            playing=self._matches.seats_held[bot.id],
        )


class OwnMatches:
    def __init__(self, matches: LiveMatches) -> None:
        self._matches = matches
        self._lists: dict[str, ThrottledBroadcast] = {}
        """For the players who follow theirs."""
        matches.on_events.append(self._note_events)

    def request(self, caller: Caller, follow: bool) -> bytes:
        player = caller.player.id
        if not (follow and caller.active):
            self.forget(caller)
            return self._encode(player)
        own = self._lists.setdefault(player, ThrottledBroadcast(partial(self._encode, player)))
        return own.request(caller.connection, follow)

    def forget(self, caller: Caller) -> None:
        if own := self._lists.get(caller.player.id):
            own.unfollow(caller.connection)
            if not own.followed:
                del self._lists[caller.player.id]

    def _encode(self, player: str) -> bytes:
        stored = (live.stored for live in reversed(self._matches.of(player).values()))
        newest = islice((match for match in stored if match.seq), MOST_OWN_MATCHES)
        return encode(replies.Mine(matches=[match.summary() for match in newest]))

    def _note_events(self, live: LiveMatch, _: Sequence[bytes]) -> None:
        for player in live.stored.involved() if self._lists else ():
            if own := self._lists.get(player):
                own.changed()
