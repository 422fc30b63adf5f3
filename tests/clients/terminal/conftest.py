import pytest
from support.terminal import Guest

from playout_clients.session import open_session


@pytest.fixture(autouse=True)
def colour(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
async def url(tmp_path):
    """A real server, on the test's own data folder."""
    async with open_session(None, tmp_path / "data", None) as session:
        yield session.url


@pytest.fixture
async def bob(url):
    async with Guest(url) as guest:
        yield guest


@pytest.fixture
async def robot(url):
    async with Guest(url, "robot", "bot") as guest:
        yield guest
