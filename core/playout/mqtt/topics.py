"""What a server publishes on a broker, and where."""

import hashlib
import re
from functools import lru_cache
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

MATCHES, SERVERS = "playout/matches", "playout/servers"
EVENTS, THINKING, SNAPSHOT = "events", "thinking", "snapshot"
QOS = {EVENTS: 1, THINKING: 0, SNAPSHOT: 1}
ANY = "+"

_STAMP = re.compile(rb'\{"server":"(\w+)","published":(\d{1,12}\.\d+),')


class Packet(NamedTuple):
    topic: str
    payload: bytes
    qos: int
    retain: bool


class Stamp(NamedTuple):
    """Two more fields of a retained snapshot: whose match it is, and when its clocks were read."""

    server: str
    published: float
    """Unix time."""


class Publication(NamedTuple):
    """A frame on one of a match's topics."""

    match: str
    channel: str
    payload: bytes
    retained: bool = False
    stamp: Stamp | None = None

    def packet(self) -> Packet:
        payload = self.payload
        if stamp := self.stamp:
            fields = f'{{"server":"{stamp.server}","published":{stamp.published:.3f},'
            payload = fields.encode() + payload[1:]
        topic = match_topic(self.match, self.channel)
        return Packet(topic, payload, QOS[self.channel], self.retained)


class ServerStatus(BaseModel):
    """Retained. With `online` false, it is the server's last will."""

    server: str
    online: bool
    key_check: str | None = None
    """Set if the server has a key."""

    def packet(self) -> Packet:
        return Packet(server_topic(self.server), self.model_dump_json().encode(), 1, retain=True)

    def admits(self, key: str | None) -> bool:
        return self.key_check in (None, key_check(self.server, key))


Heard = Publication | ServerStatus


@lru_cache(maxsize=64)
def key_check(server: str, key: str | None) -> str | None:
    """Lets a reader check its key. The hash is slow and salted, since every reader sees it."""
    if not key:
        return None
    secret = key.encode(errors="replace")
    return hashlib.scrypt(secret, salt=server.encode(), n=2**14, r=8, p=1, dklen=8).hex()


def match_topic(match: str, channel: str) -> str:
    return f"{MATCHES}/{match}/{channel}"


def server_topic(server: str) -> str:
    return f"{SERVERS}/{server}"


def read_packet(topic: str, payload: bytes, retained: bool) -> Heard | None:
    """None for what is not ours, or is from a later version."""
    if topic.rpartition("/")[0] == SERVERS:
        try:
            return ServerStatus.model_validate_json(payload)
        except ValidationError:
            return None
    root, match, channel = ["", "", *topic.rsplit("/", 2)][-3:]
    if root != MATCHES or channel not in QOS:
        return None
    if fields := _STAMP.match(payload):
        stamp = Stamp(fields[1].decode(), float(fields[2]))
        return Publication(match, channel, b"{" + payload[fields.end() :], retained, stamp)
    return Publication(match, channel, payload, retained)
