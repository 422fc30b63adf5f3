import pytest

from playout import PlayoutError
from playout.client.address import socket_url


@pytest.mark.parametrize(
    ("given", "socket"),
    [
        ("http://host:8765/", "ws://host:8765/ws"),
        ("host:8765", "ws://host:8765/ws"),
        ("ws://host:8765/ws", "ws://host:8765/ws"),
        ("https://host/games/#/match/abc", "wss://host/games/ws"),
        ("https://host/games/index.html?x=1", "wss://host/games/ws"),
        ("http://[::1]:8765", "ws://[::1]:8765/ws"),
    ],
)
def test_the_socket_behind_an_address(given, socket):
    assert socket_url(given) == socket


@pytest.mark.parametrize("given", ["", "ftp://host", "http://", "http://host:port", "http://[::1"])
def test_what_is_no_address(given):
    with pytest.raises(PlayoutError, match="no server address"):
        socket_url(given)
