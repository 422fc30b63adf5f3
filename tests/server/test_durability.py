import asyncio
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import psutil
import pytest

from playout import PlayoutError
from playout.folders import DataFolder
from playout_clients.cli import run
from playout_server.store.errors import StorageError
from playout_server.store.sqlite import schema
from playout_server.store.sqlite.backup import back_up
from support.commands import hosting
from support.server import STATS, HeldDisk, RawClient, play, serving, until

ALONE = {"game": "ten", "seats": {"a": "me", "b": "me"}}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("playout.sqlite3*")}


async def test_a_restart_keeps_every_match_as_it_was(site):
    white, black, match = await site.pair("chess", moves=["Nf3", "Nf6"], rated=True)
    await play(match, [white, black], ["Ng1", "Ng8", "Nf3", "Nf6", "Ng1"], 2)
    await white.ask("draw", match=match)
    before = await white.ask("watch", match=match)
    await site.restart()
    black = await site.reconnect(black)
    assert black.welcome["matches"] == [match]
    assert {**await black.ask("watch", match=match), "id": 0} == {**before, "id": 0}
    await black.ask("move", match=match, ply=7, move="Ng8")
    assert (await black.expect("ended"))["outcome"]["reason"] == "repetition"


async def test_a_match_of_a_game_that_is_gone_is_kept_for_its_return(tmp_path):
    async with serving(tmp_path) as site:
        first, _, match = await site.pair("dice")
    async with serving(tmp_path, games=[]) as site:
        assert (await site.reconnect(first)).welcome["matches"] == []
    async with serving(tmp_path) as site:
        assert (await site.reconnect(first)).welcome["matches"] == [match]


async def test_nobody_hears_of_a_move_before_it_is_on_disk(site):
    alice, bob, match = await site.pair()
    state, published = site.server.state, []
    disk = HeldDisk(state.store.log)
    with state.feed.subscribe(published.append):
        await alice.send("move", match=match, ply=0, move="1")
        await disk.reached.wait()
        await bob.send("watch", match=match)
        await (await bob.socket.ping())
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(bob.expect(), 0.05)
        assert not published
        assert json.loads(state.lobby.current())["live"][0]["plies"] == 0
        disk.verdict.set_result(None)
        assert [frame["type"] for frame in await bob.drain()] == ["moved", "snapshot"]


async def test_a_failed_commit_takes_with_it_all_that_was_built_on_it(site):
    alice, bob, match = await site.pair(position="8 a")
    state = site.server.state
    disk = HeldDisk(state.store.log)
    await alice.send("move", match=match, ply=0, move="1")
    await disk.reached.wait()
    await bob.send("move", match=match, ply=1, move="1")
    await bob.send("resign", match=match)
    await bob.send("create", **ALONE)
    await until(lambda: len(state.matches.by_id) == 2)
    disk.verdict.set_exception(StorageError("No room."))
    assert [frame["code"] for frame in await bob.drain()] == ["storage_failed"] * 3
    assert [frame["code"] for frame in await alice.drain()] == ["storage_failed"]
    assert list(state.matches.by_id) == list(state.matches.of(bob.welcome["player"])) == [match]
    assert (await alice.ask("move", match=match, ply=0, move="2"))["seq"] == 3


async def test_on_a_full_disk_moves_are_refused_and_nothing_is_lost(site):
    alice, bob, match = await site.pair(clock={"initial": 600})
    await play(match, [alice, bob], "11", stats=STATS)
    database = site.server.state.store.log._database._writer.connection
    database.execute("PRAGMA max_page_count = 1")
    move = {
        "match": match,
        "ply": 2,
        "move": "1",
        "stats": {"expects": Random(0).randbytes(8000).hex()},
    }
    error = await alice.request("move", **move)
    assert error["code"] == "storage_failed"
    assert "disk is full" in error["message"]
    stopped = await bob.ask("watch", match=match)
    await asyncio.sleep(0.01)
    assert (await bob.ask("watch", match=match))["clocks"] == stopped["clocks"]
    assert stopped["moves"] == ["1", "1"]

    database.execute("PRAGMA max_page_count = 1000000")
    await alice.ask("move", **move)
    assert [frame["running"] for frame in await alice.drain("clock")] == [False, True]
    await site.restart()
    assert (await (await site.reconnect(bob)).ask("watch", match=match))["position"] == "3 b"


async def test_a_verdict_that_cannot_be_stored_is_tried_again(start):
    site = await start(grace_seconds=0.01)
    alice, bob, _ = await site.pair(rated=True)
    disk = HeldDisk(site.server.state.store.log)
    await bob.close()
    await disk.reached.wait()
    disk.verdict.set_exception(StorageError("No room."))
    assert (await alice.expect("ended"))["seq"] == 3


async def test_secrets_and_the_database_are_for_their_owner_alone(site):
    data = site.settings.data
    assert [path.stat().st_mode & 0o077 for path in (data.house_secret, data.database)] == [0, 0]


async def test_a_second_server_on_the_folder_is_refused(site):
    with pytest.raises(PlayoutError) as error:
        async with serving(site.settings.data.path):
            pass
    assert error.value.code == "folder_in_use"
    assert site.settings.data.address.read_text() == site.url


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        ("PRAGMA user_version = 99", "newer_database"),
        ("PRAGMA application_id = 7", "bad_database"),
        (None, "bad_database"),
    ],
)
async def test_a_database_that_is_not_ours_to_open_is_refused_untouched(tmp_path, damage, code):
    async with serving(tmp_path) as site:
        await site.pair()
    if damage:
        with closing(sqlite3.connect(site.settings.data.database)) as database:
            database.execute(damage)
    else:
        site.settings.data.database.write_text("Not a database at all. " * 100)
    before = contents(tmp_path)
    with pytest.raises(PlayoutError) as error:
        async with serving(tmp_path):
            pass
    assert (error.value.code, contents(tmp_path)) == (code, before)


async def test_a_migration_is_applied_whole_or_not_at_all(tmp_path, monkeypatch):
    async with serving(tmp_path) as site:
        alice, _, match = await site.pair()
    shipped, path = schema.MIGRATIONS, site.settings.data.database
    monkeypatch.setattr(schema, "MIGRATIONS", [*shipped, "CREATE TABLE extra (a); nonsense"])
    with pytest.raises(PlayoutError):
        schema.open_database(path)
    assert schema.version_of(path) == len(shipped)
    monkeypatch.setattr(schema, "MIGRATIONS", [*shipped, "CREATE TABLE extra (a)"])
    async with serving(tmp_path) as site:
        assert (await site.reconnect(alice)).welcome["matches"] == [match]
    assert schema.version_of(path) == len(shipped) + 1


async def test_a_backup_taken_during_play_can_be_served(site, tmp_path, monkeypatch):
    monkeypatch.setattr("playout_server.store.sqlite.backup.PAGES_AT_ONCE", 1)
    alice, _, match = await site.pair()
    seq, loop = (await alice.ask("draw", match=match))["seq"], asyncio.get_running_loop()

    def write_meanwhile(*_):
        asyncio.run_coroutine_threadsafe(alice.ask("draw", match=match), loop).result()

    await asyncio.to_thread(back_up, site.settings.data, tmp_path / "copy", False, write_meanwhile)
    assert list(contents(tmp_path / "copy")) == ["playout.sqlite3"]
    assert (await alice.ask("watch", match=match))["seq"] > seq
    async with serving(tmp_path / "copy") as copy:
        assert (await (await copy.reconnect(alice)).ask("watch", match=match))["seq"] == seq


async def test_the_backup_command_overwrites_nothing_by_accident(site, tmp_path, capsys):
    def backup(*arguments):
        return run(["backup", *map(str, arguments)]), "".join(capsys.readouterr())

    file = tmp_path / "new" / "friday?.db"
    assert backup(file) == (0, f"Backed up to {file}\n")
    assert schema.version_of(file) == len(schema.MIGRATIONS)
    assert backup(file, "--force")[0] == 0
    async with serving(tmp_path / "other"):
        for arguments, cause in [
            ([file], "--force"),
            ([site.settings.data.path, "--force"], "cannot replace"),
            ([tmp_path / "other", "--force"], "already running"),
            ([file / "below.db"], "Cannot back up"),
            ([tmp_path / "x", "--data", tmp_path / "nowhere"], "nothing to back up"),
        ]:
            status, output = backup(*arguments)
            assert (status, output.count("\n")) == (1, 1)
            assert cause in output
    assert not DataFolder(tmp_path / "x").path.exists()


def test_sigkill_under_load_loses_and_doubles_nothing():
    script = Path(__file__).parents[2] / "benchmarks" / "server_kills.py"
    command = [sys.executable, script, "--kills", "3", "--pairs", "4"]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert report["moves_acknowledged"] > 0
    assert (report["kills"], report["lost"], report["doubled"], report["unfinished"]) == (
        3,
        0,
        0,
        0,
    )


async def test_a_real_server_whose_writes_fail_refuses_moves_and_recovers():
    with hosting("serve") as process:
        alice = await RawClient.open(process.url)
        await alice.hello("alice")
        match = (await alice.ask("create", **ALONE))["match"]
        server, anything = psutil.Process(process.pid), psutil.RLIM_INFINITY
        server.rlimit(psutil.RLIMIT_FSIZE, (1, anything))
        assert await alice.refusal("move", match=match, ply=0, move="1") == "storage_failed"
        assert (await alice.ask("watch", match=match))["moves"] == []
        server.rlimit(psutil.RLIMIT_FSIZE, (anything, anything))
        assert (await alice.ask("move", match=match, ply=0, move="2"))["seq"] == 2
        await alice.close()
