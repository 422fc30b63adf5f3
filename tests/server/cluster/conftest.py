import contextlib

import pytest

from support.broker import Mosquitto
from support.server import serving, until


@pytest.fixture
async def broker(tmp_path):
    mosquitto = await Mosquitto(tmp_path / "broker").start()
    yield mosquitto
    mosquitto.kill()


@pytest.fixture
async def join(tmp_path, caplog, postgres, broker):
    """Starts one more server of the site."""
    database, sites = postgres.new_database(), []
    async with contextlib.AsyncExitStack() as stack:

        async def start(**options):
            options = {"database": database, "mqtt": broker.url, **options}
            sites.append(
                await stack.enter_async_context(serving(tmp_path / f"data{len(sites)}", **options))
            )
            running = [site.server.state for site in sites if site.server]
            await until(lambda: all(state.servers == len(running) for state in running))
            return sites[-1]

        yield start
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
async def one(join):
    return await join()


@pytest.fixture
async def two(one, join):
    return await join()
