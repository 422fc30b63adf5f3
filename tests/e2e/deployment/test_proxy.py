"""deploy/nginx.conf, in real nginx: TLS, under /games/."""

import http.client
import ssl
import subprocess
from types import SimpleNamespace

import pytest
from outside_servers import free_port
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus

from support.broker import is_listening, make_certificate
from support.browser import Visitor, chromium
from support.commands import hosting, wait_for
from support.compose import ROOT
from support.programs import require
from support.server import RawClient


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    certificate, key = make_certificate(folder, "site")
    with hosting("serve", "--data", folder / "data", "--trusted-proxy", "127.0.0.1") as server:
        site = (ROOT / "deploy/nginx.conf").read_text()
        for theirs, ours in {
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/ssl/playout/fullchain.pem": certificate,
            "/etc/ssl/playout/privkey.pem": key,
            "http://127.0.0.1:8765/": server.url,
        }.items():
            assert theirs in site
            site = site.replace(theirs, str(ours))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid;"
            f"events {{}} http {{ access_log off; {scratch}\n{site} }}"
        )
        command = [require("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
        with subprocess.Popen(command) as nginx:
            try:
                wait_for(lambda: is_listening(port) or nginx.poll() is not None)
                tls = ssl.create_default_context(cafile=certificate)
                yield SimpleNamespace(port=port, origin=f"https://127.0.0.1:{port}", tls=tls)
            finally:
                nginx.terminate()


def get(proxy, path):
    connection = http.client.HTTPSConnection("127.0.0.1", proxy.port, context=proxy.tls)
    connection.request("GET", path)
    with connection.getresponse() as answer:
        return answer


def test_health_is_public_and_metrics_are_not(proxy):
    assert get(proxy, "/games/healthz").status == 200
    for path in ("/games/metrics", "/games/metrics?x", "/games//metrics", "/games/%6detrics"):
        assert get(proxy, path).status == 404


async def test_the_socket_takes_only_the_sites_own_pages(proxy):
    url = f"{proxy.origin}/games/"
    client = await RawClient.open(url, ssl=proxy.tls, origin=proxy.origin)
    await client.hello("alice")
    await client.close()
    with pytest.raises(InvalidStatus, match="403"):
        await RawClient.open(url, ssl=proxy.tls, origin="https://elsewhere.example")


def test_page_assets_and_socket_keep_the_prefix(proxy):
    with chromium() as browser:
        visitor, answers = Visitor(browser, f"{proxy.origin}/games", ignore_https_errors=True), []
        visitor.page.on("response", lambda answer: answers.append((answer.url, answer.status)))
        with visitor.page.expect_websocket() as opened:
            visitor.page.goto(visitor.url)
        # The page learns of the games through its socket.
        expect(visitor.page.get_by_role("article", name="Chess")).to_be_visible()
        assert opened.value.url == f"wss://127.0.0.1:{proxy.port}/games/ws"
        assert visitor.errors == []
    assert answers[0] == (f"{proxy.origin}/games", 301)
    assert any(url.endswith(".js") for url, _ in answers)
    for url, status in answers[1:]:
        assert url.startswith(f"{proxy.origin}/games/")
        assert status == 200
