"""Who watches what. A frame from the broker is wrapped once for all its readers."""

import asyncio
from collections import defaultdict
from collections.abc import Callable

from playout.mqtt.mirror import News
from playout.protocol.frames import encode
from playout.protocol.replies import Ended, Lobby, Thinking
from playout_server.arena.lobby import REFRESH_SECONDS
from playout_server.net.channel import Channel, text_frame


class Audience:
    def __init__(self, list_matches: Callable[[], Lobby]) -> None:
        self.watched: defaultdict[Channel, set[str]] = defaultdict(set)
        self._list_matches = list_matches
        self._watchers: dict[str, set[Channel]] = {}
        self._lobby_readers: dict[Channel, bytes] = {}
        """Each with the frame that it got last."""
        self._lobby: bytes | None = None
        self._timer: asyncio.TimerHandle | None = None

    def follow(self, channel: Channel, match: str) -> None:
        self._watchers.setdefault(match, set()).add(channel)
        self.watched[channel].add(match)

    def unfollow(self, channel: Channel, match: str) -> None:
        self.watched[channel].discard(match)
        if watchers := self._watchers.get(match):
            watchers.discard(channel)
            if not watchers:
                del self._watchers[match]

    def follow_lobby(self, channel: Channel, wanted: bool) -> None:
        if wanted:
            self._lobby_readers[channel] = self.lobby()
        else:
            self._lobby_readers.pop(channel, None)

    def leave(self, channel: Channel) -> None:
        for match in list(self.watched[channel]):
            self.unfollow(channel, match)
        del self.watched[channel]
        self.follow_lobby(channel, False)

    def tell(self, news: News, frame: bytes) -> None:
        match, wire = news.match or "", text_frame(frame)
        if isinstance(news, Thinking):
            for channel in self._watchers.get(match, ()):
                channel.offer(wire)
            return
        for channel in list(self._watchers.get(match, ())):
            channel.send(wire)
            if isinstance(news, Ended):
                self.unfollow(channel, match)
        self._lobby = None
        self._refresh_soon()

    def lobby(self) -> bytes:
        self._lobby = self._lobby or encode(self._list_matches())
        return self._lobby

    def _refresh_soon(self) -> None:
        if self._lobby_readers and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(REFRESH_SECONDS, self._refresh)

    def _refresh(self) -> None:
        self._timer, frame = None, self.lobby()
        wire = text_frame(frame)
        for channel, seen in self._lobby_readers.items():
            if seen == frame:
                continue
            if channel.offer(wire):
                self._lobby_readers[channel] = frame
            else:
                self._refresh_soon()
