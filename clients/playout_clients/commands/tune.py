from typing import Annotated

import typer

from playout_clients import options
from playout_clients.options import flag

PARAM_HELP = "A key of the spec, and its range. May be repeated."
SPRT_HELP = "The Elo gains over SPEC that fail and pass the result."


def command(
    game: options.GameId,
    spec: Annotated[str, typer.Argument(metavar="SPEC", help="The bot, such as classic:sims=200.")],
    param: Annotated[list[str] | None, flag("param", PARAM_HELP, metavar="KEY=LOW..HIGH")] = None,
    games: Annotated[int, flag("games", "Games to tune with.", min=2)] = 1000,
    sprt: Annotated[str, flag("sprt", SPRT_HELP, metavar="ELO,ELO")] = "0,30",
    sprt_games: Annotated[
        int | None,
        flag("sprt-games", "The most games of that test. By default, twice --games.", min=1),
    ] = None,
    position: options.Position = None,
    option: options.GameOptions = None,
    duel: options.Duel = False,
    seed: Annotated[int, flag("seed", "Picks the openings, the dice and the steps.", min=0)] = 1,
    concurrency: options.Workers = None,
    as_json: options.Json = False,
) -> None:
    """Find a bot's best settings, and confirm them."""
    from playout_clients.analysis.tuning import Effort, tune
    from playout_clients.analysis.workers import workers_for
    from playout_clients.parsing import read_start

    start = read_start(game, position, option, duel=duel)
    effort = Effort(
        games, sprt, sprt_games or 2 * games, seed, concurrency or workers_for(start, [spec])
    )
    tune(start, spec, param or [], effort, as_json)
