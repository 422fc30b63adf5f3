"""The board that is derived from rules written once."""

import re

from playwright.sync_api import expect

from support.commands import hosting
from support.planning import EXAMPLES


def test_connect_four_by_click_and_key(with_friend):
    me, friend = with_friend("Connect Four")
    for ply in range(0, 6, 2):
        me.await_turn(ply)
        me.labelled("4").click() if ply else me.page.keyboard.press("4")
        expect(me.moves).to_have_count(ply + 1)
        friend.send("move", match=me.match, ply=ply + 1, move="1")
    me.await_turn(6)
    me.labelled("4").press("Enter")
    expect(me.status).to_have_text("Red wins (four in a row)")
    expect(me.region("Board").locator(".disc.red")).to_have_count(4)


def test_reversi_offers_its_legal_cells_and_a_pass(visit):
    me = visit().start("Reversi", Opponent="mcts:level=1")
    me.await_turn(0)
    expect(me.region("Board").locator(".target")).to_have_count(4)
    me.click("d3")
    me.await_turn(2)
    expect(me.region("Board")).to_contain_text("Black 3, white 3")
    me.region("Search").get_by_role("row").nth(1).hover()
    expect(me.region("Board").locator(".candidate")).to_have_count(1)

    stuck = "board=" + "/".join(["ox......", *["........"] * 7])
    me = visit().start("Reversi", position=stuck, Opponent="random")
    me.click("pass")
    expect(me.status).to_have_text("White wins (3 discs to 0)")


def test_hex_on_a_phone_and_in_the_lab(visit):
    me = visit(viewport={"width": 375, "height": 700}).start("Hex", Opponent="random")
    me.await_turn(0)
    me.click("k11")
    me.await_turn(2)
    box = me.region("Board").locator("svg.grid-drawing").bounding_box()
    assert box["x"] >= 0 and box["x"] + box["width"] <= 375
    lab = visit("#/lab?game=hex")
    expect(lab.page.locator(".grid-drawing").first).to_be_visible()


def test_a_piece_moves_by_two_clicks(visit, tmp_path):
    game = f"{EXAMPLES}/breakthrough.py:Breakthrough"
    with hosting("serve", "--data", tmp_path, "--game", game) as server:
        host = visit(url=server.url).start("Breakthrough", "Invite")
        guest = visit(host.labelled("Invitation link").input_value(), url=server.url)
        guest.click("Play as White")
        host.await_turn(0)
        expect(host.button("b3")).to_have_count(0)
        host.click("a2", "b3")
        expect(guest.moves).to_have_text([re.compile("a2-b3")])
        host.allow_failed_sockets()
        guest.allow_failed_sockets()
