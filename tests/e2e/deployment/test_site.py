"""The profile `site`: PostgreSQL, the broker, a balancer and several servers."""

import asyncio
import socket
import stat
import struct
import tempfile
from pathlib import Path

import pytest

from support.commands import fetch, playout_json, wait_for
from support.compose import ROOT, Stack, read_config
from support.programs import require
from support.server import RawClient, answer_when

SITE = ROOT / "deploy/site.env"
REPLICAS = ("127.0.0.1", "127.0.0.2")


class Resolver(asyncio.DatagramProtocol):
    """As Docker's, it answers with the address of each replica."""

    def connection_made(self, transport):
        self.transport = transport

    def datagram_received(self, query, sender):
        header = query[:2] + struct.pack(">5H", 0x8180, 1, len(REPLICAS), 0, 0)
        record = struct.pack(">3HIH", 0xC00C, 1, 1, 1, 4)
        answers = b"".join(record + socket.inet_aton(address) for address in REPLICAS)
        self.transport.sendto(header + query[12:] + answers, sender)


@pytest.fixture
def stack():
    """Not in pytest's folder, which PostgreSQL's user cannot enter."""
    for program in ("initdb", "nginx", "wget", "mosquitto"):
        require(program)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield (stack := Stack(Path(folder), {}, SITE))
        stack.kill()


def test_only_the_balancer_takes_the_published_port():
    services = read_config({"PUBLISH_ADDRESS": "0.0.0.0"}, SITE)["services"]
    [own], [public] = services["server"]["ports"], services["balancer"]["ports"]
    assert (own["host_ip"], own.get("published")) == ("127.0.0.1", None)
    assert (public["host_ip"], public["published"]) == ("0.0.0.0", "8765")
    assert "ports" not in services["postgres"]
    trusted = services["server"]["environment"]["PLAYOUT_TRUSTED_PROXY"].split()
    assert trusted == [services["balancer"]["networks"]["default"]["ipv4_address"]]


async def test_a_match_goes_on_through_the_balancer_when_a_server_is_killed(stack):
    async def connect(**fields):
        await (client := await RawClient.open(url)).hello("alice", **fields)
        return client

    loop, port, url = asyncio.get_running_loop(), stack.port("server"), stack.url("balancer")
    dns, _ = await loop.create_datagram_endpoint(Resolver, local_addr=("127.0.0.1", 0))
    resolver = "{}:{}".format(*dns.get_extra_info("sockname"))
    stack.start("balancer", BALANCER_RESOLVER=resolver, BALANCER_SERVERS=f"server:{port}")
    servers = [stack.start("server", PLAYOUT_HOST=address) for address in REPLICAS]
    stack.up("postgres", "broker", "bots")
    await asyncio.to_thread(wait_for, lambda: stack.is_healthy("balancer"))
    status = ["admin", "status", "--data", stack.volume("data")]
    assert wait_for(lambda: playout_json(*status)["servers"] == 2)
    assert (await asyncio.to_thread(fetch, f"{url}metrics"))[0] == 404

    player = await connect()
    match = (await player.ask("create", game="ten", seats={"a": "random", "b": "me"}))["match"]
    await player.expect("moved")
    servers[1].kill()
    player = await connect(token=player.token)
    await player.ask("move", match=match, ply=1, move="1")
    await answer_when(player, lambda now: len(now["moves"]) == 3, "watch", match=match)
    dns.close()

    password = stack.volume("database-password") / "password"
    assert stat.S_IMODE(password.stat().st_mode) == 0o600
    logs = "".join(map(stack.log, ("server", "postgres", "balancer", "bots")))
    assert len(password.read_text()) == 64
    assert password.read_text() not in logs
    assert "Traceback" not in logs
    assert not list(stack.volume("data").glob("*.sqlite3"))
