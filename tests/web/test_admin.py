"""The operator's page, a class, and a tournament that the server runs."""

import csv
import re

import pytest
from playwright.sync_api import expect

from support.browser import PHONE
from support.commands import hosting, playout_json


@pytest.fixture
def school(visit, tmp_path):
    """A server with a key, and its operator in a browser."""
    with hosting("up", "--key", "sesame", "--data", tmp_path / "school") as server:
        operator = visit(
            playout_json("admin", "link", "--data", tmp_path / "school")["link"], url=server.url
        )
        operator.click("Sign in")
        operator.go("Admin")
        visitors = [operator]

        def visitor(address="#/", **options):
            visitors.append(visit(address, url=server.url, **options))
            return visitors[-1]

        yield operator, visitor
        for each in visitors:
            each.context.close()


def confirm(visitor, label):
    visitor.click(label, f"Really {label.lower()}?")


def test_a_teacher_hands_out_codes_and_keeps_order(school):
    teacher, visit = school
    expect(teacher.region("Load and disk")).to_contain_text("MB")
    listed = {
        "name": "7b.csv",
        "mimeType": "text/csv",
        "buffer": "Name\nZoë <b>\nLi Wu\n".encode("cp1252"),
    }
    teacher.labelled("Or a CSV file").set_input_files(listed)
    slip = teacher.labelled("Codes").get_by_role("listitem").first
    expect(slip).to_contain_text("Zoë <b>")
    code = slip.locator("code").inner_text()
    teacher.look("codes")
    teacher.page.emulate_media(media="print")
    expect(teacher.button("Print")).to_be_hidden()
    teacher.page.emulate_media(media="screen")
    teacher.click("Done")

    pupil = visit(viewport=PHONE)
    pupil.page.get_by_role("link", name="sign in with a code").click()
    pupil.labelled("Your code").fill("wrong")
    pupil.click("Sign in")
    expect(pupil.page.get_by_role("main")).to_contain_text("wrong, used or out of date")
    pupil.labelled("Your code").fill(code.upper())
    pupil.click("Sign in")
    expect(pupil.page.get_by_role("banner")).to_contain_text("Zoë <b>")

    teacher.region("Rules").get_by_role("checkbox", name="Chess").click()
    expect(pupil.page.get_by_role("article", name="Chess")).to_have_count(0)
    pupil.start("Add to ten")
    expect(pupil.button("Hint")).to_be_visible()
    teacher.region("Rules").get_by_role("checkbox", name="Hints").click()
    expect(pupil.button("Hint")).to_have_count(0)

    teacher.region("Players").get_by_role("button", name="Zoë <b>").click()
    teacher.labelled("Name").fill("Zoë")
    teacher.look("manage")
    teacher.click("Save")
    expect(pupil.button("Zoë: sign out")).to_be_visible()
    teacher.labelled("The match's link or id").fill(pupil.page.url)
    confirm(teacher, "Abort")
    expect(pupil.status).to_contain_text(re.compile("abort|called off", re.IGNORECASE))
    expect(teacher.region("Log")).to_contain_text("rename Zoë")
    teacher.look("admin")

    pupil.click("Zoë: sign out", "Sign out")
    expect(pupil.labelled("Your code")).to_be_visible()
    pupil.page.reload()
    expect(pupil.page.get_by_role("banner")).not_to_contain_text("Zoë")


def test_a_tournament_is_made_joined_played_and_shown(school):
    organiser, visit = school
    organiser.click("Make an invitation")
    guest = visit(organiser.labelled("Invitation link").input_value())
    guest.click("Sign in")
    guest.rename("=Ada")
    guest.open("#/admin")
    expect(guest.page.get_by_role("main")).to_contain_text("for the staff")

    organiser.go("Tournaments")
    organiser.click("New tournament")
    organiser.labelled("Title").fill("Friday cup")
    organiser.labelled("Game").select_option("ten")
    organiser.labelled("Games at each table").fill("1")
    organiser.look("new-tournament")
    organiser.click("Open it to entrants")
    link = organiser.labelled("Link to the tournament").input_value()
    guest.open(link).click("Enter as =Ada")
    expect(guest.region("Take part")).to_contain_text("You are in")
    for spec in ("random", "mcts:level=1"):
        organiser.labelled("A player or a house bot").fill(spec)
        organiser.click("Add")
        expect(organiser.labelled("Entrants")).to_contain_text(spec)
    organiser.look("open-tournament")
    organiser.click("Start")
    organiser.page.get_by_role("link", name="Projector").click()

    for game in range(2):
        guest.notices.filter(has_text="A seat waits").get_by_role("link").click()
        guest.page.get_by_role("button", name=re.compile("^(Play as|Accept)")).click()
        expect(guest.status).to_have_text("Your move")
        if game:
            expect(organiser.region("Live now").get_by_role("link")).to_have_count(1)
            organiser.look("projector")
        confirm(guest, "Resign")
    guest.open(link)
    expect(guest.region("Tournament")).to_contain_text("Finished")
    expect(guest.region("Cross table").get_by_role("row").last).to_have_text(
        re.compile(r"3\s+=Ada00")
    )
    guest.look("tournament")
    with guest.page.expect_download() as saving:
        guest.click("CSV")
    with saving.value.path().open(encoding="utf-8-sig") as file:
        assert [row["name"] for row in csv.DictReader(file)][-1] == "'=Ada"
