"""How a store fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from playout.errors import PlayoutError


class StorageError(PlayoutError):
    code = "storage_failed"


class ConflictError(PlayoutError):
    """Another server changed the match first. The command is to be judged again."""

    code = "conflict"


@contextmanager
def postgres_required() -> Iterator[None]:
    """Around an import of what only the extra installs."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = 'In Playout\'s folder, run: .venv/bin/pip install -e ".[postgres]"'
        raise PlayoutError(f"PostgreSQL needs {error.name}. {advice}", "bad_setting") from None
