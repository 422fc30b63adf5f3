"""What every match has: the search, its history, offers, and a connection that mends itself."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from support.browser import Puppet
from support.commands import hosting

STATS = {
    "simulations": 900,
    "nodes": 700,
    "depth": 6,
    "elapsed_ms": 300,
    "value": 0.7,
    "pv": ["g1f3", "d7d5", "d2d4"],
    "candidates": [
        {"move": "g1f3", "visits": 600, "value": 0.7, "prior": 0.25, "exploration": 0.125},
        {"move": "e2e4", "visits": 300, "value": 0.35},
    ],
    "tree": [
        {"parent": -1, "move": "g1f3", "visits": 600, "value": 0.7},
        {"parent": 0, "move": "d7d5", "visits": 400, "value": 0.3},
    ],
}
MARKUP = "<img src=x onerror=alert(1)>"


def against(visit, bot, **plan):
    me = visit().start("Chess", choices=["Black"], Opponent=f"@{bot.name}", **plan)
    return me, bot.accept()


def arrows(visitor):
    return visitor.page.locator(".cg-shapes line")


def test_a_search_is_shown_live_stored_with_its_move_and_can_be_hidden(visit, outside_bot):
    bot = outside_bot("thinker")
    me, match = against(visit, bot)
    expect(me.status).to_have_text("White to move")
    bot.send("thinking", match=match, ply=0, stats=STATS)

    search = me.region("Search")
    expect(search).to_contain_text("White is thinking")
    best = me.labelled("Candidates").locator("tbody tr").first.locator("th, td")
    expect(best).to_have_text(["Nf3", "600", "70.0%", "25%", "0.125"])
    expect(search.locator("dd")).to_have_text(["900", "3,000", "700", "6"])
    expect(search.locator(".best-line")).to_have_text("Nf3 d5 d4")
    expect(search.locator(".tree-top text")).to_have_text(["Nf3", "d5"])
    expect(arrows(me)).to_have_count(2)
    me.button("e4").hover()
    expect(arrows(me)).to_have_count(1)
    overtaken = [STATS["candidates"][0], {"move": "d2d4", "visits": 400, "value": 0.44}]
    bot.send("thinking", match=match, ply=0, stats={**STATS, "candidates": overtaken})
    expect(me.button("d4")).to_be_visible()
    expect(me.page.locator("cg-container svg text")).to_have_text(["44"])

    bot.send("move", match=match, ply=0, move="g1f3", stats=STATS)
    me.type_move("d5")
    bot.send("move", match=match, ply=2, move="d2d4", stats={**STATS, "simulations": 55})
    expect(me.figure("Simulations")).to_have_text("55")
    me.page.reload()
    me.await_turn(3)
    me.page.keyboard.press("ArrowLeft")
    me.page.keyboard.press("ArrowLeft")
    expect(search).to_contain_text("White chose Nf3")
    expect(me.figure("Simulations")).to_have_text("900")
    expect(me.region("Estimates").locator("canvas")).to_be_visible()

    me.labelled("Show").uncheck()
    expect(arrows(me)).to_have_count(0)
    expect(me.page.get_by_role("main")).not_to_contain_text("%")
    me.page.get_by_role("link", name="Open in lab").click()
    expect(me.figure("Turn")).to_have_text("Black")
    expect(me.page.get_by_role("img", name="/5N2/PPPPPPPP/")).to_be_visible()


def test_a_slow_tab_draws_only_the_latest_frame(visit, outside_bot):
    bot = outside_bot("hasty")
    me, match = against(visit, bot)
    expect(me.status).to_have_text("White to move")
    bot.send("thinking", match=match, ply=0, stats=STATS)
    expect(me.figure("Simulations")).to_have_text("900")
    me.figure("Simulations").evaluate(
        """(figure) => {
            window.drawn = [];
            new MutationObserver(() => drawn.push(figure.textContent))
                .observe(figure, { subtree: true, characterData: true, childList: true });

            // The screen gets no frame until the last search has arrived.
            const [frame, parse, held] = [requestAnimationFrame, JSON.parse, []];
            window.requestAnimationFrame = (draw) => held.push(draw);
            JSON.parse = (text) => {
                const message = parse(text);
                if (message.stats?.simulations === 20) {
                    window.requestAnimationFrame = frame;
                    held.forEach((draw) => frame(draw));
                }
                return message;
            };
        }"""
    )
    for count in range(1, 21):
        bot.send("thinking", match=match, ply=0, stats={**STATS, "simulations": count})
    expect(me.figure("Simulations")).to_have_text("20")
    assert me.page.evaluate("drawn") == ["20"]


def test_a_take_back_cancels_a_premove(visit, outside_bot):
    bot = outside_bot("patient")
    me = visit().start("Chess", Opponent=f"@{bot.name}")
    bot.accept()
    me.type_move("e4")
    me.click_squares("d2", "d4")
    expect(me.page.locator("square.current-premove")).to_have_count(2)
    me.click("Take back")
    expect(me.page.locator("square.current-premove:visible")).to_have_count(0)
    expect(me.moves).not_to_have_text(["e4"])
    me.type_move("c4")
    expect(me.moves).to_have_text(["c4"])


def test_a_rated_match_shows_its_search_once_it_is_over(visit, outside_bot):
    bot = outside_bot("discreet")
    me, match = against(visit, bot, toggles=["Rated"])
    bot.send("move", match=match, ply=0, move="g1f3", stats=STATS)
    me.await_turn(1)
    expect(me.region("Search")).to_contain_text("once it is over")
    bot.send("resign", match=match)
    expect(me.status).to_have_text("Black wins by resignation")
    expect(me.figure("Simulations")).to_have_text("900")


def test_markup_in_names_and_statistics_stays_text(visit, outside_bot):
    bot = outside_bot(f"{MARKUP} bot")
    me, match = against(visit, bot)
    me.rename(MARKUP)
    junk = [{"move": move, "visits": 1} for move in (MARKUP, f"e2e4{MARKUP}", "a1a1", "")]
    tree = [{"parent": parent, "move": MARKUP, "visits": 1, "value": 1} for parent in (-1, 1, 9)]
    stats = {"pv": [MARKUP], "candidates": junk, "tree": tree, "heat": [[99, 99, 0]]}
    bot.send("move", match=match, ply=0, move="e2e4", stats=stats)
    expect(me.labelled("Candidates")).to_contain_text(MARKUP)
    expect(me.region("Board")).to_contain_text(f"{MARKUP} bot")
    expect(me.page.locator("img")).to_have_count(0)
    me.open()
    expect(me.region("Your matches")).to_contain_text(f"{MARKUP} bot")
    expect(me.region("Connected bots")).to_contain_text(f"{MARKUP} bot")
    expect(me.page.locator("img")).to_have_count(0)


def test_draw_offers_and_an_absent_opponent(pair):
    first, second = pair("Add to ten", "B")
    first.click("Offer draw")
    second.click("Decline")
    expect(first.button("Offer draw")).to_be_visible()

    address = second.page.url
    second.page.goto("about:blank")
    expect(first.page.locator("[data-seat=b]")).to_contain_text(re.compile(r"forfeits in \d+ s"))
    second.open(address).click("Offer draw")
    expect(first.page.locator("[data-seat=b]")).not_to_contain_text("away")
    first.click("Accept")
    expect(second.status).to_have_text("Draw by agreement")


def test_a_reload_and_a_server_restart_return_to_the_same_seat(visit, tmp_path):
    command = ("up", "--data", tmp_path, "--threads", 1)
    with hosting(*command) as server:
        me = visit(url=server.url).start("Add to ten", choices=["30+0"], Opponent="classic")
        me.await_turn(0)
        me.click("Add 1")
        me.await_turn(2)
        me.page.reload()
        me.await_turn(2)

    expect(me.page.get_by_role("alert")).to_contain_text("Reconnecting")
    expect(me.status).to_have_text("Offline. Your seat is kept.")
    with hosting(*command, "--port", urlsplit(server.url).port):
        me.await_turn(2)
        expect(me.page.get_by_role("alert")).to_have_count(0)
        me.click("Add 1")
        me.await_turn(4)
        me.context.close()
    # Chromium itself logs each socket that fails to connect.
    me.errors = [error for error in me.errors if not error.startswith("WebSocket connection to")]


def test_a_clock_that_the_server_holds_stands_still(visit, tmp_path):
    with hosting("serve", "--data", tmp_path) as server, Puppet(server.url, "bot") as bot:
        bot.send("create", game="ten", seats={"a": "me", "b": "me"}, clock={"initial": 600})
        match = bot.receive("snapshot")["match"]
    with hosting("serve", "--data", tmp_path) as server:
        me = visit("about:blank", url=server.url)
        me.page.clock.install()
        expect(me.open(f"#/match/{match}").labelled("A's clock")).to_be_visible()
        me.page.clock.run_for(3000)
        assert me.labelled("A's clock").inner_text() == "10:00"
        with Puppet(server.url, "bot", token=bot.token):
            expect(me.labelled("A's clock")).to_have_text(re.compile(r"^9:\d\d$"))
        me.context.close()


def test_a_silent_server_is_noticed(visit):
    me = visit("about:blank")
    sockets = []

    def relay(socket):
        server = socket.connect_to_server()
        server.on_message(lambda frame: sockets[-1] is socket and socket.send(frame))
        sockets.append(socket)

    me.page.route_web_socket(re.compile("/ws$"), relay)
    me.page.clock.install()
    me.start("Add to ten", Opponent="random").await_turn(0)
    sockets.append(None)
    me.page.clock.run_for(25_000)
    me.page.clock.resume()
    expect(me.page.get_by_role("alert")).to_have_count(0)
    me.await_turn(0)
    me.click("Add 1")
    me.await_turn(2)
    assert sockets[-1] is not None
