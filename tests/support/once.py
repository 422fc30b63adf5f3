"""Games written once, from a few lines of a test's own."""

import itertools
import textwrap

from playout import load_game
from support.planning import EXAMPLES

_numbers = itertools.count()

TOY = """\
import math
from typing import NamedTuple
from playout import Grid, Int, Ints, Rules
{top}

class Base(Rules):
    seats = ("a", "b")
    moves = ("x", "y", "z")
    board = Grid(2, 3)
    row = Ints(3, -9, 9)
    n = Int(-1000, 1000)
    plies = Int(0, 1000)

    def allows(self, move):
        return self.plies < 4

    def make(self, move):
        self.plies += 1

    def reward(self, seat):
        return 0.5


class Toy(Base):
    id = "toy{number}"
{body}
"""


def toy_file(folder, body="pass", top=""):
    """The reference of a small game, with these members of its own."""
    number, body = next(_numbers), textwrap.indent(textwrap.dedent(body), "    ")
    path = folder / f"toy{number}.py"
    path.write_text(TOY.format(top=textwrap.dedent(top), body=body, number=number), "utf-8")
    return f"{path}:Toy"


def toy(folder, body="pass", top=""):
    return load_game(toy_file(folder, body, top))


def example(name):
    return load_game(f"{EXAMPLES / name}.py:{name.title()}")
