"""Which of two bots plays better, by `playout match`."""

import json
import math
import subprocess
import tempfile
from typing import NamedTuple

from races.hosting import PLAYOUT


class Tally(NamedTuple):
    """The first bot's."""

    wins: int
    draws: int
    losses: int

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / sum(self)

    @property
    def margin(self) -> float:
        """Half of the score's 95% interval."""
        variance = (self.wins + self.draws / 4) / sum(self) - self.score**2
        return 1.96 * math.sqrt(variance / sum(self))

    def __str__(self) -> str:
        games = f"{self.wins} wins, {self.draws} draws, {self.losses} losses"
        return f"{games}: {self.score:.3f} ± {self.margin:.3f}"


def match(game: str, specs: list[str], games: int, *flags: str) -> Tally:
    with tempfile.TemporaryDirectory() as data:
        command = [*PLAYOUT, "match", game, *specs, *flags, f"--games={games}", f"--data={data}"]
        found = json.loads(subprocess.check_output([*command, "--json"]))
    return Tally(found["wins"], found["draws"], found["losses"])
