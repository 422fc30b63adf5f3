"""`playout bench`."""

from typing import Annotated

import typer

from playout_clients.options import Json, flag


def command(
    games: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="By default, all.")
    ] = None,
    bots: Annotated[
        list[str] | None,
        flag("bot", "A bot to time. By default, classic and mcts.", metavar="SPEC"),
    ] = None,
    seconds: Annotated[
        float, flag("seconds", "Past 10,000 simulations, go on while a search takes less.", min=0)
    ] = 2,
    as_json: Json = False,
) -> None:
    """Time the search in each game, from 100 simulations up."""
    import json

    from playout.games import load_game, working_games
    from playout.spec import Spec
    from playout_bots.bench import measure, searching

    chosen = [load_game(game) for game in games] if games else working_games()
    specs = [searching(Spec.parse(spec)) for spec in bots or ("classic", "mcts")]
    timings = (
        timing for game in chosen for spec in specs for timing in measure(game, spec, seconds)
    )
    if as_json:
        print(json.dumps({"results": [timing._asdict() for timing in timings]}))
        return
    width = max(len(str(spec)) for spec in specs) + 2
    first = max(6, *(len(game.id) for game in chosen)) + 2
    row = f"{{:<{first}}}{{:<{width}}}{{:>12}}{{:>12}}{{:>14}}{{:>14}}".format
    print(row("game", "bot", "simulations", "ms", "µs for one", "per second"), flush=True)
    for game, bot, simulations, elapsed_ms, cost, rate in timings:
        figures = f"{simulations:,}", f"{elapsed_ms:,.2f}", f"{cost:,.3f}", f"{rate:,}"
        print(row(game, bot, *figures), flush=True)
