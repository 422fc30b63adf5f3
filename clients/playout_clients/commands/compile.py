"""`playout compile`."""

from typing import Annotated

import typer


def command(
    games: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help="By default, all.")
    ] = None,
) -> None:
    """Compile the searches now, so that no first move waits."""
    from playout.games import load_game, working_games
    from playout.spec import Spec
    from playout_bots.process.compilers import prepare, targets_in

    chosen = [load_game(game) for game in games] if games else working_games()
    ids = [game.id for game in chosen]
    for game, kind in targets_in(ids):
        prepare(Spec(kind, {}), game)
    print(f"Ready: {', '.join(ids)}.")
