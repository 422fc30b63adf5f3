"""`playout admin`, and moving between databases."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from support.browser import Puppet
from support.commands import hosting, playout, playout_json, refusal, running, wait_for

RELEASE = Path(__file__).parents[1] / "stored/0.1"


def admin(*arguments, **options):
    return playout_json("admin", *arguments, **options)


def test_an_operator_runs_a_class_from_a_terminal(tmp_path):
    (names := tmp_path / "7b.csv").write_text(
        "Name;Vorname\nMüller;Zoë\n=1+1;\n", encoding="cp1252"
    )
    with hosting("serve", "--key", "sesame") as server:
        codes = admin("enrol", names, "--csv", tmp_path / "codes.csv")["codes"]
        with (tmp_path / "codes.csv").open(encoding="utf-8-sig") as file:
            assert [row["Name"] for row in csv.DictReader(file)] == ["Zoë Müller", "'=1+1"]
        with Puppet(server.url, "Guest", kind="human", code=codes[0]["code"]) as pupil:
            assert pupil.name == "Zoë Müller"
        assert admin("rules", "--offer", "ten,chess", "--hints", "off")["games"] == ["ten", "chess"]
        admin("rename", "=1+1", "[red]Bo")
        assert "[red]Bo" in playout("admin", "players").stdout
        assert playout("admin", "delete", "[red]Bo", input="n\n").returncode
        admin("delete", "[red]Bo", "--yes")
        assert [act["action"] for act in admin("log")["acts"]] == [
            "delete",
            "rename",
            "configure",
            "enrol",
        ]
        assert "no player 'nobody'" in refusal("admin", "ban", "nobody")
        assert "'uses'" in refusal("admin", "invite", "--uses", 0)

        elsewhere = [
            "--url",
            server.url.replace("127.0.0.1", "localhost"),
            "--data",
            tmp_path / "other",
        ]
        away = {"env": {"XDG_STATE_HOME": str(tmp_path)}}
        assert "role of operator" in refusal(
            "admin", "status", *elsewhere, "--key", "sesame", **away
        )
        code = admin("invite", "--role", "organiser")["code"]
        assert admin("players", *elsewhere, "--as", "teacher", "--code", code, **away) == {
            "players": []
        }
        assert (
            admin("status", *elsewhere, "--secret-file", tmp_path / "data/house/secret", **away)[
                "servers"
            ]
            == 1
        )


def test_bots_join_a_tournament_by_its_link_and_old_trees_are_pruned(tmp_path):
    with hosting("serve"):
        link = admin("organise", "ten", "--format", "swiss", "--move-time", 30)["link"]
        with (
            running("bot", "classic:sims=50", "--url", link),
            running("bot", "random", "--url", link),
        ):
            wait_for(lambda: len(admin("standings", link)["entrants"]) == 2)
            admin("start", link)
            wait_for(lambda: admin("standings", link)["status"] == "finished")
        shown = playout("admin", "standings", link, "--csv", tmp_path / "table.csv").stdout
        assert "finished, 2 of 2 games" in shown
        assert len((tmp_path / "table.csv").read_text().splitlines()) == 3
        asked = playout("admin", "prune", "trees", "--older-than", 0, input="n\n")
        assert "would drop the search trees of 2 matches" in asked.stderr
        assert '"tree"' in playout("export", "--format", "jsonl").stdout
        assert admin("prune", "trees", "--older-than", 0, "--yes")["matches"] == 2
        assert '"tree"' not in playout("export", "--format", "jsonl").stdout


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return sorted(line for line in database.iterdump() if '"server"' not in line)


def test_a_folder_of_the_first_release_goes_to_postgresql_and_comes_back(tmp_path, postgres):
    def history(*flags):
        with hosting("serve", *flags) as server:
            return playout("export", "--format", "jsonl", "--url", server.url).stdout

    data, url = shutil.copytree(RELEASE, tmp_path / "data"), postgres.new_database()
    assert "nothing to back up" in refusal("backup", tmp_path / "none", "--database", url)
    assert "Copied and verified" in playout("migrate", "--database", url).stdout
    assert "not empty" in refusal("migrate", "--database", url)
    assert playout("backup", tmp_path / "back", "--database", url).returncode == 0
    assert dump(tmp_path / "back/playout.sqlite3") == dump(data / "playout.sqlite3")
    before = history()
    assert len(list(map(json.loads, before.splitlines()))) > 3

    with hosting("serve", "--database", url):
        assert playout("export", "--format", "jsonl").stdout == before
        assert playout("match", "ten", "random", "random:seed=1").returncode == 0
        assert playout("backup", tmp_path / "later.db", "--database", url).returncode == 0
        assert "stop it first" in refusal(
            "restore", tmp_path / "back", "--database", url, "--force"
        )
    assert playout("restore", tmp_path / "back", "--database", url, "--force").returncode == 0
    assert history("--database", url) == before
    assert (
        playout(
            "restore", tmp_path / "later.db", "--database", fresh := postgres.new_database()
        ).returncode
        == 0
    )
    assert len(history("--database", fresh).splitlines()) == len(before.splitlines()) + 2


def test_a_bad_database_is_named_without_its_password(postgres):
    url = postgres.url("missing").replace("@", ":hunter2@")
    assert "does not exist" in (line := refusal("serve", "--database", url))
    assert "hunter2" not in line
    assert "postgresql://user@host" in refusal("serve", "--database", "mysql://host/name")
