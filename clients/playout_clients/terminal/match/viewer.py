"""Someone who looks at one match at a time."""

from collections.abc import AsyncIterator

from playout.client.connection import Lost
from playout.errors import PlayoutError
from playout.protocol.replies import Ended, Error, Lobby, Outage, Snapshot, Upstream, Welcome
from playout_clients.terminal.match.feed import Feed, Frame
from playout_clients.terminal.match.timeline import MatchFrame, Timeline


class Viewer:
    def __init__(self, feed: Feed) -> None:
        self.timeline: Timeline | None = None
        self.lobby: Lobby | None = None
        self.lost = False
        """Whether what is known may be out of date, as the server or its database is away."""
        self._source_cut_off = False
        self._feed = feed
        self._following: str | None = None
        self._seen: set[str] = set()

    @property
    def my_seat(self) -> str | None:
        return None

    @property
    def idle(self) -> bool:
        """Whether no match is being followed, or the one that was has ended."""
        if self._following is None:
            return True
        match = self.timeline and self.timeline.match
        return match is not None and match.match == self._following and match.outcome is not None

    async def follow(self, match: str) -> None:
        self._following = match
        self._seen.add(match)
        try:
            await self._feed.follow(match)
        except PlayoutError:
            self._following = None
            raise

    async def follow_lobby(self) -> None:
        await self._feed.follow_lobby()

    def next_match(self) -> str | None:
        """A live match, or else one that came and went while the viewer looked elsewhere."""
        if self.lobby is None:
            return None
        matches = [*self.lobby.live, *reversed(self.lobby.finished)]
        return next((each.match for each in matches if each.match not in self._seen), None)

    def another_live_match(self) -> str | None:
        """The one after this in the lobby, round and round."""
        live = [each.match for each in self.lobby.live] if self.lobby else []
        if self._following in live:
            index = live.index(self._following)
            live = live[index + 1 :] + live[:index]
        return next(iter(live), None)

    async def changes(self) -> AsyncIterator[Frame]:
        """Takes in frames for as long as it is iterated, and yields each one afterwards."""
        async for frame in self._feed.frames():
            self._note_connection(frame)
            if isinstance(frame, Lobby):
                self._take_lobby(frame)
            elif isinstance(frame, Error) and frame.match and frame.match == self._following:
                self._following = None
            elif isinstance(frame, MatchFrame) and frame.match == self._following:
                await self.take(frame)
            yield frame

    async def take(self, frame: MatchFrame) -> None:
        if self.timeline is None or self.timeline.match.match != frame.match:
            if isinstance(frame, Snapshot):
                self.timeline = Timeline(frame)
            return
        before = self.timeline.match
        self.timeline.apply(frame)
        if isinstance(frame, Ended) and before.rated and before.outcome is None:
            # Searches that were kept back while a person played are in the history now.
            await self._feed.follow(frame.match)

    def _note_connection(self, frame: Frame) -> None:
        if isinstance(frame, Outage):
            self._source_cut_off = "database" in frame.away
        elif isinstance(frame, Upstream | Welcome):
            self._source_cut_off = isinstance(frame, Upstream) and not frame.connected
        was_lost, self.lost = self.lost, isinstance(frame, Lost) or self._source_cut_off
        if self.timeline and self.lost:
            self.timeline.lose_touch()
        elif self.timeline and was_lost:
            self.timeline.clocks.release()

    def _take_lobby(self, lobby: Lobby) -> None:
        listed = {each.match for each in (*lobby.live, *lobby.finished)}
        if self.lobby is None:
            self._seen |= {each.match for each in lobby.finished}
        self._seen &= listed | {self._following}
        self.lobby = lobby
