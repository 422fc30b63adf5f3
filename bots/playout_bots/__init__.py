"""Bots: the search, its compiled kernels, and the process that takes them to a server."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from playout_bots.arena.evaluation import Evaluation, evaluate
    from playout_bots.arena.matches import MatchResult, play_match
    from playout_bots.planning.plan import Plan, plan
    from playout_bots.players.bot import Bot, Turn
    from playout_bots.players.reports import Candidate, Stats
    from playout_bots.players.search_bot import SearchBot, analyse
    from playout_bots.searcher import Searcher

__all__ = [
    "Bot",
    "Candidate",
    "Evaluation",
    "MatchResult",
    "Plan",
    "SearchBot",
    "Searcher",
    "Stats",
    "Turn",
    "analyse",
    "evaluate",
    "plan",
    "play_match",
]

_HOMES = {
    "Bot": "players.bot",
    "Turn": "players.bot",
    "SearchBot": "players.search_bot",
    "analyse": "players.search_bot",
    "Stats": "players.reports",
    "Candidate": "players.reports",
    "Searcher": "searcher",
    "Plan": "planning.plan",
    "plan": "planning.plan",
    "MatchResult": "arena.matches",
    "play_match": "arena.matches",
    "Evaluation": "arena.evaluation",
    "evaluate": "arena.evaluation",
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that a bot that doesn't search never loads Numba."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
