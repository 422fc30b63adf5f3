"""How a search plays a match, where that differs from how it analyses a position."""

from random import Random

from playout.game import Game
from playout.levels import TOP_LEVEL
from playout.protocol.parts import Occupant
from playout.protocol.stats import Stats
from playout.spec import Spec, SpecError
from playout_bots.levels.choice import pick_near_best, played_by_lot
from playout_bots.players.bot import Turn
from playout_bots.search.root import restrict
from playout_bots.search.search import Search


def take_up(search: Search, position: Game, turn: Turn) -> bool:
    """`move_to`, with contempt and the kernel's shortlist. Returns whether that has one move."""
    search.kernel.contempt = _contempt(search, turn)
    search.move_to(position, turn.moves)
    dice = None if turn.analysing else _dice(search, turn)
    if moves := () if search.over else turn.only or search.kernel.shortlist(position, dice):
        restrict(search, moves)
    return len(moves) == 1 and not turn.analysing


def varied(search: Search, stats: Stats, turn: Turn) -> Stats:
    """An evaluator that draws no random numbers would open every game in the same way."""
    repeatable = search.settings.seed is not None or search.settings.sims is not None
    is_opening = (
        len(turn.moves) < search.tuning.varied_plies and str(turn.start) == turn.start.start
    )
    if repeatable or turn.analysing or not (is_opening and stats.candidates):
        return stats
    chosen = pick_near_best(stats.candidates, search.tuning.varied_margin, _dice(search, turn))
    return played_by_lot(search, stats, chosen)


def _dice(search: Search, turn: Turn) -> Random:
    return Random(f"{search.seed} {len(turn.moves)}")


def _contempt(search: Search, turn: Turn) -> float:
    if turn.analysing:
        return 0
    level = search.settings.level or TOP_LEVEL
    is_stronger = any(_level_of(opponent) < level for opponent in turn.opponents)
    return search.tuning.contempt_for_weaker if is_stronger else search.tuning.contempt


def _level_of(opponent: Occupant) -> int:
    """A person is taken to be weaker than any level, and an unknown bot to be as strong."""
    if opponent.kind == "human":
        return 0
    try:
        spec = Spec.parse(opponent.spec or opponent.name)
        return spec.search_settings().level or TOP_LEVEL * (spec.kind == "mcts")
    except SpecError:
        return TOP_LEVEL
