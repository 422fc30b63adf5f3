import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from outside_servers import running_postgres

from support.programs import require

SHARED = Path(__file__).parents[2] / "shared"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs everything, so there a skipped test is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def own_state_folder(tmp_path_factory):
    """For servers that outlive a test."""
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test touches the user's own matches or settings."""
    for name in [name for name in os.environ if name.startswith("PLAYOUT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PLAYOUT_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.fixture(scope="session")
def shared():
    """The folder of public test files, beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("the public test files are not in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def own_games(monkeypatch):
    """A game that one test loads from a file is unknown to the next."""
    monkeypatch.setattr("playout.games._from_files", {})
    monkeypatch.setattr("playout.games._references", {})


@pytest.fixture(scope="session")
def postgres():
    """Each test makes a database of its own in it."""
    require("initdb")
    with running_postgres("-c", "fsync=off") as running:
        yield running
