"""The lobby, and what holds on every page."""

import re
import subprocess

from outside_servers import free_port
from playwright.sync_api import expect

from playout.folders import DataFolder, read_secret
from support.browser import PHONE, Puppet
from support.commands import hosting, wait_for
from support.programs import require

NGINX = """
daemon off; master_process off; pid {folder}/pid; events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
    uwsgi_temp_path {folder}; scgi_temp_path {folder};
    server {{
        listen 127.0.0.1:{port};
        location /games/ {{
            proxy_pass {site};
            proxy_http_version 1.1;
            proxy_set_header Host $http_host;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
        }}
    }}
}}
"""


def test_the_lobby_follows_a_match_from_open_seat_to_history(visit):
    host, guest = visit(), visit()
    host.rename("Lobby host")
    host.start("Chess", "Invite")
    host.start("Add to ten", "Invite", position="9 a", toggles=["Unlisted"])
    offered = guest.region("Open seats").get_by_role("link", name="Lobby host")
    expect(offered).to_have_text([re.compile("Add to ten")])
    offered.click()
    guest.click("Play as B")
    host.await_turn(0)

    onlooker = visit()
    live = onlooker.region("Live now").get_by_role("link", name="Lobby host")
    expect(live).to_be_visible()
    host.click("Add 2")
    expect(live).to_have_count(0)
    entry = onlooker.region("History").get_by_role("link", name="Lobby host")
    expect(entry).to_contain_text("(B) wins as the other went past 10")
    onlooker.labelled("Only mine").check()
    expect(entry).to_have_count(0)


def test_two_bots_are_two_clicks_away_and_play_at_a_pace_to_follow(visit):
    me = visit()
    card = me.page.get_by_role("article", name="Add to ten")
    card.get_by_role("button", name="Watch bots").click()
    expect(me.button("Start and watch")).to_be_focused()
    me.page.keyboard.press("Enter")
    expect(me.page).to_have_url(re.compile("#/match/"))
    me.page.reload()
    expect(me.status).to_have_text("A wins by reaching exactly 10")
    me.moves.nth(-4).click()
    me.status.evaluate(
        """(status) => {
            window.shown = [];
            new MutationObserver(() => shown.push(status.textContent))
                .observe(status, { subtree: true, characterData: true, childList: true });
        }"""
    )
    me.click("Replay")
    me.page.wait_for_function("() => shown.at(-1)?.startsWith('A wins')")
    assert me.page.evaluate("shown")[-2].startswith("Replay: move")


def test_playback_of_quick_moves_gives_way_to_a_live_search(visit, outside_bot):
    bot = outside_bot("uneven")
    me = visit()

    me.start("Escape", "Watch bots", position="R.#P#E", Runner=f"@{bot.name}")
    match = bot.accept()
    for ply in range(90):
        bot.send("move", match=match, ply=ply, move="wait")
    expect(me.status).to_have_text(re.compile(r"Replay: move \d+ of 90"))
    bot.send("thinking", match=match, ply=90, stats={"elapsed_ms": 1000})
    shown = me.page.wait_for_function(
        """() => {
            const status = document.querySelector("[aria-label=Status]").textContent;
            return /to move|move 88/.test(status) && status;
        }"""
    )
    assert shown.json_value() == "Runner to move"
    expect(me.region("Search")).to_contain_text("Runner is thinking")


def test_mistakes_are_explained(visit):
    me = visit("#/match/nothing")
    expect(me.page.get_by_role("main")).to_contain_text("This match cannot be shown")
    expect(me.open("#/nowhere").page.get_by_role("main")).to_contain_text("no such page")


def test_a_server_with_a_key_asks_for_it_once(visit, tmp_path):
    with hosting("serve", "--data", tmp_path, "--key", "sesame") as server:
        me = visit(url=server.url)
        for key, answer in [("barley", "That key was not accepted"), ("sesame", "Connected bots")]:
            me.labelled("Key").fill(key)
            me.click("Connect")
            expect(me.page.locator("body")).to_contain_text(answer)
        me.page.reload()
        expect(me.region("Connected bots")).to_contain_text("None")
        me.context.close()


def test_a_wait_for_house_bots_that_are_late_is_explained(visit, tmp_path):
    with hosting("serve", "--data", tmp_path, "--limit", "job_seconds=1") as server:
        me = visit("#/lab", url=server.url)
        expect(me.labelled("What happened")).to_contain_text("No house bot")
        secret = read_secret(DataFolder(tmp_path).house_secret)
        with Puppet(server.url, "house", secret=secret, ready=False) as house:
            me.click("Run")
            timed_out, repeated = house.receive("trace"), house.receive("trace")
            assert {**timed_out, "id": repeated["id"]} == repeated
            expect(me.labelled("What happened")).to_contain_text("they compile")
            me.start("Chess", "Watch bots")
            wait = "Waiting for MCTS to get ready. The house bots are starting."
            expect(me.region("Match").get_by_text(wait)).to_have_count(1)
            expect(me.page.locator("[data-seat=white]")).to_contain_text("MCTS")
            me.context.close()


def test_the_page_works_under_a_prefix(visit, site, tmp_path):
    port = free_port()
    config = tmp_path / "nginx.conf"
    config.write_text(NGINX.format(folder=tmp_path, port=port, site=site))
    with subprocess.Popen([require("nginx"), "-e", "stderr", "-c", config]) as proxy:
        try:
            wait_for((tmp_path / "pid").exists)
            me = visit(url=f"http://127.0.0.1:{port}/games/").start("Chess", "Invite")
            expect(me.labelled("Invitation link")).to_have_value(re.compile("/games/#/match/"))
            me.context.close()
        finally:
            proxy.terminate()


def test_every_page_fits_a_phone_and_names_its_controls(visit):
    me = visit(viewport=PHONE, color_scheme="dark")
    me.start("Escape", choices=["Pursuer"], Runner="mcts:level=7").await_turn(1)
    pages = {
        me.page.url: "Estimates",
        "#/": "History",
        "#/lab": "Node",
        "#/editor": "Drawing",
        "#/ratings": "Ratings",
    }
    for address, region in pages.items():
        expect(me.open(address).region(region)).to_be_visible()
        assert me.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        controls = "button|link|textbox|spinbutton|slider|checkbox|radio|combobox|application"
        outline = me.page.locator("body").aria_snapshot()
        assert re.findall(rf'- (?:{controls})\b(?! ").*', outline) == []

    me.click("Light theme")
    me.page.reload()
    expect(me.page.locator("html")).to_have_css("color-scheme", "light")
