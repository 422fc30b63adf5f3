"""Starting and stopping a relay."""

import asyncio
import contextlib
import logging
from functools import partial
from typing import Self

from websockets.http11 import Request, Response

from playout.errors import PlayoutError
from playout.mqtt.broker import Broker
from playout.mqtt.connection import BrokerError
from playout.mqtt.subscriber import KeyRequiredError, ServerAwayError, Subscriber
from playout_server.monitoring.metrics import Metrics
from playout_server.net.application import NoWrites
from playout_server.net.dispatcher import Dispatcher
from playout_server.net.http import response
from playout_server.net.listener import Listener
from playout_server.relay.application import RelayApplication
from playout_server.relay.subscriptions import Subscriptions
from playout_server.settings import Settings

log = logging.getLogger(__name__)


class Relay:
    """Serves for as long as its `async with` block lasts. It never touches `settings.data`."""

    url: str
    subscriber: Subscriber

    def __init__(self, settings: Settings) -> None:
        if not settings.mqtt:
            raise PlayoutError("A relay needs a broker: give --mqtt URL.", "bad_setting")
        broker = Broker.parse(settings.mqtt)
        self.settings = settings
        self.subscriptions = Subscriptions(lambda: self.subscriber.mirror.lobby())
        self.subscriber = Subscriber(
            broker, settings.key, self.subscriptions.tell, self._note_state
        )
        self._tried = asyncio.Event()
        application = RelayApplication(self.subscriber, self.subscriptions, settings)
        dispatcher = partial(Dispatcher, application, NoWrites(), settings.limits, None)
        self.listener = Listener(dispatcher, settings)
        self.listener.routes |= {"/healthz": self._health, "/metrics": self._metrics()}

    async def __aenter__(self) -> Self:
        async with contextlib.AsyncExitStack() as stack:
            listening = asyncio.create_task(self.subscriber.run())
            stack.push_async_callback(asyncio.wait, [listening])
            stack.callback(listening.cancel)
            await self._tried.wait()
            if isinstance(failure := self.subscriber.failure, KeyRequiredError):
                message = f"Cannot relay from {self.subscriber.broker}: {failure}."
                raise PlayoutError(message, failure.code)
            self._report(failure)
            self.url = await self.listener.start(self.settings.host, self.settings.port)
            stack.push_async_callback(self.listener.stop)
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()
        log.info("Stopped")

    def _note_state(self, failure: BrokerError | None) -> None:
        self.subscriptions.tell_upstream(connected=failure is None)
        if self._tried.is_set():  # The first failure may be the reason not to start.
            self._report(failure)
        self._tried.set()

    def _report(self, failure: BrokerError | None) -> None:
        if isinstance(failure, ServerAwayError):
            log.info("Waiting for a server to publish on %s", self.subscriber.broker)
        elif failure:
            log.warning("Cannot relay from %s (%s). Trying again", self.subscriber.broker, failure)
        else:
            log.info("Relaying from %s", self.subscriber.broker)

    def _health(self, _: Request) -> Response:
        if not self.subscriber.connected:
            return response(503, f"waiting for the broker: {self.subscriber.failure}\n".encode())
        return response(200, b"ok\n")

    def _metrics(self) -> Metrics:
        metrics, source = Metrics(self.settings.key), self.subscriber
        metrics.add("connections", "Open WebSockets", lambda: len(self.listener.sockets))
        metrics.add("mqtt_connected", "1 while the broker is reached", lambda: source.connected)
        metrics.add("relayed_matches", "Matches in memory", lambda: len(source.mirror.matches))
        return metrics
