import pytest

from support.server import serving
from support.terminal import Guest


@pytest.fixture(autouse=True)
def colour(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
async def url(tmp_path):
    """A real server, on the test's own data folder."""
    async with serving(tmp_path / "data") as site:
        yield site.url


@pytest.fixture
async def bob(url):
    async with Guest(url) as guest:
        yield guest


@pytest.fixture
async def robot(url):
    async with Guest(url, "robot", "bot") as guest:
        yield guest
