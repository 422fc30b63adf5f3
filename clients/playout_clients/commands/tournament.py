import os
from pathlib import Path
from typing import Annotated

import typer

from playout_clients import options
from playout_clients.options import flag

USUAL_MOVE_TIME = 1.0
"""For a folder's entrants, one of which may never answer."""


def command(
    game: Annotated[str, typer.Argument(metavar="GAME|FILE.toml", help="A game, or a whole plan.")],
    bots: Annotated[
        list[str] | None,
        typer.Argument(metavar="SPEC|FOLDER...", help="Bots, or folders of .py files."),
    ] = None,
    games: options.Games = None,
    gauntlet: Annotated[
        bool, flag("gauntlet", "Play only the first bot against the rest.")
    ] = False,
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
    csv: options.Csv = None,
    reports: options.Reports = None,
    as_json: options.Json = False,
    url: options.Url = None,
    data: options.Data = None,
    key: options.Key = None,
) -> None:
    """Play a round robin or a gauntlet, and estimate each bot's Elo."""
    from playout.spec import HOUSE_KINDS
    from playout_clients.parsing import read_pairs
    from playout_clients.runner.display import Display
    from playout_clients.runner.plan_file import entrants_in, read_plan
    from playout_clients.runner.run import play_out

    file = Path(game) if game.lower().endswith(".toml") else None
    entrants: list[object] = []
    folders = [Path(bot) for bot in bots or () if os.path.isdir(bot) and bot not in HOUSE_KINDS]  # noqa: PTH112
    for bot in bots or ():
        entrants += entrants_in(Path(bot)) if Path(bot) in folders else [bot]
    flags = {
        "game": None if file else game,
        "bots": entrants or None,
        "format": "gauntlet" if gauntlet else None,
        "games": games,
        "openings": openings,
        "position": position,
        "options": read_pairs(option) or None,
        "clock": clock,
        "move_time": move_time,
        "bot_memory": bot_memory,
        "prepare_time": prepare_time,
        "duel": duel or None,
        "sprt": sprt,
        "adjudicate": adjudicate or None,
        "rated": rated or None,
        "seed": seed,
        "title": title,
        "concurrency": concurrency,
    }
    plan = read_plan(flags, file)
    if folders and not (plan.move_time or plan.clock):
        plan = plan.model_copy(update={"move_time": USUAL_MOVE_TIME})
    reports = reports or (folders[0] / "playout-reports" if folders else None)
    play_out(
        plan, Display(plan, as_json=as_json, csv=csv, reports=reports), url, data, key, fresh=fresh
    )
