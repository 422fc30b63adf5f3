import re

import pytest

from playout.protocol.replies import Snapshot
from playout.protocol.requests import Join
from playout_bots import analyse
from playout_clients.terminal.apps.play import PlayApp
from playout_clients.terminal.boards.grid_view import Cell, GridView
from playout_clients.terminal.scene import Search
from support.once import example
from support.server import serving
from support.terminal import screen, seated, see, until


async def click(pilot, row, column):
    """Once the screen has settled, since the board is painted to fit."""
    app = pilot.app
    await until(lambda: app.board.scene.legal and re.search("[·•] +[·•]", screen(app)))
    await pilot.pause(0.1)
    box, picture = app.board._box(Cell(row, column)), app.board.picture
    await pilot.click(offset=tuple(picture.region.offset + picture.origin + box.offset))


async def reach(player, *moves):
    await until(lambda: player.match.moves == list(moves), lambda: player.match.moves)


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_connect_four_by_click_key_and_cursor(url, bob, size):
    async with (
        seated(url, "connect4", {"red": "me", "yellow": "open"}) as player,
        (app := PlayApp(player)).run_test(size=size) as pilot,
    ):
        match = (await bob.request(Join(match=player.match.match), Snapshot)).match
        await see(app, "Your move")
        await click(pilot, 0, 1)
        await reach(player, "2")
        await bob.play(match, "7")
        await until(lambda: app.board.scene.legal)
        await pilot.press("5")
        await reach(player, "2", "7", "5")
        await bob.play(match, "7")
        await until(lambda: app.board.scene.legal)
        await pilot.press("left", "enter")
        await reach(player, "2", "7", "5", "7", "1")


async def test_hex_fits_a_small_screen_and_takes_typed_moves(url):
    async with (
        seated(url, "hex", {"red": "me", "blue": "me"}) as player,
        (app := PlayApp(player)).run_test(size=(80, 24)) as pilot,
    ):
        await see(app, "a b c d e f g h i j k", "11")
        await pilot.press(*"c4", "enter")
        await see(app, "●")
        await click(pilot, 10, 10)
        await reach(player, "c4", "k11")
        await see(app, "○")


async def test_a_piece_moves_by_two_clicks(tmp_path):
    async with (
        serving(tmp_path / "data", games=[example("breakthrough")]) as site,
        seated(site.url, "breakthrough", {"black": "me", "white": "me"}) as player,
        (app := PlayApp(player)).run_test() as pilot,
    ):
        await see(app, "●")
        await click(pilot, 1, 0)
        await click(pilot, 2, 1)
        await reach(player, "a2-b3")


async def test_a_planners_search_is_in_its_own_units(tmp_path):
    stock = example("stock")
    stats = analyse(stock.setup("week=7"), "mcts:sims=500")
    async with (
        serving(tmp_path / "data", games=[stock]) as site,
        seated(site.url, "stock", {"shop": "me"}, position="week=7") as player,
        (app := PlayApp(player)).run_test(size=(120, 40)) as pilot,
    ):
        await see(app, "week 8 of 8", "Your move")
        app.search_panel.display = True
        app.search_panel.show(Search("mcts", "shop", stats, None), "")
        shown = app.search_panel.render().plain
        await pilot.press("enter")
        await see(app, "with a reward of 0.")
    assert "0 for shop (exact)" in shown and "visits rewa" in shown


@pytest.mark.parametrize("grid", [None, 3, [[0, 1]], {"rows": ["x", "xo"]}])
def test_another_games_grid_is_left_to_the_text_board(grid):
    assert GridView.of({"grid": grid}) is None
