"""Players' pages, exports of the history, and second devices."""

import json
from pathlib import Path

from playwright.sync_api import expect

from support.browser import PHONE


def rated_win(winner, loser):
    match = winner.create("ten", {"a": "me", "b": f"@{loser.name}"}, rated=True)
    loser.send("join", match=match)
    loser.sync()
    for ply in range(5):
        (winner, loser)[ply % 2].send("move", match=match, ply=ply, move="2")
        (winner, loser)[ply % 2].sync()
    return match


def test_a_name_leads_to_its_page_whose_games_are_filtered_and_exported(visit, outside_bot):
    ada, bea = outside_bot("Ada <b>"), outside_bot("Bea")
    matches = [rated_win(*pair) for pair in ((ada, bea), (bea, ada), (ada, bea))]
    me = visit(f"#/match/{matches[0]}")
    me.page.get_by_role("link", name=ada.name).click()
    expect(me.region("Rating in Add to ten")).to_contain_text("3 rated games")
    expect(me.region("Opponents").get_by_role("row").last).to_have_text(f"{bea.name}20167%")
    me.look("player")
    me.labelled("Result").select_option("won")
    entries = me.region("History").get_by_role("link")
    expect(entries).to_have_count(2)
    with me.page.expect_download() as saving:
        me.click("Export these")
    lines = Path(saving.value.path()).read_text().splitlines()
    assert [json.loads(line)["match"] for line in lines] == matches[::2]
    me.labelled("To").fill("2001-01-01")
    expect(entries).to_have_count(0)
    me.page.reload()
    expect(me.labelled("To")).to_have_value("2001-01-01")
    me.go("Ratings")
    me.choose("Add to ten")
    me.page.get_by_role("link", name=bea.name, exact=True).click()
    expect(me.page.get_by_role("heading", level=1)).to_have_text(bea.name)


def test_a_link_carries_a_player_to_a_phone_until_it_is_signed_out(visit):
    me = visit()
    me.rename("Traveller")
    me.start("Add to ten")
    me.page.get_by_role("button", name="change your name").click()
    me.page.get_by_role("link", name="Your devices").click()
    me.click("Make a link")
    expect(me.labelled("The link as a QR code")).to_be_visible()
    me.look("devices")
    link = me.labelled("Link for another device").input_value()

    phone = visit(link, viewport=PHONE)
    phone.click("Sign in")
    expect(phone.page.get_by_role("banner")).to_contain_text("Traveller")
    expect(phone.region("Your matches").get_by_role("link")).to_have_count(1)

    late = visit(link)
    late.click("Sign in")
    expect(late.page.get_by_role("main")).to_contain_text("wrong, used or out of date")
    expect(late.page.get_by_role("banner")).to_contain_text("Guest")

    me.click("Sign out the other devices")
    expect(phone.notices.last).to_contain_text("signed out")
    expect(phone.page.get_by_role("banner")).to_contain_text("Guest")
    expect(me.page.get_by_role("banner")).to_contain_text("Traveller")
