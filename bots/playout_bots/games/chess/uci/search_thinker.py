"""Answers `go` with the search."""

import gc
import secrets
from dataclasses import replace

from playout.games.chess import Chess
from playout.protocol.stats import Candidate, Stats
from playout.spec import SearchSettings
from playout_bots.games.chess.uci.commands import Go
from playout_bots.games.chess.uci.thinker import Show, Variation
from playout_bots.players.manners import take_up, varied
from playout_bots.search.budget import Budget
from playout_bots.search.root import restrict, sequel
from playout_bots.search.search import Search

MOST_SIMULATIONS = 1_000_000
"""For `go depth` and `go mate`, which a search that is not by depth might never reach."""
SIMULATIONS_AT_DEPTH_ZERO = 32


class SearchThinker:
    def __init__(self, kind: str, settings: SearchSettings) -> None:
        self._settings = settings
        self._search = Search(Chess.setup(), kind, settings)
        # A collection that walked all of Numba's objects would take longer than a fast move.
        gc.collect()
        gc.freeze()

    def think(self, go: Go, position: Chess, show: Show) -> list[str]:
        search = self._search

        def report(stats: Stats) -> None:
            lines = [self._variation(candidate) for candidate in stats.candidates[: go.lines]]
            show(stats, lines)
            if 0 < (lines[0].mate or 0) <= go.limits.get("mate", 0):
                go.stop.set()

        search.settings, turn = self._settings_for(go), go.turn()
        if go.only:
            turn.analysing = True  # The book's move may not be among them.
        is_decided = take_up(search, position, turn) and not go.only
        if go.only:
            restrict(search, go.only)
        if go.endless:
            search.run(Budget(), go.release, report)
        if not (go.endless and go.stop.is_set()):
            budget = self._budget(go)
            search.run(budget.brief() if is_decided else budget, go.stop, report)
        report(stats := varied(search, search.stats(), turn))
        return sequel(search, stats.candidates[0].move).moves

    def forget(self) -> None:
        self._search.forget()
        if self._settings.seed is None:
            self._search.seed = secrets.randbits(64)

    def close(self) -> None:
        """The tree goes with the last reference to it."""

    def _settings_for(self, go: Go) -> SearchSettings:
        """The limits of `go` replace the spec's own."""
        limits = go.limits
        sims = [limits["nodes"]] if "nodes" in limits else []
        if "depth" in limits:
            sims.append(
                min(SIMULATIONS_AT_DEPTH_ZERO << min(limits["depth"], 64), MOST_SIMULATIONS)
            )
        if "mate" in limits and not sims and "movetime" not in limits:
            sims.append(MOST_SIMULATIONS)
        settings = self._settings
        if sims or "movetime" in limits:
            movetime = max(1, limits["movetime"]) if "movetime" in limits else None
            stated = {"sims": max(1, min(sims)) if sims else None, "movetime": movetime}
            settings = settings.model_copy(update=stated)
        return settings

    def _budget(self, go: Go) -> Budget:
        search, limits, tuning = self._search, go.limits, self._search.tuning
        if 0 < limits.get("movestogo", 0) < tuning.moves_ahead:
            tuning = replace(tuning, moves_ahead=limits["movestogo"])
        budget = Budget.of(self._settings_for(go), tuning, *go.clock())
        # The search counts from before any pondering, which cost no time.
        free = max(0, go.began - search.started)
        return replace(budget, seconds=budget.seconds + free, on_clock=budget.on_clock + free)

    def _variation(self, candidate: Candidate) -> Variation:
        moves, plies = sequel(self._search, candidate.move)
        mate = {"win": (plies + 1) // 2, "loss": -(plies // 2)}.get(candidate.proven or "")
        return Variation(moves, candidate.value, mate, is_certain=bool(candidate.proven))
