"""Messages among a site's servers, through the broker. Any of them may be lost."""

import asyncio
import hmac
import logging
import secrets
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from playout.mqtt.broker import Broker
from playout.mqtt.connection import BrokerConnection, BrokerError, pause_after
from playout.mqtt.topics import Packet

log = logging.getLogger(__name__)

TOPICS = "playout-site"
NONCE_BYTES = 12
BACKLOG_BYTES = 2**23

Listener = Callable[[str, bytes], None]
"""Takes a message's address and its body."""


class Sealed(NamedTuple):
    topic: str
    payload: bytes

    def packet(self) -> Packet:
        return Packet(self.topic, self.payload, qos=0, retain=False)


class Bus:
    """All is encrypted by the house secret, since it concerns unlisted matches too, and a broker
    lets everyone read everything unless it is told otherwise."""

    def __init__(self, broker: Broker, site: str, server: str, secret: str) -> None:
        self._broker = broker
        self._topics, self._own_topic = f"{TOPICS}/{site}/+", f"{TOPICS}/{site}/{server}"
        self._cipher = AESGCM(hmac.digest(secret.encode(), TOPICS.encode(), "sha256"))
        self._lines: list[bytes] = []
        self._size = 0
        self._filled = asyncio.Event()
        self.listeners: dict[str, Listener] = {}
        """By the kind of message."""
        self.on_connected: Callable[[], None] = lambda: None
        self.connected = self.failing = False

    def send(self, kind: str, address: str = "", body: bytes = b"") -> None:
        """The body is JSON, and so has no line break."""
        if self.connected and self._size < BACKLOG_BYTES:
            self._lines.append(b"%b %b %b" % (kind.encode(), address.encode(), body))
            self._size += len(self._lines[-1])
            self._filled.set()

    async def run(self) -> NoReturn:
        while True:
            try:
                async with BrokerConnection(self._broker, self._open, self._hear) as connection:
                    await connection.subscribe(self._topics, qos=0)
                    self.connected, self.failing = True, False
                    self.on_connected()
                    while True:
                        await connection.wait_for(self._filled)
                        await connection.publish([self._seal()])
            except BrokerError as error:
                if not self.failing:
                    log.warning("Cannot reach the other servers at %s (%s)", self._broker, error)
                self.connected, self.failing, self._lines, self._size = False, True, [], 0
                await pause_after(error)

    def _seal(self) -> Sealed:
        text, nonce = b"\n".join(self._lines), secrets.token_bytes(NONCE_BYTES)
        self._lines, self._size = [], 0
        self._filled.clear()
        topic = self._own_topic
        return Sealed(topic, nonce + self._cipher.encrypt(nonce, text, topic.encode()))

    def _open(self, topic: str, payload: bytes, retained: bool) -> bytes | None:
        if topic == self._own_topic:
            return None
        try:
            return self._cipher.decrypt(
                payload[:NONCE_BYTES], payload[NONCE_BYTES:], topic.encode()
            )
        except (InvalidTag, ValueError):
            return None

    def _hear(self, text: bytes) -> None:
        for line in text.split(b"\n"):
            kind, address, body = line.split(b" ", 2)
            if listener := self.listeners.get(kind.decode()):
                listener(address.decode(), body)
