"""The games: those that ship, and any that a package registers under `playout.games`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from playout.errors import PlayoutError, quoted
from playout.game import Game


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="playout.games")}


def game_ids() -> list[str]:
    return list(_entry_points())


@cache
def find_game(game_id: str) -> type[Game]:
    """The installed game with this id."""
    if game_id not in _entry_points():
        message = f"There is no game {quoted(game_id)}; choose from {', '.join(game_ids())}."
        raise PlayoutError(message, "unknown_game")
    game: type[Game] = _entry_points()[game_id].load()
    return game
