"""The terminal clients: full-screen with Textual, or as plain lines where there is no screen."""

import os
import sys


def has_screen() -> bool:
    """Whether a person is there to see a full-screen app and to press its keys."""
    streams = (sys.stdin, sys.stdout)
    return os.environ.get("TERM") != "dumb" and all(s is not None and s.isatty() for s in streams)
