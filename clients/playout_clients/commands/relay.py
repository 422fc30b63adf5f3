from typing import Annotated

from playout_clients import options
from playout_clients.options import flag


def command(
    mqtt: options.Mqtt = None,
    host: options.Host = "127.0.0.1",
    port: options.Port = 8766,
    key: Annotated[
        str | None, flag("key", "Require this key of spectators. It also opens a keyed broker.")
    ] = None,
    origin: options.Origins = None,
    trusted_proxy: options.TrustedProxies = None,
    limit: options.Limits = None,
) -> None:
    """Serve spectators, and the web page, from an MQTT broker alone."""
    import asyncio

    from playout_clients.local import serving
    from playout_server.relay.relay import Relay

    settings = serving.settings(host, port, None, mqtt, key, origin, trusted_proxy, limit)

    async def serve() -> None:
        async with Relay(settings) as relay:
            print(f"The relay is at {relay.url}", flush=True)
            await asyncio.Future()

    serving.until_stopped(serve())
