"""Server addresses as people give them."""

import ipaddress
from urllib.parse import urlsplit, urlunsplit

from playout.errors import PlayoutError, quoted

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 8765
SOCKET_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}


def is_loopback(host: str) -> bool:
    """Whether a name or an address stands for this machine alone, whatever any DNS says."""
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def socket_url(url: str) -> str:
    """The WebSocket behind what a browser shows. A socket's own address is kept as it is."""
    url = url.strip()
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        usable = parts.scheme in SOCKET_SCHEMES and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        example = f"http://{DEFAULT_HOST}:{DEFAULT_PORT}/"
        raise PlayoutError(f"{quoted(url, 80)} is no server address, such as {example}.", "bad_url")
    path = parts.path.removesuffix("/index.html").rstrip("/").removesuffix("/ws")
    return urlunsplit((SOCKET_SCHEMES[parts.scheme], parts.netloc, f"{path}/ws", "", ""))


def page_url(url: str) -> str:
    """The web page beside a server's socket."""
    return "http" + socket_url(url).removeprefix("ws").removesuffix("ws")


def id_in(link: str) -> str:
    """That of a match or a tournament, from its link or as it is."""
    return link.partition("?")[0].rstrip("/").rpartition("/")[2]


def tournament_in(url: str) -> str | None:
    return id_in(url.strip()) if "#/tournament/" in url else None
