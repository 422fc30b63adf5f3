from typing import Annotated

import typer

from playout_clients import options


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
    on_demand: Annotated[bool, typer.Option(hidden=True)] = False,
) -> None:
    """Run the server and its web page, without bots."""
    from playout.policies import offer_policies
    from playout_clients.local import serving

    offer_policies(policy or ())
    settings = serving.settings(
        host, port, data, mqtt, key, origin, trusted_proxy, limit, game, database
    )
    serving.until_stopped(serving.on_demand(settings) if on_demand else serving.alone(settings))
