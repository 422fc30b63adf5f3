"""Gets a process's bots compiled before they are needed, and plays on where they are not yet."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Sequence
from functools import partial

from playout.errors import PlayoutError
from playout.game import Game
from playout.loading import describe
from playout.spec import SearchSettings, Spec
from playout_bots.players.bot import Bot, Turn
from playout_bots.players.kinds import search_bot_class
from playout_bots.process.compilers import Compilers, Target, command_for, prepare, targets_in

log = logging.getLogger("playout.bot")

HIGHEST_STAND_IN = 4
"""A higher level would miss its strength by too much, and waits instead."""
STAND_IN_KEYS = {"movetime": 150, "memory": 4}


class HouseSearch(Bot):
    """A search that another process compiles. Meanwhile a low level plays by a stand-in."""

    def __init__(
        self, make: Callable[[], Bot], kind: str, settings: SearchSettings, compilers: Compilers
    ) -> None:
        self._bot, self._kind, self._settings, self._compilers = make(), kind, settings, compilers
        self._stand_in: Bot | None = None

    def prepare(self, start: Game) -> None:
        target = Target(start.id, self._kind)
        if not self._compilers.is_at_work(target) and _loads(partial(self._bot.prepare, start)):
            return
        self._compilers.begin(target)
        level, is_seeded = self._settings.weaker_level, self._settings.seed is not None
        if level and level <= HIGHEST_STAND_IN and not is_seeded:
            from playout_bots.players.search_bot import StandInBot

            self._stand_in = StandInBot(self._kind, self._settings.model_copy(update=STAND_IN_KEYS))
            self._stand_in.prepare(start)
        else:
            self._compilers.wait_for(target)
            self._bot.prepare(start)

    def choose(self, position: Game, turn: Turn) -> str:
        if self._stand_in and self._compilers.is_at_work(Target(position.id, self._kind)):
            return self._stand_in.choose(position, turn)
        self._stand_in = None
        return self._bot.choose(position, turn)

    def close(self) -> None:
        self._bot.close()


async def warm_bot(spec: Spec, games: Sequence[str]) -> None:
    for game in games:
        await asyncio.to_thread(_warm, spec, game, alone=len(games) == 1)


async def warm_house(games: Sequence[str]) -> None:
    missing = [each for each in targets_in(games) if not await asyncio.to_thread(_is_ready, each)]
    if not missing:
        return
    pipe = asyncio.subprocess.PIPE
    compiler = await asyncio.create_subprocess_exec(*command_for(missing), stdin=pipe, stdout=pipe)
    assert compiler.stdin and compiler.stdout
    with contextlib.closing(compiler.stdin):
        for game, kind in missing:
            await compiler.stdout.readline()
            # This loads the other's work, or else tries itself and reports what is wrong.
            await asyncio.to_thread(_warm, Spec(kind, {}), game, alone=len(games) == 1)
    await compiler.wait()


def _is_ready(target: Target) -> bool:
    with contextlib.suppress(Exception):
        return _loads(partial(prepare, Spec(target.kind, {}), target.game))
    return False


def _loads(get_ready: Callable[[], None]) -> bool:
    """Whether it gets ready by what has been compiled already."""
    search_bot_class()  # Imports Numba the quick way, before the next line would.
    from playout_bots.jit.cache import NotCompiledError, only_loading

    with contextlib.suppress(NotCompiledError), only_loading():
        get_ready()
        return True
    return False


def _warm(spec: Spec, game: str, *, alone: bool) -> None:
    """A game that fails here will be declined. It stops the process only if it is there `alone`."""
    try:
        prepare(spec, game)
    except Exception as error:
        if alone and isinstance(error, PlayoutError):
            raise
        log.exception("%s cannot play %s", spec.kind, game)
        if alone:
            raise PlayoutError(f"{spec.kind} cannot play {game}: {describe(error)}") from error
