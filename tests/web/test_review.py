"""Reviews, learning from mistakes, and the analysis board."""

import re

import pytest
from playwright.sync_api import expect

from support.commands import playout_json

SCHOLARS_MATE = '[White "Anna"]\n[Black "Ben"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n'


def type_moves(me, *moves):
    for move in moves:
        me.labelled("Type a move").fill(move)
        me.page.keyboard.press("Enter")
        expect(me.labelled("Moves").locator("[aria-current=true]")).to_contain_text(move)
        me.page.evaluate("new Promise(requestAnimationFrame)")


def test_a_dropped_pgn_is_reviewed_and_its_mistake_is_practised(visit, site):
    me = visit()
    expect(me.region("History")).to_be_visible()
    me.drop("notes.txt", "Dear diary")
    expect(me.notices).to_contain_text("'notes.txt' holds no game")
    me.drop("game.pgn", SCHOLARS_MATE)
    me.click("Review the game", "1: go to Black's next blunder")
    review = me.region("Review")
    expect(review).to_contain_text("Nf6 is a blunder")
    expect(review.get_by_role("link")).to_be_visible()
    expect(me.moves.nth(5)).to_have_text("Nf6??")
    expect(me.page.locator(".cg-shapes line")).to_have_count(1)
    expect(me.page).to_have_url(re.compile(r"\?ply=6$"))

    me.page.reload()
    expect(review).to_contain_text("Nf6 is a blunder")
    me.look("review")
    me.click("Learn from Black's mistakes")
    feedback = me.labelled("Feedback")
    expect(me.page.locator(".orientation-black")).to_be_visible()
    me.click_squares("a7", "a6")
    expect(feedback).to_contain_text("No: a6 gives away")
    me.click_squares("g7", "g6")
    expect(feedback).to_contain_text("Yes: g6")
    me.look("practice")
    me.click("Finish")

    [stored] = playout_json("analyse", "--match", me.page.url)["games"]
    assert [point["notation"] for point in stored["turning_points"]] == ["Nf6"]
    review.get_by_role("link").click()
    expect(me.labelled("Moves").locator(".variation [aria-current=true]")).to_be_visible()


def test_a_player_learns_from_add_to_ten(visit):
    me = visit().start("Add to ten", position="6 a", Opponent="classic")
    me.click("Add 2", "Review the game", "Learn from your mistakes", "Add 2")
    expect(me.labelled("Feedback")).to_contain_text("No: +2 gives away 100%")
    me.click("Show the answer")
    expect(me.labelled("Feedback")).to_contain_text("Better was +1")


def test_variations_live_in_the_address_and_play_goes_on_from_them(visit):
    me = visit("#/analysis", permissions=["clipboard-read", "clipboard-write"])
    type_moves(me, "e4", "e5", "Nf3")
    me.click("Previous move", "Previous move")
    expect(me.page).to_have_url(re.compile("ply=1"))
    type_moves(me, "c5", "c3")
    expect(me.page).to_have_url(re.compile("or=1:c7c5,c2c3"))
    me.page.reload()
    tree = me.labelled("Moves")
    expect(tree.locator(".variation")).to_have_text("1… c52. c3")
    expect(me.region("Search")).to_contain_text("Best line")
    me.look("analysis")
    me.click("Make main line")
    expect(tree.locator(".variation")).to_have_text("1… e52. Nf3")
    me.click("Delete from here")
    expect(me.status).to_have_text("White to move")
    me.click("Copy the position")
    fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
    assert me.page.evaluate("navigator.clipboard.readText()") == fen
    me.click("Play from here", "Start")
    expect(me.labelled(f"Chess board: {fen}")).to_be_visible()
    expect(me.status).to_have_text("Your move")


def test_a_pasted_position_is_checked(visit):
    me = visit("#/analysis?game=ten")
    me.click("Paste a position")
    field = me.page.get_by_role("dialog").get_by_role("textbox")
    field.fill("99 z")
    me.click("Search it")
    expect(me.page.get_by_role("dialog").get_by_role("alert").first).to_be_visible()
    field.fill("8 b")
    me.click("Search it")
    expect(me.status).to_have_text("B to move")
    me.click("Add 2")
    expect(me.status).to_contain_text("B wins")


@pytest.mark.parametrize("game", ["escape", "connect4", "dice"])
def test_any_game_has_an_analysis_board(visit, game):
    me = visit(f"#/analysis?game={game}")
    me.region("Board").get_by_role("button", disabled=False).first.click()
    expect(me.labelled("Moves").get_by_role("button")).to_have_count(1)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("analysis?game=go", 'no game "go"'),
        ("analysis?position=8/8 w", "8/8"),
        ("analysis?moves=e4,e4", "'e4' is illegal"),
        ("analysis?or=x", '"or" should be'),
        ("player/nobody", "no player 'nobody'"),
        ("match/nope?ply=3", "no match 'nope'"),
    ],
)
def test_a_bad_address_names_its_cause(visit, address, cause):
    expect(visit(f"#/{address}").page.get_by_role("main")).to_contain_text(cause)


def test_a_rated_match_is_not_analysed_for_its_player(visit):
    me = visit().start("Chess", toggles=["Rated"])
    expect(me.status).to_have_text("Your move")
    expect(me.page.get_by_role("link", name="Analyse")).to_have_count(0)
    me.go("Analysis")
    expect(me.region("Search")).to_contain_text("from your rated match")
