import asyncio
import gc
import socket
import threading

import pytest

from playout.mqtt import link
from playout.mqtt.broker import Broker


@pytest.mark.parametrize("slow", [False, True])
def test_a_program_that_stops_while_it_connects_says_nothing(slow, monkeypatch, caplog):
    """The socket opens while we wait for it or, if `slow`, only after we have hung up."""
    dialling, go_on, unraisable = threading.Event(), threading.Event(), []
    dial, hang_up = link.Link._client_connect, link.Link.hang_up
    monkeypatch.setattr(
        link.Link, "_client_connect", lambda self: (dialling.set(), go_on.wait(), dial(self))
    )
    monkeypatch.setattr(link.Link, "hang_up", lambda self: (hang_up(self), go_on.set()))
    monkeypatch.setattr(link, "OPENING_SECONDS", 0.1)
    monkeypatch.setattr("sys.unraisablehook", lambda fault: unraisable.append(fault.exc_value))

    async def stay_connected(port):
        async with link.connect(Broker.parse(f"mqtt://127.0.0.1:{port}"), print):
            await asyncio.Future()

    async def program(port):
        task = asyncio.create_task(stay_connected(port))
        await asyncio.to_thread(dialling.wait)
        task.cancel()
        if not slow:
            go_on.set()
        await asyncio.wait([task])

    gc.collect()
    unraisable.clear()
    caplog.clear()
    with socket.create_server(("127.0.0.1", 0)) as silent_broker:
        asyncio.run(program(silent_broker.getsockname()[1]))
    gc.collect()
    assert (unraisable, caplog.messages) == ([], [])
