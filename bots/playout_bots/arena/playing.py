"""One game, and many on several threads."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from random import Random
from typing import NamedTuple, TypeVar

from playout.errors import IllegalMoveError, PlayoutError, quoted
from playout.game import CHANCE, Game, Outcome
from playout.games import load_game
from playout.spec import HOUSE_KINDS, Spec
from playout_bots.players.bot import Bot, Turn
from playout_bots.players.kinds import check_game, check_spec, make_bot

T = TypeVar("T")
Player = str | Callable[[], Bot]
"""A spec, or what makes a bot, such as its class."""
LONGEST_GAME = 100_000


class Played(NamedTuple):
    moves: list[str]
    outcome: Outcome


def start_of(game: Game | type[Game] | str) -> Game:
    rules = load_game(game) if isinstance(game, str) else game
    start = rules if isinstance(rules, Game) else rules.setup()
    if outcome := start.outcome():
        raise PlayoutError(f"The game is already over in that position: {outcome.reason}.")
    return start


def name_of(player: Player) -> str:
    return player if isinstance(player, str) else getattr(player, "__name__", "bot")


def require_player(player: Player, start: Game) -> None:
    if isinstance(player, str):
        check_game(check_spec(player), start.id)
    elif not callable(player):
        raise PlayoutError("Give a spec, or a bot's class: each game gets a bot of its own.")


def _bot(player: Player, seed: object) -> Bot:
    if not isinstance(player, str):
        return player()
    spec = Spec.parse(player)
    if spec.kind in HOUSE_KINDS:
        spec.keys["seed"] = str(Random(f"{spec.keys.get('seed')} {seed}").getrandbits(63))
    return make_bot(spec)


def play_game(
    start: Game,
    players: Mapping[str, Player],
    opening: Sequence[str] = (),
    *,
    seed: object,
    stop: threading.Event | None = None,
) -> Played:
    """`players` is by seat. With one seed, the n-th chance event of any game gets the same draw."""
    position, moves, dice = start.after(*opening), list(opening), Random(f"dice {seed}")
    stop = stop or threading.Event()
    with ExitStack() as stack:
        bots = {
            seat: stack.enter_context(closing(_bot(it, (seed, seat))))
            for seat, it in players.items()
        }
        for bot in bots.values():
            bot.prepare(start)
        while not (outcome := position.outcome()):
            if len(moves) >= LONGEST_GAME or stop.is_set():
                raise PlayoutError(f"A game of {start.id} is not over after {len(moves):,} moves.")
            if (seat := position.turn()) == CHANCE:
                moves += dice.choices(position.legal(), position.chances())
            else:
                chosen = bots[seat].choose(position, Turn(start, tuple(moves), stop=stop))
                moves.append(_read(position, chosen, players[seat]))
            position = position.play(moves[-1])
    return Played(moves, outcome)


def _read(position: Game, move: object, player: Player) -> str:
    try:
        return position.read_move(str(move))
    except PlayoutError:
        problem = f"{name_of(player)} chose {quoted(move)}, which is not legal in {position}."
        raise IllegalMoveError(problem) from None


def in_order(
    jobs: Iterable[Callable[[threading.Event], T]], workers: int
) -> Generator[T, None, None]:
    """Runs a few jobs ahead. Closing it sets the event that they were given."""
    stop, running = threading.Event(), deque[Future[T]]()
    if workers == 1:
        yield from (job(stop) for job in jobs)
        return
    with ThreadPoolExecutor(workers, "arena") as threads:
        try:
            for job in jobs:
                running.append(threads.submit(job, stop))
                if len(running) > workers:
                    yield running.popleft().result()
            yield from (each.result() for each in running)
        finally:
            stop.set()
