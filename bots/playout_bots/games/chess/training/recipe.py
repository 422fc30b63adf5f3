"""What a training run is to do."""

from typing import NamedTuple, Self

from playout.errors import PlayoutError, quoted

MOST_POSITIONS, DEEPEST, MOST_EPOCHS = 10**10, 12, 1000


class Round(NamedTuple):
    positions: int
    """For the teacher to search."""
    depth: int
    """Of each search."""
    epochs: int
    """Passes of the fit over all positions so far."""

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            positions, depth, epochs = map(int, text.split(","))
        except ValueError:
            message = f"{quoted(text)} should read POSITIONS,DEPTH,EPOCHS, as in 500000,3,3."
            raise PlayoutError(message) from None
        for name, value, least, most in (
            ("positions", positions, 100, MOST_POSITIONS),
            ("depth", depth, 1, DEEPEST),
            ("epochs", epochs, 1, MOST_EPOCHS),
        ):
            if not least <= value <= most:
                raise PlayoutError(f"A round takes {name} from {least} to {most:,}, not {value:,}.")
        return cls(positions, depth, epochs)

    def __str__(self) -> str:
        return ",".join(map(str, self))


SHIPPED_ROUNDS = (Round(250_000, 3, 3), Round(8_000_000, 3, 3))
SHIPPED_SEED = 1
"""These make the nets that ship."""


def command_for(rounds: list[Round], seed: int) -> str:
    return " ".join(["playout train --seed", str(seed), *(f"--round {each}" for each in rounds)])
