import asyncio
import gc
import socket
import threading

import pytest

from playout.mqtt import connection
from playout.mqtt.broker import Broker
from playout.mqtt.connection import BrokerConnection
from playout.mqtt.topics import (
    ANY,
    Publication,
    ServerStatus,
    Stamp,
    match_topic,
    read_packet,
    server_topic,
)
from support.broker import Mosquitto
from support.server import until


@pytest.fixture
def broker(tmp_path):
    broker = asyncio.run(Mosquitto(tmp_path / "broker").start())
    yield Broker.parse(broker.url)
    broker.kill()


class LikeWindows(asyncio.SelectorEventLoop):
    def add_reader(self, *_):
        raise NotImplementedError

    add_writer = remove_reader = remove_writer = add_reader


def test_messages_and_the_will_arrive_in_order_on_a_loop_without_add_reader(broker, monkeypatch):
    monkeypatch.setattr(connection, "UNREAD_MESSAGES", 2)
    sent = [
        Publication("m", "snapshot", b'{"seq":%d}' % seq, False, Stamp("s", 1.5))
        for seq in range(50)
    ]
    will, heard = ServerStatus(server="s", online=False), []

    async def converse():
        async with BrokerConnection(broker, read_packet, heard.append) as reader:
            await reader.subscribe(match_topic(ANY, ANY), qos=1)
            await reader.subscribe(server_topic(ANY), qos=1)
            async with BrokerConnection(broker, read_packet, print, will.packet()) as writer:
                await writer.publish(sent)
            await until(lambda: will in heard)

    with asyncio.Runner(loop_factory=LikeWindows) as runner:
        runner.run(converse())
    assert heard == [*sent, will]


def test_a_program_that_stops_while_it_connects_leaves_nothing_behind(monkeypatch, caplog):
    monkeypatch.setattr(connection, "GOODBYE_SECONDS", 0)
    monkeypatch.setattr(connection, "ANSWER_SECONDS", 0.1)
    gc.collect()
    unraisable, before = [], set(threading.enumerate())
    monkeypatch.setattr("sys.unraisablehook", lambda fault: unraisable.append(fault.exc_value))

    async def give_up(port):
        opening = asyncio.create_task(
            BrokerConnection(Broker("127.0.0.1", port), read_packet, print).__aenter__()
        )
        await asyncio.sleep(0)
        opening.cancel()
        await asyncio.wait([opening])

    with socket.create_server(("127.0.0.1", 0)) as silent_broker:
        asyncio.run(give_up(silent_broker.getsockname()[1]))
        asyncio.run(until(lambda: set(threading.enumerate()) <= before))
    gc.collect()
    assert (unraisable, caplog.messages) == ([], [])
