"""The policies that a spec can name without a file: those that ship, and those of the operator."""

from collections.abc import Iterable
from pathlib import Path

from playout.games.vetting import NAME, NAME_RULE
from playout.loading import LoadError, locate

SHIPPED = ("uct", "puct", "gumbel", "rave", "grave", "ucb1-tuned")

_files: dict[str, Path] = {}


def policy_names() -> list[str]:
    return [*SHIPPED, *_files]


def policy_files() -> dict[str, Path]:
    return dict(_files)


def offer_policies(references: Iterable[str]) -> None:
    """Makes each file known by its name without `.py`. It is run only when a bot uses it."""
    for path, _ in map(locate, references):
        if path.stem in SHIPPED or not NAME.fullmatch(path.stem):
            raise LoadError(f"{path} needs a name that no shipped policy has, of {NAME_RULE}.")
        if _files.setdefault(path.stem, path) != path:
            raise LoadError(f"{path} and {_files[path.stem]} need different names.")
