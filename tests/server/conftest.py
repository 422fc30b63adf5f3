import contextlib

import pytest

from support.server import serving


@pytest.fixture
async def start(tmp_path, caplog):
    """Starts a server with these settings and limits. It must log no bug of its own."""
    async with contextlib.AsyncExitStack() as stack:
        yield lambda **options: stack.enter_async_context(serving(tmp_path / "data", **options))
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
async def site(start):
    return await start()
