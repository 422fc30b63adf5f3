"""The games: those that ship, those that packages register, and those loaded from files."""

import logging
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from playout.errors import PlayoutError, quoted
from playout.fingerprint import fingerprint
from playout.game import Game
from playout.games.vetting import vet
from playout.hooks import NO_HOOKS, Hooks, hooks_of
from playout.loading import LoadError, describe, is_reference, load_class, locate
from playout.openspiel import OPENSPIEL, host_openspiel

log = logging.getLogger("playout.games")

GROUP = "playout.games"
SHIPPED = "shipped"
"""The digest of a game that a user's could have replaced, and has not."""

_from_files: dict[str, type[Game]] = {}
_references: dict[str, str] = {}
_digests: dict[str, str] = {}


def game_ids() -> list[str]:
    """The ids that this process knows. No game is imported, so one may yet fail to load."""
    return list(dict.fromkeys([*_entry_points(), *_from_files]))


def find_game(game_id: str) -> type[Game]:
    """The game with this id. It never takes a path, so the id may come from the network."""
    if game_id in _from_files:
        return _from_files[game_id]
    if game_id not in _entry_points():
        message = f"There is no game {quoted(game_id)}; choose from {', '.join(game_ids())}."
        raise PlayoutError(message, "unknown_game")
    return _installed(game_id)


def hooks_by_id(game_id: str) -> Hooks:
    """A client may be shown a game that it has not installed, which then has no hooks."""
    try:
        return hooks_of(find_game(game_id))
    except PlayoutError:
        return NO_HOOKS


def needs_loading(reference: str) -> bool:
    """Whether the text names a game by something other than an installed id."""
    return is_reference(reference) or reference.startswith(OPENSPIEL)


def load_game(reference: str) -> type[Game]:
    """The game with this id, at `path/to/file.py:Name` or at `openspiel:NAME`.

    `find_game` then knows its id. This runs the file, so a reference must never come from the
    network.
    """
    if reference.startswith(OPENSPIEL):
        hosted = host_openspiel(reference)
        _from_files[hosted.id], _references[hosted.id] = hosted, hosted.id
        return hosted
    if not is_reference(reference):
        return find_game(reference)
    game = load_class(reference, Game)  # type: ignore[type-abstract]
    path, name = locate(reference)
    vet(game, f"{name} in {path}")
    if game.id not in game_ids() or _is_replaceable(game.id):
        _from_files[game.id], _references[game.id] = game, f"{path}:{name}"
        _digests[game.id] = fingerprint(path, name)
    elif find_game(game.id) is not game:
        owner = _references.get(game.id, "an installed game")
        raise LoadError(f"{name} in {path} needs an id of its own: {game.id!r} is that of {owner}.")
    return game


def replaceable_ids() -> list[str]:
    """Those that here stand for a shipped game, and elsewhere may stand for a user's."""
    return [game_id for game_id in _entry_points() if _is_replaceable(game_id)]


def _is_replaceable(game_id: str) -> bool:
    entries = _entry_points().get(game_id)
    return bool(entries and game_id not in _from_files and _gives_way(entries[0]))


def usual_trainee() -> type[Game]:
    """What `playout train` trains if no game is named. Its files of nets name none either."""
    return next(game for game in working_games() if hooks_of(game).trainer)


def file_references() -> dict[str, str]:
    """Id → what another process must load, for each game that came from a file."""
    return dict(_references)


def source_digest(game_id: str) -> str | None:
    """The `fingerprint` of a game that came from a file, as that was when it was loaded."""
    if _is_replaceable(game_id):
        return SHIPPED
    return _digests.get(game_id) if game_id in _from_files else None


def working_games() -> list[type[Game]]:
    """Every game that loads. One that does not is logged, and costs the others nothing."""
    games = []
    for game_id in game_ids():
        try:
            games.append(find_game(game_id))
        except PlayoutError as error:
            log.warning("Leaving out %s. %s", game_id, error)
    return games


@cache
def _entry_points() -> dict[str, list[EntryPoint]]:
    claims: dict[str, list[EntryPoint]] = {}
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: not _is_shipped(entry)):
        rivals = claims.setdefault(entry.name, [])
        if any(rival.value == entry.value for rival in rivals):
            continue
        if rivals and _gives_way(rivals[0]):
            rivals[:] = [entry]
        elif rivals and _is_shipped(rivals[0]):
            log.warning("Ignoring %s: the id %r is Playout's own.", entry.value, entry.name)
        else:
            rivals.append(entry)
    return claims


def _gives_way(entry: EntryPoint) -> bool:
    return _is_shipped(entry) and hooks_of(entry.load()).gives_way


def _is_shipped(entry: EntryPoint) -> bool:
    return entry.value.startswith(f"{__name__}.")


@cache
def _installed(game_id: str) -> type[Game]:
    entry, *rivals = _entry_points()[game_id]
    if rivals:
        both = f"{entry.value} and {rivals[0].value}"
        raise LoadError(f"Both {both} are registered as {game_id!r}; uninstall or rename one.")
    try:
        game = entry.load()
    except (Exception, SystemExit) as error:
        raise LoadError(f"Cannot load {entry.value}: {describe(error)}") from error
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise LoadError(f"{entry.value} must be a subclass of Game.")
    if not _is_shipped(entry):
        vet(game, entry.value)
    if game.id != game_id:
        raise LoadError(f"{entry.value} has the id {game.id!r}, but is registered as {game_id!r}.")
    return game
