"""Opening what a server keeps its data in: its folder alone, or PostgreSQL."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import NamedTuple

from playout.errors import PlayoutError
from playout.folders import DataFolder
from playout_server import folder
from playout_server.settings import Settings
from playout_server.store import Store, sqlite
from playout_server.store.errors import postgres_required
from playout_server.store.settings import HOUSE_SECRET

log = logging.getLogger(__name__)

DATABASE_TRIES, SECRET_TRIES, RETRY_SECONDS = 40, 6, 0.25


class Storage(NamedTuple):
    store: Store
    house_secret: str
    has_folder: bool
    """A site's servers can share one. Commands then find the server that took it first."""


@asynccontextmanager
async def open_storage(settings: Settings) -> AsyncIterator[Storage]:
    data = settings.data
    async with AsyncExitStack() as stack:
        if settings.database is None:
            stack.enter_context(folder.occupy(data))
            store = await stack.enter_async_context(sqlite.open_store(data.database))
            yield Storage(store, folder.house_secret(data), True)
            return
        store = await _reach(stack, settings.database)
        proposed = folder.saved_secret(data) or secrets.token_urlsafe(32)
        secret = await store.settings.settle(HOUSE_SECRET, proposed)
        yield Storage(store, secret, await _take_or_share(stack, data, secret))


async def _reach(stack: AsyncExitStack, url: str, tries: int = DATABASE_TRIES) -> Store:
    """It may be starting just as we are."""
    with postgres_required():
        from playout_server.store.postgres import open_store
    try:
        return await stack.enter_async_context(open_store(url))
    except PlayoutError as error:
        if error.code != "database_away" or tries == 1:
            raise
        if tries == DATABASE_TRIES:
            log.warning("%s Trying again", error)
    await asyncio.sleep(RETRY_SECONDS)
    return await _reach(stack, url, tries - 1)


async def _take_or_share(stack: AsyncExitStack, data: DataFolder, secret: str) -> bool:
    """The secret of a folder that another site is using is never replaced."""
    for tries_left in reversed(range(SECRET_TRIES)):
        try:
            stack.enter_context(folder.occupy(data))
            break
        except PlayoutError as error:
            if error.code == "folder_in_use" and folder.saved_secret(data) == secret:
                return False
            if error.code != "folder_in_use" or not tries_left:
                raise
    folder.keep_secret(data, secret)
    return True
