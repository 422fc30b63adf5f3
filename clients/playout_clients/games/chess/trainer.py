"""`playout train` for chess, which learns from Stockfish and not from itself."""

from collections.abc import Sequence
from pathlib import Path

from playout_bots.games.chess.training.recipe import SHIPPED_ROUNDS, Round
from playout_bots.games.chess.uci.command_line import find_command
from playout_clients.games.chess.training.trial import Trial


def train_nets(
    folder: Path,
    *,
    workers: int,
    seed: int = 1,
    rounds: Sequence[str] = (),
    teacher: str = "stockfish",
    games: int = 2000,
    movetime: int = 25,
    sprt: str = "0,30",
) -> None:
    chosen = [Round.parse(text) for text in rounds] or list(SHIPPED_ROUNDS)
    trial = Trial(games, movetime, sprt, workers, folder / "matches") if games else None
    if trial:
        trial.plan(folder, folder)  # Refuses bad settings now, and not hours from now.
    engine = find_command(teacher)

    from playout_clients.games.chess.training.run import train

    train(folder, chosen, seed, engine, workers, trial)
