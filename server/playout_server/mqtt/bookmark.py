"""How far the log has been published, kept across restarts."""

import logging
from pathlib import Path

from playout_server.folder import write_whole

log = logging.getLogger(__name__)


class Bookmark:
    """It is saved now and then, not at each event: an old one only causes duplicates."""

    def __init__(self, path: Path, newest: int) -> None:
        """Without a saved place, publishing begins at the present."""
        self._path = path
        self._saved: int | None = None
        try:
            self.cursor = min(max(int(path.read_text()), 0), newest)
        except (OSError, ValueError):
            self.cursor = newest
        self.save()

    def save(self) -> None:
        cursor = self.cursor
        if cursor != self._saved:
            self._saved = cursor
            try:
                write_whole(self._path, str(cursor))
            except OSError as error:
                log.debug("Cannot write %s: %s", self._path, error.strerror)
