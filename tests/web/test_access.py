"""Play on a phone, by touch alone and by keyboard alone, and what axe-core finds."""

import pytest
from playwright.sync_api import expect

from support.browser import PHONE


def tab_to(me, target):
    expect(target).to_be_visible()
    for _ in range(150):
        if target.evaluate("element => element === document.activeElement"):
            return
        me.page.keyboard.press("Tab")
    pytest.fail("The keyboard does not reach it.")


@pytest.mark.parametrize("title", ["Add to ten", "Chess", "Escape"])
def test_a_phone_shows_all_that_play_needs_at_once(visit, with_friend, title):
    phone = visit(viewport=PHONE, has_touch=True, is_mobile=True)
    me, friend = with_friend(title, phone, choices=["5+3"])
    expect(me.status).to_have_text("Your move")
    if title == "Chess":
        for square in ("e2", "e4"):
            me.page.touchscreen.tap(*me.square(square))
    else:
        me.button("Add 1" if title == "Add to ten" else "Wait").tap()
    friend.receive("moved")
    friend.send("draw", match=me.match)
    expect(me.page.locator(".offer")).to_be_visible()
    assert me.page.evaluate("scrollY") == 0
    clocks = me.page.get_by_role("timer").all()
    assert len(clocks) == 2
    for part in (*clocks, *map(me.page.locator, (".board", ".latest-move", ".offer"))):
        expect(part).to_be_in_viewport(ratio=1)
    me.look(f"play-{title}")
    me.button("Accept").tap()
    expect(me.status).to_have_text("Draw by agreement")


@pytest.mark.parametrize(
    ("title", "keys", "spoken"),
    [
        ("Add to ten", "1", "A: +1"),
        ("Chess", "Nf3\n", "White: knight f3"),
        ("Escape", " ", "Runner: "),
    ],
)
def test_the_keyboard_alone_plays_and_moves_are_spoken(visit, title, keys, spoken):
    me = visit()
    card = me.page.get_by_role("article", name=title)
    tab_to(me, card.get_by_role("button", name="Play", exact=True))
    me.page.keyboard.press("Enter")
    tab_to(me, me.button("Start"))
    me.page.keyboard.press("Enter")
    expect(me.status).to_have_text("Your move")
    if title == "Chess":
        tab_to(me, me.labelled("Type a move"))
    me.page.keyboard.type(keys)
    expect(me.page.get_by_role("log")).to_contain_text(spoken)
    tab_to(me, me.button("Resign"))
    me.page.keyboard.press("Enter")
    expect(me.button("Really resign?")).to_be_focused()
    me.page.keyboard.press("Enter")
    expect(me.button("Rematch")).to_be_visible()


@pytest.mark.parametrize(
    ("address", "landmark"),
    [
        ("", "History"),
        ("history", "History"),
        ("ratings", "Ratings"),
        ("lab", "Node"),
    ],
)
def test_axe_finds_no_fault(visit, address, landmark):
    me = visit(f"#/{address}")
    expect(me.region(landmark)).to_be_visible()
    me.look(address or "lobby")
