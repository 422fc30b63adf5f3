"""The match that decides whether new nets replace the current ones."""

from pathlib import Path
from typing import NamedTuple

from playout.errors import PlayoutError
from playout.tournament.plan import Plan
from playout_clients.runner.display import Display
from playout_clients.runner.plan_file import read_plan
from playout_clients.runner.run import play_out


class Trial(NamedTuple):
    games: int
    """The most that it may take."""
    movetime: int
    sprt: str
    concurrency: int
    data: Path

    def plan(self, new: Path, current: Path) -> Plan:
        if "," in f"{new}{current}":
            raise PlayoutError("A bot spec cannot name a path with a comma; choose another folder.")
        bots = [
            {"name": name, "spec": f"mcts:movetime={self.movetime},nets={path}"}
            for name, path in (("new nets", new), ("current nets", current))
        ]
        settings = {"games": self.games, "sprt": self.sprt, "concurrency": self.concurrency}
        return read_plan({"game": "chess", "bots": bots, "adjudicate": True, **settings})

    def is_won(self, new: Path, current: Path) -> bool:
        plan = self.plan(new, current)
        display = Display(plan, as_json=False)
        return play_out(plan, display, None, self.data, None, fresh=False).verdict == "H1"
