"""Who is at the other end, and which pages may connect."""

import ipaddress
from collections.abc import Sequence
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from playout.client.address import is_loopback
from playout.errors import PlayoutError, quoted

Address = ipaddress.IPv4Address | ipaddress.IPv6Address

PROXY_HEADERS = ("X-Forwarded-For", "X-Forwarded-Host", "Forwarded")
"""A page cannot put these on a WebSocket's request."""


def _address(text: str) -> Address | None:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _site(text: str) -> tuple[str | None, int | None]:
    """The host and port of an origin or a `Host` header."""
    try:
        parts = urlsplit(text.strip() if "://" in text else f"//{text.strip()}")
        usual = {"http": 80, "https": 443}.get(parts.scheme)
        return parts.hostname, parts.port or usual
    except ValueError:
        return None, None


def _same_site_as_any(origin: str, sites: Sequence[str]) -> bool:
    """A site without a port stands for any, since proxies often drop it from `Host`."""
    host, port = _site(origin)
    return host is not None and any(_site(site) in ((host, None), (host, port)) for site in sites)


def _may_be_rebound(origin: str, headers: Headers) -> bool:
    """Whoever owns a name can point it at 127.0.0.1, and so have their page pass for ours."""
    host = _site(origin)[0] or ""
    local = _address(host) is not None or f".{host}".endswith(".localhost")
    proxied = origin.startswith("https://") or any(name in headers for name in PROXY_HEADERS)
    return not (local or proxied)


class Gate:
    def __init__(
        self, origins: Sequence[str] = (), trusted_proxies: Sequence[str] = (), host: str = ""
    ) -> None:
        """A server that listens on a loopback `host` is meant for this machine alone."""
        self._origins = origins
        self._private = is_loopback(host)
        self._proxies = []
        for proxy in trusted_proxies:
            try:
                self._proxies.append(ipaddress.ip_network(proxy.strip(), strict=False))
            except ValueError:
                message = f"The proxy {quoted(proxy)} is no address or network, such as 10.0.0.0/8."
                raise PlayoutError(message, "bad_setting") from None
        for origin in origins:
            if origin != "*" and _site(origin)[0] is None:
                message = f"{quoted(origin)} is no origin, such as https://example.org."
                raise PlayoutError(message, "bad_setting")

    def _trusts(self, address: Address | None) -> bool:
        return address is not None and any(address in proxy for proxy in self._proxies)

    def client(self, peer: str, headers: Headers) -> str | None:
        """What a connection is counted under, or None for loopback."""
        address = _address(peer)
        hops = ",".join(headers.get_all("X-Forwarded-For")).split(",")
        # Each proxy appends its own client, so only the end of the list can be believed.
        while hops and self._trusts(address) and (earlier := _address(hops.pop())):
            address = earlier
        if address is None or address.is_loopback:
            return None
        # One subscriber has a whole /64.
        return str(address if address.version == 4 else ipaddress.ip_network((address, 64), False))

    def allows_origin(self, peer: str, headers: Headers) -> bool:
        """Programs send no origin. A browser sends its page's, which must be ours or listed."""
        return "*" in self._origins or all(
            _same_site_as_any(origin, self._origins) or self._is_own(origin, peer, headers)
            for origin in headers.get_all("Origin")
        )

    def _is_own(self, origin: str, peer: str, headers: Headers) -> bool:
        if self._private and _may_be_rebound(origin, headers):
            return False
        sites = list(headers.get_all("Host"))
        if self._trusts(_address(peer)):
            sites += ",".join(headers.get_all("X-Forwarded-Host")).split(",")
        return _same_site_as_any(origin, sites)
