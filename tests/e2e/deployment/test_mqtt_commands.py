import asyncio
import subprocess

import pytest
from outside_servers import free_port

from support.broker import Mosquitto, play, tap
from support.commands import refusal, running
from support.server import serving, until


@pytest.fixture
async def broker(tmp_path):
    yield (broker := await Mosquitto(tmp_path / "broker").start())
    broker.kill()


async def read_until(process, text):
    printed = ""
    while text not in printed:
        line = await asyncio.to_thread(process.stdout.readline)
        assert line, printed
        printed += line
    return printed


@pytest.mark.parametrize("command", ["serve", "up", "relay", "watch"])
def test_a_bad_url_is_refused_in_one_line(command):
    line = refusal(command, "--mqtt", "mqtt://me:open/sesame@127.0.0.1")
    assert "MQTT URL" in line
    assert "sesame" not in line


def test_a_relay_needs_a_broker():
    assert "--mqtt" in refusal("relay")


def test_watch_says_what_is_missing(broker):
    assert "connection refused" in refusal("watch", "--mqtt", f"mqtt://127.0.0.1:{free_port()}")
    assert "no match 'abc'" in refusal("watch", "abc", "--mqtt", broker.url)


async def test_watch_roams_and_outlasts_the_broker(broker, tmp_path):
    async with serving(tmp_path / "server", mqtt=broker.url) as site:
        with running("watch", "--mqtt", broker.url, stderr=subprocess.PIPE) as terminal:
            await read_until(terminal, "Waiting for a match")
            first, second, match = await site.pair("chess")
            await play(first, second, match, ["f3", "e5"])
            await read_until(terminal, "alice")
            broker.kill()
            await until(lambda: not site.server.bridge.connected)
            await play(first, second, match, ["g4"], ply=2)
            await broker.start()
            await read_until(terminal, "g4")
            await play(first, second, match, ["Qh4#"], ply=3)
            assert "Qh4#" in await read_until(terminal, "checkmate")
            _, _, following = await site.pair()
            await read_until(terminal, following)
            terminal.terminate()
            assert terminal.stderr.read() == ""
    assert not (tmp_path / "data").exists()


async def test_watch_says_so_when_its_match_vanishes(broker, tmp_path):
    async with serving(tmp_path / "server", mqtt=broker.url) as site, tap(broker.port) as heard:
        _, _, match = await site.pair()
        with running("watch", match, "--mqtt", broker.url, stderr=subprocess.PIPE) as terminal:
            await read_until(terminal, "bob")
            await heard.client.publish(f"playout/matches/{match}/snapshot", b"", 1, retain=True)
            assert await asyncio.to_thread(terminal.wait) == 1
            assert "no longer has this match" in terminal.stderr.read()
