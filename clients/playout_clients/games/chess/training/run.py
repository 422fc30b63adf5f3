"""Round after round: train, test, and keep the nets that win."""

from collections.abc import Sequence
from pathlib import Path

from playout.errors import PlayoutError
from playout.files import write_text, written_whole
from playout_bots.games.chess.evaluator.nets.weights import SHIPPED
from playout_bots.games.chess.training.recipe import Round
from playout_bots.games.chess.training.run import TrainingRun
from playout_clients.games.chess.training.meter import Bars
from playout_clients.games.chess.training.trial import Trial
from playout_clients.progress import progress_bar
from playout_clients.training.folder import holding

WON, NOT_WON = "won", "did not win"


def train(
    folder: Path,
    rounds: list[Round],
    seed: int,
    teacher: Sequence[str],
    workers: int,
    trial: Trial | None,
) -> None:
    bars, current = progress_bar(), SHIPPED
    if (folder / "checkpoint.npz").exists():
        raise PlayoutError(f"{folder} holds the self-play of another game; name it with --game.")
    with holding(folder):
        course = TrainingRun(folder, rounds, seed, workers, Bars(bars))
        for number in range(1, len(rounds) + 1):
            with bars:
                nets = course.train(number, teacher)
            if trial is None:
                print(f"Round {number} made {nets}, which is untested.", flush=True)
                _publish(nets, folder)
                continue
            verdict = course.file(number, "verdict.txt")
            if not verdict.exists():
                write_text(verdict, WON if trial.is_won(nets, current) else NOT_WON)
            won = verdict.read_text().strip() == WON
            print(f"Round {number} made {nets}, which {WON if won else NOT_WON} its match.")
            current = nets if won else current
            _publish(current, folder)
    if trial and current == SHIPPED:
        print("The nets that ship are still the best.")
    else:
        print(f"Play with them as mcts:nets={current if trial else nets}")


def _publish(nets: Path, folder: Path) -> None:
    with written_whole(folder / "nets.npz") as file:
        file.write(nets.read_bytes())
