"""Checks that a game keeps the promises of `Game`. They need no test framework."""

import json
import math
import random
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle, islice, product
from numbers import Real
from typing import Any

from playout.defaults import defines, has_default_parse, require_same_fields
from playout.errors import PlayoutError
from playout.game import CHANCE, MAX_POSITION_LENGTH, Game, Outcome
from playout.games import load_game
from playout.games.vetting import vet
from playout.keys import clash
from playout.loading import LoadError, describe
from playout.once import Rules
from playout.once.symmetries import broken_image
from playout.watchdog import OverrunError, run_watched

__all__ = ["ConformanceError", "check_game"]

MAX_MOVES = 2048
MAX_MOVE_LENGTH = 64
NONSENSE = ("", "?!", "\x00\n", "-1 " * 30)


class ConformanceError(AssertionError):
    """A broken `rule`, which shows after playing `moves` from the position `start`."""

    def __init__(self, rule: str, problem: str, start: str = "", moves: Sequence[str] = ()) -> None:
        self.rule, self.start, self.moves = rule, start, list(moves)
        shown = [*moves[:40], "…", *moves[-10:]] if len(moves) > 60 else moves
        way = f"\n  start: {start}\n  moves: {' '.join(shown) or '(none)'}" if start else ""
        super().__init__(f"{rule}: {problem}{way}")


class Walk:
    """One line of play, which any fault on the way is reported with."""

    def __init__(self, start: Game) -> None:
        self.start = self.position = start
        self.moves: list[str] = []
        self.text = str(start)

    def play(self, move: str) -> None:
        self.position = self.position.play(move)
        self.moves.append(move)

    @contextmanager
    def rule(self, name: str) -> Iterator[None]:
        """Whatever is raised inside breaks this rule."""
        try:
            yield
        except ConformanceError:
            raise
        except UnmetError as unmet:
            raise ConformanceError(name, str(unmet), self.text, self.moves) from None
        except Exception as error:
            raise ConformanceError(name, describe(error), self.text, self.moves) from error


class UnmetError(Exception):
    pass


def require(condition: object, problem: str) -> None:
    if not condition:
        raise UnmetError(problem)


def check_game(
    game: type[Game] | str,
    position: str | None = None,
    *,
    options: Mapping[str, Any] | None = None,
    seats: Collection[str] | None = None,
    games: int = 50,
    max_plies: int = 2000,
    seed: int = 0,
    seconds: float = 10,
    on_game: Callable[[], object] = lambda: None,
) -> list[Game]:
    """Plays seeded random games, and raises `ConformanceError` at the first broken rule.

    Without a `position` or `seats`, the games take turns among the usual and the named starts,
    with and without the optional seats. One call to the rules may take so many `seconds`.
    Returns the final positions.
    """
    walks: list[Walk] = []
    known: dict[object, dict[Hashable, Game]] = {}

    def play_all() -> None:
        rules, dice = _vetted(game), random.Random(seed)
        texts = [rules.start, *rules.named_starts()] if position is None else [position]
        seatings = [seats] if seats or not rules.optional_seats else [None, rules.seats]
        for text, seating in islice(cycle(product(texts, seatings)), games):
            try:
                walks.append(Walk(rules.setup(text, options, seating)))
            except Exception as error:
                raise ConformanceError("text", describe(error), text) from error
            _play_through(walks[-1], options, dice, max_plies)
            with walks[-1].rule("key"):
                met = known.setdefault((text, walks[-1].start.players()), {})
                _forbid(clash(walks[-1].start, walks[-1].moves, met))
            on_game()

    try:
        run_watched(play_all, seconds, [__name__])
    except OverrunError as error:
        where = (walks[-1].text, walks[-1].moves) if walks else ()
        raise ConformanceError("time", str(error), *where) from None
    return [walk.position for walk in walks]


def _vetted(game: type[Game] | str) -> type[Game]:
    try:
        game = load_game(game) if isinstance(game, str) else game
        vet(game, game.__name__)
    except LoadError as error:
        raise ConformanceError("class", str(error)) from error
    return game


def _play_through(
    walk: Walk, options: Mapping[str, Any] | None, dice: random.Random, max_plies: int
) -> None:
    with walk.rule("text"):
        _check_bad_text(walk.start)
    while True:
        position = walk.position
        with walk.rule("outcome"):
            _check_outcome(position, outcome := position.outcome())
        with walk.rule("turn"):
            _check_turn(position, walk.start)
        with walk.rule("legal"):
            legal = _checked_legal(position) if outcome is None else ()
        with walk.rule("text"):
            again = _read_back(position, options)
        with walk.rule("view"):
            _check_view(position)
        if outcome is not None:
            with walk.rule("symmetries"):
                _forbid(broken_image(walk.start, walk.moves))
            return
        with walk.rule("termination"):
            require(len(walk.moves) < max_plies, f"the game is not over after {max_plies:,} moves")
        with walk.rule("chances"):
            odds = _checked_chances(position) if position.turn() == CHANCE else None
        [move] = dice.choices(legal, odds)
        with walk.rule("suggest"):
            _check_suggestion(position, len(walk.moves))
        with walk.rule("read_move"):
            _check_reading(position, move)
        _check_play(walk, again, move)


def _forbid(problem: str | None) -> None:
    require(problem is None, str(problem))


def _check_suggestion(position: Game, seed: int) -> None:
    if position.turn() != CHANCE and defines(type(position), "suggest"):
        move = position.suggest(random.Random(seed))
        require(move in position.legal(), f"{move!r} is suggested, and is not legal")


def _check_outcome(position: Game, outcome: object) -> None:
    if outcome is not None:
        _check_rewards(position, outcome)
        return
    for seat in position.players():
        _check_rewards(position, position.forfeit(seat, "resigned"))
        _check_rewards(position, position.timeout(seat))


def _check_rewards(position: Game, outcome: Any) -> None:
    require(isinstance(outcome, Outcome), f"{outcome!r} is neither an Outcome nor None")
    require(isinstance(outcome.reason, str) and outcome.reason, "an outcome needs a reason")
    players, rewards = position.players(), outcome.rewards
    complete = isinstance(rewards, Mapping) and set(rewards) == set(players)
    require(complete, f"{rewards!r} should map each of {', '.join(players)} to its reward")
    worst, best = position.reward_bounds
    for seat, reward in rewards.items():
        within = isinstance(reward, Real) and worst <= float(reward) <= best
        require(within, f"{seat} gets {reward!r}, but reward_bounds is ({worst}, {best})")


def _check_turn(position: Game, start: Game) -> None:
    players = position.players()
    require(players == start.players(), f"the seats in play have changed to {players}")
    if position.outcome() is None:
        seat = position.turn()
        require(seat in (*players, CHANCE), f"{seat!r} is neither CHANCE nor one of {players}")


def _checked_legal(position: Game) -> Sequence[str]:
    legal = position.legal()
    ordered = isinstance(legal, Sequence) and not isinstance(legal, str)
    require(ordered, f"the moves should be a list or a tuple, not a {type(legal).__name__}")
    require(legal, "there is no move, yet the game is not over; offer a move such as 'pass'")
    require(len(legal) <= MAX_MOVES, f"{len(legal):,} moves are more than {MAX_MOVES:,}")
    for move in legal:
        word = isinstance(move, str) and move.split() == [move] and move.isprintable()
        fits = word and len(move) <= MAX_MOVE_LENGTH
        require(fits, f"{move!r} should be 1 to {MAX_MOVE_LENGTH} characters of text, no spaces")
    require(len(set(legal)) == len(legal), f"a move is listed twice in {legal}")
    return legal


def _checked_chances(position: Game) -> Sequence[float]:
    odds, count = position.chances(), len(position.legal())
    require(len(odds) == count, f"there are {len(odds)} probabilities for {count} moves")
    require(all(share >= 0 for share in odds), f"{odds} has a negative probability")
    require(math.isclose(sum(odds), 1, abs_tol=1e-6), f"{odds} sums to {sum(odds):g}, not 1")
    return odds


def _summary(position: Game) -> dict[str, object]:
    """All that decides what happens next."""
    if (outcome := position.outcome()) is not None:
        return {"text": str(position), "rewards": dict(outcome.rewards)}
    turn = position.turn()
    odds = list(position.chances()) if turn == CHANCE else None
    return {"text": str(position), "turn": turn, "legal": list(position.legal()), "chances": odds}


def _read_back(position: Game, options: Mapping[str, Any] | None) -> Game:
    text = str(position)
    require(len(text) <= MAX_POSITION_LENGTH, f"it is over {MAX_POSITION_LENGTH:,} characters")
    again = position.setup(text, options, position.players())
    require(str(again) == text, f"{text!r} is read back as {str(again)!r}")
    if position.outcome() is None:  # An ending may rest on history, as a repetition does.
        was, now = _summary(position), _summary(again)
        require(was == now, f"the text leaves something out: {was} is read back as {now}")
    if isinstance(position, Rules):
        for name, field in position.fields.items():
            same = field.values(position) == field.values(again)
            require(same, f"{name} is left out of the text, so restore must fill it in as it was")
    elif has_default_parse(type(position)):
        require_same_fields(position, again)
    return again


def _check_bad_text(position: Game) -> None:
    for text in (*NONSENSE, str(position)[:-1]):
        try:
            position.setup(text)
        except PlayoutError:
            pass
        except Exception as error:
            problem = f"parse({text!r}) should raise PositionError, not {describe(error)}"
            raise UnmetError(problem) from error


def _check_view(position: Game) -> None:
    require(isinstance(position.diagram(), str), "diagram should return text")
    view = position.view()
    require(view is None or isinstance(view, dict), "view should return a dict or None")
    json.dumps(view, allow_nan=False)


def _check_reading(position: Game, move: str) -> None:
    for text in (move, position.notation(move)):
        read = position.read_move(text)
        require(read == move, f"{text!r} is read as {read!r}, not as {move!r}")
    for text in NONSENSE:
        try:
            read = position.read_move(text)
        except PlayoutError:
            continue
        require(read in position.legal(), f"{text!r} is accepted as {read!r}, which is not legal")


def _check_play(walk: Walk, again: Game, move: str) -> None:
    position = walk.position
    before = _summary(position)
    with walk.rule("play"):
        try:
            after = position.play(move)
        except Exception as error:
            raise UnmetError(f"the legal move {move!r} raises {describe(error)}") from error
        require(isinstance(after, type(position)), f"{move!r} returns {after!r}, not a position")
    with walk.rule("immutability"):
        require(_summary(position) == before, f"playing {move!r} changes the position itself")
    with walk.rule("play"):
        same = str(position.play(move)) == str(after)
        require(same, f"{move!r} leads to different positions; let CHANCE make random moves")
    with walk.rule("text"):
        same = str(again.play(move)) == str(after)
        require(same, f"the text leaves something out: once read back, {move!r} leads elsewhere")
    walk.play(move)
