from typing import Annotated

import typer

from playout_clients import options
from playout_clients.options import flag


def command(
    game: options.GameId,
    first: Annotated[str, typer.Argument(metavar="SPEC", help="The bot whose score is shown.")],
    second: Annotated[str, typer.Argument(metavar="SPEC", help="Its opponent.")],
    games: options.Games = None,
    openings: options.Openings = None,
    position: options.Position = None,
    option: options.GameOptions = None,
    clock: options.Clock = None,
    move_time: options.MoveTime = None,
    bot_memory: options.BotMemory = None,
    prepare_time: options.PrepareTime = None,
    duel: options.Duel = False,
    sprt: options.Sprt = None,
    adjudicate: options.Adjudicate = False,
    rated: options.Rated = False,
    seed: options.Seed = None,
    title: options.Title = None,
    concurrency: options.Concurrency = None,
    fresh: options.Fresh = False,
    show: Annotated[bool, flag("show", "Print each position as the games go.")] = False,
    csv: options.Csv = None,
    reports: options.Reports = None,
    as_json: options.Json = False,
    url: options.Url = None,
    data: options.Data = None,
    key: options.Key = None,
) -> None:
    """Play one bot against another, with the seats alternating."""
    from playout_clients.parsing import read_pairs
    from playout_clients.runner.display import Display
    from playout_clients.runner.plan_file import read_plan
    from playout_clients.runner.run import play_out

    flags = {
        "game": game,
        "bots": [first, second],
        "games": games,
        "openings": openings,
        "position": position,
        "options": read_pairs(option),
        "clock": clock,
        "move_time": move_time,
        "bot_memory": bot_memory,
        "prepare_time": prepare_time,
        "duel": duel,
        "sprt": sprt,
        "adjudicate": adjudicate,
        "rated": rated,
        "seed": seed,
        "title": title,
        "concurrency": concurrency or (1 if show else None),
    }
    plan = read_plan(flags)
    display = Display(plan, as_json=as_json, show=show, csv=csv, reports=reports)
    play_out(plan, display, url, data, key, fresh=fresh)
