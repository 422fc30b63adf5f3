"""Files of nets, whatever their game: reading one safely, and refusing another game's."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from playout.errors import PlayoutError, quoted
from playout.games import usual_trainee


@contextmanager
def opened_nets(path: Path, game: str, most_bytes: int) -> Iterator[Any]:
    """The file's arrays. Whatever else is raised inside means that it is damaged."""
    try:
        with zipfile.ZipFile(path) as archive:
            sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
        with np.load(path) as file:
            if "format" not in file or sizes.get("game.npy", 0) > most_bytes:
                raise ValueError("it names no format")
            owner = str(file["game"]) if "game" in file else usual_trainee().id
            if owner != game:
                raise PlayoutError(f"The nets in {path} are for {quoted(owner, 64)}, not {game}.")
            if sum(sizes.values()) > most_bytes:
                raise ValueError(f"it holds more than {most_bytes >> 20} MB")
            yield file
    except PlayoutError:
        raise
    except OSError as error:
        raise PlayoutError(f"Cannot read the nets in {path}: {error.strerror or error}.") from None
    except Exception as error:  # A damaged archive fails in many ways.
        raise PlayoutError(f"{path} is not a file of nets from `playout train`: {error}.") from None
