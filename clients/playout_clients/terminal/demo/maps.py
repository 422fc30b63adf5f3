"""The maps that the demo is asked for."""

import os
from typing import Any

from playout.errors import PositionError, quoted
from playout.games.escape import Escape, read_map_file
from playout.games.escape.state import RUNNER
from playout_clients.terminal.demo.run import Map


def solo(text: str, options: dict[str, Any]) -> Escape:
    return Escape.setup(text, options, (RUNNER,))


def find_map(name: str, options: dict[str, Any]) -> Map:
    """A file, or else a map that ships."""
    if os.path.exists(name) and not (os.path.isdir(name) and name in Escape.named_starts()):  # noqa: PTH110, PTH112
        return Map(name, solo(read_map_file(name), options))
    if name in Escape.named_starts():
        return Map(name, solo(name, options))
    known = ", ".join(Escape.named_starts())
    raise PositionError(f"There is no map file {quoted(name, 200)}; the named maps are {known}.")


def generated_map(seed: int, style: str, difficulty: str, options: dict[str, Any]) -> Map:
    from playout_bots.escape import generate

    text, par = generate(seed, style, difficulty)
    # The par time holds under the default options only.
    return Map(f"{style} {difficulty} {seed}", solo(text, options), None if options else par)
