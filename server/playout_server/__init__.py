"""The server: lobby, matches, clocks, store and spectators."""

from playout_server.server import Server
from playout_server.settings import Limits, Settings

__all__ = ["Limits", "Server", "Settings"]
