"""The inside of a bot process."""

import asyncio
import contextlib
import json
import logging
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NoReturn, TextIO, cast

from playout.bot_kinds import check_spec, shut_down_kinds
from playout.client.address import tournament_in
from playout.client.connection import Connection
from playout.cores import usable_cores
from playout.errors import PlayoutError, printable, quoted
from playout.folders import DataFolder
from playout.games import game_ids, load_game, working_games
from playout.protocol.base import PROTOCOL
from playout.protocol.requests import MAX_NAME_LENGTH, MAX_SPEC_LENGTH, Hello
from playout.spec import HOUSE_KINDS, Spec
from playout_bots.players.bot import require_game
from playout_bots.players.file_bot import within_limit
from playout_bots.players.kinds import games_of
from playout_bots.process.bot_factory import BotFactory
from playout_bots.process.host import Forfeits, Host, StuckBotError, allow_many_threads
from playout_bots.process.tree_memory import TreeMemory
from playout_clients.local import lifetime
from playout_clients.local.addresses import claim_player, folder_served_at
from playout_clients.local.house_secret import as_operator, secret_in_file, secret_of_folder
from playout_clients.local.supervision import FORFEITS, HEARTBEAT_SECONDS, Entry, Report
from playout_clients.session import open_session

log = logging.getLogger("playout.bot")

HOUSE = "house"
USUAL_MEMORY = 2048
USUAL_TREE = 256
USUAL_SEATS = 128
"""For any bot but the house, whose seats cost nothing while they wait."""

Tell = Callable[[Report], None]


@dataclass(frozen=True)
class BotOrders:
    """The flags of `playout bot`."""

    spec: str
    url: str | None
    data: DataFolder
    key: str | None
    code: str | None
    games: list[str]
    also: list[str]
    """Games in files, to play besides the installed ones."""
    secret_file: Path | None
    threads: int | None
    searches: int | None
    memory: int | None
    seats: int | None
    prepare_time: float
    entry: Entry


def play(orders: BotOrders, *, supervised: bool) -> NoReturn:
    """Plays until it is told to stop. A supervised bot reports on standard output."""
    tell: Tell = _tell_person
    if supervised:
        tell = partial(_tell_parent, os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8"))
        os.dup2(2, 1)  # Whatever a bot prints must not get between the reports.
    sys.stdout = sys.stderr

    async def play_then_exit() -> NoReturn:
        status, stuck = 0, False
        heartbeat = asyncio.create_task(_beat(tell)) if supervised else None
        try:
            await _play(orders, tell)
        except* asyncio.CancelledError:
            pass
        except* StuckBotError:
            log.warning("The bot cannot be interrupted, so a new process takes this one's place.")
            tell(Report(stuck=True))
            stuck = True
        except* PlayoutError as errors:
            tell(Report(error=str(errors.exceptions[0])))
            status = 1
        shut_down_kinds()
        sys.stderr.flush()
        if stuck and heartbeat is None:
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])
        os._exit(status)  # A thread may be in the middle of compiling, and cannot be stopped.

    lifetime.start_logging("warning" if supervised else "info")
    lifetime.run(play_then_exit(), lifeline=supervised)


def _tell_parent(pipe: TextIO, report: Report) -> None:
    with contextlib.suppress(OSError):  # The parent has died, and the lifeline will tell.
        print(json.dumps(report.model_dump(exclude_defaults=True)), file=pipe)


def _tell_person(report: Report) -> None:
    if report.name:
        log.info("Ready as %s", report.name)
    elif report.error:
        print("playout:", *printable(report.error).split(), file=sys.stderr)


async def _beat(tell: Tell) -> None:
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS / 2)
        tell(Report())


async def _play(orders: BotOrders, tell: Tell) -> None:
    for reference in orders.also:
        load_game(reference)
    chosen = [load_game(reference).id for reference in orders.games]
    spec = None if orders.spec == HOUSE else check_spec(orders.spec)  # A game may add its kind.
    games = await _games(chosen, spec, orders.prepare_time)
    threads, memory = _budget(orders, spec)
    factory = BotFactory(
        spec, threads, memory, orders.prepare_time, lambda stage: tell(Report(stage=stage))
    )
    hello = Hello(
        protocol=PROTOCOL,
        name=(orders.entry.name or orders.spec)[:MAX_NAME_LENGTH],
        kind="bot",
        games=games,
        capacity=orders.seats or (USUAL_SEATS if spec else None),
        ready=False,
        key=orders.key,
        code=orders.code,
        tournament=tournament_in(orders.url or ""),
        owner=orders.entry.owner,
        spec=_house_spec(orders, spec),
    )
    async with contextlib.AsyncExitStack() as stack:
        url = orders.url
        if url is None:
            session = open_session(None, orders.data.path, orders.key)
            url = (await stack.enter_async_context(session)).url
        folder = folder_served_at(url, orders.data)
        tokens = stack.enter_context(claim_player(url, f"bot {hello.name}", orders.data, folder))
        signed = partial(_with_secret, orders, url)
        connection = await stack.enter_async_context(
            Connection(url, hello, tokens, patient=True, before_hello=signed)
        )
        host = Host(connection, factory, cast(Forfeits, os.environ.get(FORFEITS, "nothing")))
        allow_many_threads()
        await host.run(games, lambda: tell(Report(name=connection.welcome.name)))


def _house_spec(orders: BotOrders, spec: Spec | None) -> str | None:
    """On this user's own server, a bot that goes by a house spec shares that spec's rating."""
    by_its_spec = spec and spec.kind in HOUSE_KINDS and orders.entry.name in (None, orders.spec)
    text = orders.entry.rated_as or (orders.spec if by_its_spec else None)
    return text and text[:MAX_SPEC_LENGTH]


def _with_secret(orders: BotOrders, url: str, hello: Hello, peer: tuple[str, int]) -> Hello:
    if orders.spec != HOUSE:
        folder = folder_served_at(url, orders.data) if hello.spec else None
        return as_operator(folder, url, hello, peer)
    file = orders.secret_file
    secret = secret_in_file(file) if file else secret_of_folder(orders.data, url, peer)
    return hello.model_copy(update={"secret": secret})


async def _games(chosen: list[str], spec: Spec | None, seconds: float) -> list[str]:
    """The ids of the games to play. This runs the bot's file, for so many `seconds` at most."""
    declared = None
    if spec:
        load = partial(games_of, spec)
        declared = await asyncio.to_thread(within_limit, load, seconds)
    if spec is None or declared is None:
        return chosen or [game.id for game in working_games()]
    for game in chosen or declared:
        require_game(spec.kind, declared, game)
        if game not in game_ids():
            advice = "Get the game's file, and add --game FILE.py:NAME."
            raise PlayoutError(f"{spec.kind} plays {quoted(game)}, but lacks its rules. {advice}")
    return chosen or declared


def _budget(orders: BotOrders, spec: Spec | None) -> tuple[int, TreeMemory]:
    """What the flags leave open is sized so that the bot's own spec always fits."""
    settings = spec.search_settings() if spec and spec.kind in HOUSE_KINDS else None
    each = settings.threads if settings else 1
    threads = each * orders.searches if orders.searches else max(each, usable_cores())
    if settings and settings.memory:
        needed = 2 * settings.memory * (orders.seats or USUAL_SEATS)
    else:
        needed = USUAL_TREE * (orders.searches or 0)
    return orders.threads or threads, TreeMemory(orders.memory or max(USUAL_MEMORY, needed))
