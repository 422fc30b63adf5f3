"""Judges the moves of a game by the expected score that each gave away.

The position is searched for its best move. If another was played, a second search looks at that
move alone, since the first spends few simulations on a bad move and knows little of it.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from playout.errors import IllegalMoveError
from playout.game import CHANCE, Game
from playout.hooks import hooks_of, load_hook
from playout.protocol.reviews import ReviewedMove
from playout.protocol.stats import Stats
from playout.review import mark_for
from playout_bots.players.bot import Bot, Turn

REVIEW_SPEC = "mcts:sims=28000,movetime=600,memory=32,seed=1"
"""The time is for games that are too slow for so many simulations."""
LONGEST_LINE = 8


@dataclass
class Reviewer:
    bot: Bot
    start: Game
    stop: threading.Event = field(default_factory=threading.Event)
    pause: Callable[[], None] | None = None
    _heeds_only: bool = field(default=True, init=False)

    def review(self, typed_moves: Sequence[str], first: int = 0) -> Iterator[ReviewedMove]:
        """The seats' moves from the ply `first` on."""
        position, moves = self.start, list[str]()
        for text in typed_moves:
            if (outcome := position.outcome()) and not position.may_go_on():
                raise IllegalMoveError(
                    f"A move comes after the end of the game ({outcome.reason})."
                )
            move = position.read_move(text)
            if len(moves) >= first and position.turn() != CHANCE:
                yield self._judge(position, moves, move)
            position, moves = position.play(move), [*moves, move]

    def _judge(self, position: Game, moves: list[str], played: str) -> ReviewedMove:
        seat = position.turn()
        if position.outcome():  # The players went on past a draw that neither claimed.
            best, value, line = played, self._value(position, moves, seat), []
        else:
            best, stats = self._search(position, moves)
            value, line = stats.value, stats.pv if stats.pv[:1] == [best] else [best]
        worth = value if played == best else self._worth(position, moves, played)
        if convert := hooks_of(type(position)).expected_score:
            value, worth = map(load_hook(convert), (value, worth))
        if worth >= value and played != best:
            best, value, line = played, worth, [played]
        loss = round(value - worth, 4)
        return ReviewedMove(
            ply=len(moves),
            seat=seat,
            best=best,
            loss=loss,
            mark=mark_for(loss),
            value=round(value, 4),
            line=line[:LONGEST_LINE],
        )

    def _worth(self, position: Game, moves: list[str], move: str) -> float:
        after = position.play(move)
        if self._heeds_only and len(position.players()) > 1 and not after.outcome():
            chosen, stats = self._search(position, moves, move)
            if chosen == move:
                return stats.value
            self._heeds_only = False
        return self._value(after, [*moves, move], position.turn())

    def _value(self, position: Game, moves: list[str], seat: str) -> float:
        """A position's expected score for a seat. What another seat gains, this one loses."""
        if outcome := position.outcome():
            return position.scores(outcome)[seat]
        if position.turn() == CHANCE:
            values = [self._value(position.play(m), [*moves, m], seat) for m in position.legal()]
            return fmean(values, position.chances())
        value = self._search(position, moves)[1].value
        return value if position.turn() == seat else (1 - value) / (len(position.players()) - 1)

    def _search(self, position: Game, moves: list[str], *only: str) -> tuple[str, Stats]:
        turn = Turn(self.start, moves, stop=self.stop, pause=self.pause, analysing=True, only=only)
        return position.read_move(self.bot.choose(position, turn)), turn.stats or Stats()
