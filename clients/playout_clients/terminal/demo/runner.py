"""The bot that plays the runner."""

from playout.games.escape import Escape
from playout.spec import Spec
from playout_bots.bot import Bot, Turn
from playout_bots.kinds import make_bot
from playout_clients.terminal.demo.run import Run


class Runner:
    """Keeps one bot, and so its tree, for as long as the game and the spec stay the same."""

    def __init__(self) -> None:
        self._bot: Bot | None = None
        self._made_for: tuple[Spec, Run] | None = None

    def prepare(self, spec: Spec, run: Run) -> Bot:
        if self._bot is None or self._made_for != (spec, run):
            self.close()
            bot = make_bot(spec)
            bot.prepare(run.map.start)
            self._bot, self._made_for = bot, (spec, run)
        return self._bot

    def choose(self, spec: Spec, run: Run, position: Escape, turn: Turn) -> str:
        return self.prepare(spec, run).choose(position, turn)

    def close(self) -> None:
        if self._bot is not None:
            self._bot.close()
            self._bot = None
