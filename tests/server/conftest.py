import contextlib

import pytest

from support.server import serving


def pytest_generate_tests(metafunc):
    is_marked = metafunc.definition.get_closest_marker("on_both_databases")
    if is_marked and "database" in metafunc.fixturenames:
        metafunc.parametrize("database", ["sqlite", "postgres"], indirect=True)


@pytest.fixture
def database(request):
    """The `--database` of a test's servers."""
    if getattr(request, "param", None) == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return None


@pytest.fixture
async def start(tmp_path, caplog, database):
    """Starts a server with these settings and limits. It must log no bug of its own."""
    async with contextlib.AsyncExitStack() as stack:
        yield lambda **options: stack.enter_async_context(
            serving(tmp_path / "data", **{"database": database, **options})
        )
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
async def site(start):
    return await start()
