import asyncio
import gzip
import http.client
import socket
from urllib.parse import urlsplit

import pytest
from websockets.datastructures import Headers
from websockets.exceptions import InvalidStatus

from playout import PlayoutError
from playout_server.net.gate import Gate
from support.server import serving, until

SCRIPT = b"console.log('playout');\n" * 50_000


async def fetch(site, path, method="GET", **headers):
    def get():
        connection = http.client.HTTPConnection(urlsplit(site.url).netloc, timeout=60)
        connection.request(
            method, path, headers={k.replace("_", "-"): v for k, v in headers.items()}
        )
        with connection.getresponse() as response:
            return response.status, response.headers, response.read()

    return await asyncio.to_thread(get)


async def test_static_files(start, tmp_path):
    (tmp_path / "web" / "assets").mkdir(parents=True)
    (tmp_path / "web" / "index.html").write_text("<p>é</p>")
    (tmp_path / "web" / "assets" / "app-1.js").write_bytes(SCRIPT)
    (tmp_path / "private.txt").write_text("private")
    site = await start(static=tmp_path / "web")

    status, headers, body = await fetch(site, "/?from=link")
    assert (status, headers["Content-Type"]) == (200, "text/html; charset=utf-8")
    assert (body.decode(), headers["Cache-Control"]) == ("<p>é</p>", "no-cache")
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert (await fetch(site, "/", If_None_Match=headers["ETag"]))[::2] == (304, b"")

    _, headers, body = await fetch(site, "/assets/app-1.js", Accept_Encoding="br, gzip")
    assert (gzip.decompress(body), headers["Content-Encoding"]) == (SCRIPT, "gzip")
    assert (await fetch(site, "/assets/app-1.js", Accept_Encoding="gzip;q=0"))[2] == SCRIPT
    _, headers, body = await fetch(site, "/assets/app-1.js", "HEAD")
    assert (body, headers["Content-Length"]) == (b"", str(len(SCRIPT)))
    assert headers["Content-Type"].startswith("text/javascript")

    for path in ("/../private.txt", "/assets/%2e%2e/%2e%2e/private.txt", "/assets"):
        assert (await fetch(site, path))[0] == 404
    assert (await fetch(site, "/", "DELETE"))[0] == 405
    assert (await fetch(site, "/ws"))[0] == 426
    await until(lambda: not site.server.listener.peers)


async def test_without_a_bundle_the_page_says_so(site):
    assert b"without its web page" in (await fetch(site, "/"))[2]


async def test_health_waits_for_an_expected_house_bot_to_be_ready(start):
    site = await start(expect_house=True)
    bot = await site.house_bot(ready=False)
    assert (await fetch(site, "/healthz"))[0] == 503
    await bot.send("ready")
    await bot.drain()
    assert (await fetch(site, "/healthz"))[0] == 200


@pytest.mark.parametrize(
    "junk", [b"\x16\x03\x01\r\n", b"GET /" + b"a" * 9000, b"GET / HTTP/1.1\r\n:\r\n"]
)
async def test_junk_on_the_port_is_shrugged_off(site, junk):
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(site.url).port)
    writer.write(junk)
    await reader.read()
    writer.close()
    assert (await fetch(site, "/healthz"))[0] == 200


async def test_pages_of_other_sites_cannot_connect(start):
    site = await start(origins=["https://club.example"])
    for origin in (site.url.rstrip("/"), "https://club.example"):
        await site.open(origin=origin)
    for origin in ("https://other.example", "http://127.0.0.1:1", "http://club.example", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            await site.open(origin=origin)


async def status_for_a_page_at(site, origin, **headers):
    """As a browser asks once that origin's name leads to this server."""
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec_WebSocket_Version": "13"}
    upgrade |= {"Sec_WebSocket_Key": "A" * 22 + "==", "Host": urlsplit(origin).netloc}
    return (await fetch(site, "/ws", Origin=origin, **upgrade, **headers))[0]


async def test_a_name_that_was_pointed_at_a_loopback_server_does_not_pass_for_its_own(start):
    site = await start(origins=["http://club.example"], trusted_proxies=["127.0.0.1"])
    for name in ("rebound.example", "localhost.example", "127.0.0.1.example", "notlocalhost"):
        assert await status_for_a_page_at(site, f"http://{name}:8765") == 403
    for name in ("localhost:9000", "games.localhost", "127.0.0.1:9000", "[::1]", "club.example"):
        assert await status_for_a_page_at(site, f"http://{name}") == 101
    assert await status_for_a_page_at(site, "https://games.example") == 101
    assert await status_for_a_page_at(site, "http://games.example", X_Forwarded_For="::1") == 101


@pytest.mark.parametrize(
    ("host", "allowed"), [("0.0.0.0", True), ("::", True), ("[::1]", False), ("localhost", False)]
)
def test_a_server_on_a_network_goes_by_any_name(host, allowed):
    headers = Headers({"Host": "teacher.local:8765", "Origin": "http://teacher.local:8765"})
    assert Gate(host=host).allows_origin("192.0.2.7", headers) == allowed


def test_only_a_trusted_proxy_is_believed():
    gate = Gate(trusted_proxies=["10.0.0.0/8"])
    headers = Headers({"X-Forwarded-For": "127.0.0.1, 192.0.2.1, 10.0.0.2"})
    assert gate.client("::ffff:10.0.0.1", headers) == "192.0.2.1"
    assert gate.client("192.0.2.7", headers) == "192.0.2.7"
    assert gate.client("2001:db8::1", headers) == gate.client("2001:db8::2", headers)
    headers = Headers(
        {"Host": "server:8765", "Origin": "https://a.example:8443", "X-Forwarded-Host": "a.example"}
    )
    assert gate.allows_origin("10.0.0.1", headers)
    assert not gate.allows_origin("192.0.2.7", headers)
    with pytest.raises(PlayoutError, match="'proxy' is no address"):
        Gate(trusted_proxies=["proxy"])


async def test_a_busy_port_says_so_and_frees_the_folder(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(PlayoutError) as error:
        async with serving(tmp_path, port=taken.getsockname()[1]):
            pass
    assert error.value.code == "port_in_use"
    async with serving(tmp_path) as site:
        assert site.settings.data.address.read_text() == site.url
    assert not site.settings.data.address.exists()


async def test_idle_means_that_the_last_client_has_left(site):
    idle = asyncio.create_task(site.server.wait_idle())
    await fetch(site, "/healthz")
    alice, bob = await site.connect("alice"), await site.connect("bob")
    await alice.close()
    await bob.drain()
    assert not idle.done()
    await bob.close()
    await idle
