"""The list of matches and bots, encoded once for all who ask."""

import asyncio
import time
from collections import deque
from collections.abc import Iterable

from playout.protocol import replies
from playout.protocol.frames import encode
from playout.protocol.parts import BotSummary, MatchSummary
from playout_server.arena.players import Client, Player
from playout_server.arena.tables import Table, Tables
from playout_server.net.channel import text_frame
from playout_server.referee.match import Match

MOST_UNFINISHED, MOST_FINISHED, MOST_BOTS = 100, 20, 200
REFRESH_SECONDS = 0.25


def summary(match: replies.Snapshot) -> MatchSummary:
    shared = MatchSummary.model_fields.keys() & replies.Snapshot.model_fields.keys()
    return MatchSummary(plies=len(match.moves), **{name: getattr(match, name) for name in shared})


class Lobby:
    def __init__(self, tables: Tables, games: list[str]) -> None:
        self._tables = tables
        self._games = games
        self._finished: deque[Match | MatchSummary] = deque(maxlen=MOST_FINISHED)
        self._summaries: dict[tuple[str, int], MatchSummary] = {}
        self._frame: bytes | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._followers: dict[Client, bytes] = {}
        """Each with the frame that it got last."""
        self.bots: dict[str, Player] = {}
        tables.on_events.append(self._note)

    def remember(self, finished: Iterable[MatchSummary]) -> None:
        self._finished.extend(finished)

    def follow(self, client: Client) -> None:
        if client in client.player.clients:
            self._followers[client] = self.frame()

    def unfollow(self, client: Client) -> None:
        self._followers.pop(client, None)

    def changed(self) -> None:
        self._frame = None
        if self._followers and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(REFRESH_SECONDS, self._refresh)

    def frame(self) -> bytes:
        if self._frame is None:
            known, self._summaries = self._summaries, {}
            lobby = replies.Lobby(
                open=[self._summary(match, known) for match in self._newest("open")],
                live=[self._summary(match, known) for match in self._newest("live")],
                finished=[self._summary(match, known) for match in self._finished],
                bots=[self._describe(bot) for bot in list(self.bots.values())[:MOST_BOTS]],
            )
            self._frame = encode(lobby)
        return self._frame

    def _note(self, table: Table, _: list[bytes]) -> None:
        match = table.stored
        if match.outcome and not match.terms.unlisted:
            self._finished.appendleft(match)
        self.changed()

    def _newest(self, status: str) -> list[Match]:
        found = []
        for table in reversed(self._tables.by_id.values()):
            match = table.stored
            if match.seq and match.status == status and not match.terms.unlisted:
                found.append(match)
                if len(found) == MOST_UNFINISHED:
                    break
        return found

    def _summary(
        self, match: Match | MatchSummary, known: dict[tuple[str, int], MatchSummary]
    ) -> MatchSummary:
        if isinstance(match, MatchSummary):
            return match
        key = (match.id, match.seq)
        self._summaries[key] = known.get(key) or summary(match.snapshot(time.monotonic()))
        return self._summaries[key]

    def _describe(self, bot: Player) -> BotSummary:
        return BotSummary(
            name=bot.occupant.name,
            games=[game for game in self._games if bot.plays(game)],
            house=bot.occupant.house,
            ready=bot.ready,
            playing=self._tables.seats_held[bot.id],
        )

    def _refresh(self) -> None:
        self._timer = None
        frame = self.frame()
        wire, behind = text_frame(frame), False
        for client, seen in self._followers.items():
            if seen != frame:
                if client.channel.offer(wire):
                    self._followers[client] = frame
                else:
                    behind = True
        if behind:
            self.changed()
