"""The ways to run a server: alone, with its house bots, or for as long as someone needs it."""

import asyncio
import contextlib
import dataclasses
import os
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Coroutine
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from playout.errors import PlayoutError, first_problem
from playout.folders import DataFolder
from playout.games import file_references, load_game
from playout.policies import policy_files
from playout_clients.local import lifetime
from playout_clients.local.addresses import registered
from playout_clients.local.bots import BotProcess
from playout_clients.parsing import read_pairs
from playout_server import Limits, Server, Settings

WEB_PAGE = Path(__file__).parents[1] / "static"


def settings(
    host: str,
    port: int,
    data: Path | None,
    mqtt: str | None,
    key: str | None,
    origins: list[str] | None,
    trusted_proxies: list[str] | None,
    limits: list[str] | None,
    games: list[str] | None = None,
    database: str | None = None,
) -> Settings:
    try:
        checked_limits = Limits.model_validate(read_pairs(limits))
    except ValidationError as error:
        known = ", ".join(Limits.model_fields)
        raise PlayoutError(f"Bad limit {first_problem(error)}. The limits: {known}.") from None
    return Settings(
        data=DataFolder.at(data),
        host=host,
        port=port,
        mqtt=mqtt or None,
        database=database or None,
        key=key or None,
        origins=tuple(origins or ()),
        trusted_proxies=tuple(trusted_proxies or ()),
        limits=checked_limits,
        static=WEB_PAGE if WEB_PAGE.is_dir() else None,
        games=[load_game(reference) for reference in games or ()],
    )


def until_stopped(serving: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C and SIGTERM are how a server is meant to end, so they are no failure."""
    lifetime.start_logging()
    with contextlib.suppress(KeyboardInterrupt):
        lifetime.run(serving)


@contextlib.asynccontextmanager
async def _running(settings: Settings) -> AsyncIterator[Server]:
    async with Server(settings) as server:
        with registered(server.url, settings.data):
            yield server


async def alone(settings: Settings) -> None:
    async with _running(settings) as server:
        print(f"Playout is at {server.url}", flush=True)
        await asyncio.Future()


async def with_house(
    settings: Settings, threads: int | None, memory: int | None, *, browser: bool
) -> None:
    async with _running(dataclasses.replace(settings, expect_house=True)) as server:
        print(f"Playout is at {server.url}", flush=True)
        if browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        flags = {
            "url": server.url,
            "data": settings.data.path,
            "threads": threads,
            "memory": memory,
            # Another server of the site may be the one that holds the folder.
            "secret-file": settings.database and settings.data.house_secret,
        }
        arguments = ["house", "--name=house", *(f"--{k}={v}" for k, v in flags.items() if v)]
        arguments += [f"--also={reference}" for reference in file_references().values()]
        arguments += [f"--policy={file}" for file in policy_files().values()]
        async with BotProcess(arguments, settings.key) as house:
            await house.ready()
            print("The house bots are ready. Ctrl-C stops everything.", flush=True)
            await asyncio.Future()


async def on_demand(settings: Settings) -> None:
    try:
        async with _running(settings) as server:
            await server.wait_idle()
    except PlayoutError as error:
        if error.code == "port_in_use" and settings.port:
            await on_demand(dataclasses.replace(settings, port=0))
        elif error.code == "folder_in_use":
            await _give_way(settings)
        else:
            raise


async def _give_way(settings: Settings) -> None:
    """Another server has the folder. It is either starting, and will do, or it is stopping."""
    await asyncio.sleep(0.1)
    if not settings.data.address.exists():
        await on_demand(settings)


def _has_desktop() -> bool:
    screen = sys.platform in ("darwin", "win32") or {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}
    return bool(screen) and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ
