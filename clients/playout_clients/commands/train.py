from pathlib import Path
from typing import Annotated, Any

import typer

from playout_clients import options
from playout_clients.options import flag

FOLDER_HELP = "By default, one in the data folder."
GAME_HELP = "The game that learns. By default, chess, which learns from a teacher."
ROUND_HELP = "With a teacher: a round. Repeat it for more. By default, those of the nets that ship."


def command(
    folder: Annotated[Path | None, typer.Argument(metavar="[FOLDER]", help=FOLDER_HELP)] = None,
    game: Annotated[str | None, flag("game", GAME_HELP, metavar="GAME")] = None,
    minutes: Annotated[
        float | None, flag("minutes", "Of self-play, from now. By default, 10.", min=0.001, max=1e7)
    ] = None,
    generations: Annotated[
        int | None, flag("generations", "End self-play once it has had so many.", min=1)
    ] = None,
    seed: Annotated[
        int | None, flag("seed", "The same seed makes the same nets. By default, 1.", min=0)
    ] = None,
    workers: Annotated[
        int | None, flag("workers", "Cores to use. By default, all.", min=1, max=256)
    ] = None,
    rounds: Annotated[
        list[str] | None, flag("round", ROUND_HELP, metavar="POSITIONS,DEPTH,EPOCHS")
    ] = None,
    teacher: Annotated[
        str | None, flag("teacher", "The engine that labels positions. By default, stockfish.")
    ] = None,
    games: Annotated[
        int | None, flag("games", "With a teacher: the most games of a test; 0 for none.", min=0)
    ] = None,
    movetime: Annotated[
        int | None, flag("movetime", "With a teacher: milliseconds a move in a test.", min=1)
    ] = None,
    sprt: Annotated[
        str | None,
        flag("sprt", "With a teacher: the Elo gains that fail and pass.", metavar="ELO,ELO"),
    ] = None,
    data: options.Data = None,
) -> None:
    """Train a game's nets from nothing."""
    from playout.cores import usable_cores
    from playout.errors import PlayoutError
    from playout.files import expand_home
    from playout.folders import DataFolder
    from playout.games import load_game, usual_trainee
    from playout.hooks import hooks_of, load_hook

    rules = load_game(game) if game else usual_trainee()
    trainer = hooks_of(rules).trainer
    by_self_play = _given(minutes=minutes, generations=generations)
    by_teacher = _given(rounds=rounds, teacher=teacher, games=games, movetime=movetime, sprt=sprt)
    for name in by_self_play if trainer else by_teacher:
        way = "from a teacher, in rounds; name another with --game" if trainer else "by self-play"
        name = "round" if name == "rounds" else name
        raise PlayoutError(f"--{name} is not for {rules.id}, which learns {way}.")
    usual = DataFolder.at(data).training / ("" if rules is usual_trainee() else rules.id)
    folder = expand_home(folder or usual).absolute()
    common = _given(seed=seed, workers=workers or usable_cores())
    if trainer:
        load_hook(trainer)(folder, **common, **by_teacher)
        return

    from playout_clients.training.self_play import train

    train(rules, folder, **common, **by_self_play)


def _given(**flags: Any) -> dict[str, Any]:
    return {name: value for name, value in flags.items() if value not in (None, [])}
