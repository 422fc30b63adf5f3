"""Whole games inside one process, for measuring."""

from playout.games.escape import Escape
from playout.spec import Spec
from playout_bots.bot import Turn
from playout_bots.search_bot import SearchBot


def bot_for(spec: str) -> SearchBot:
    parsed = Spec.parse(spec)
    return SearchBot(parsed.kind, parsed.search_settings())


def play_game(start: Escape, runner: SearchBot, pursuer: SearchBot | None = None) -> Escape:
    """The last position. In a duel without a `pursuer`, that seat moves as A* does."""
    position, moves = start, list[str]()
    while position.outcome() is None:
        bot = pursuer if position.owed else runner
        moves.append(
            bot.choose(position, Turn(start, moves)) if bot else position.chasing_moves()[0]
        )
        position = position.play(moves[-1])
    return position
