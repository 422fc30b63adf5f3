from typing import Annotated

from playout_clients import options
from playout_clients.options import flag


def command(
    host: options.Host = "127.0.0.1",
    port: options.Port = 8765,
    data: options.Data = None,
    game: options.HostedGames = None,
    policy: options.Policies = None,
    mqtt: options.Mqtt = None,
    database: options.Database = None,
    key: options.ServerKey = None,
    origin: options.Origins = None,
    trusted_proxy: options.TrustedProxies = None,
    limit: options.Limits = None,
    threads: Annotated[
        int | None, flag("threads", "Threads for the house bots. By default, one a core.", min=1)
    ] = None,
    memory: Annotated[
        int | None, flag("memory", "Megabytes for the house bots. By default, 2048.", min=1)
    ] = None,
    no_browser: Annotated[bool, flag("no-browser", "Do not open the page.")] = False,
) -> None:
    """Run the server, the house bots and the web page."""
    from playout.policies import offer_policies
    from playout_clients.local import serving

    offer_policies(policy or ())
    settings = serving.settings(
        host, port, data, mqtt, key, origin, trusted_proxy, limit, game, database
    )
    serving.until_stopped(serving.with_house(settings, threads, memory, browser=not no_browser))
