"""Chromium, and a person at the web page."""

import contextlib
import json
import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from playout.client.address import socket_url
from support.programs import require

PATIENCE_MS = 1000 * float(os.environ.get("TEST_PATIENCE", 120))
"""How long a test waits for the page. While you work on one, set the variable to a few seconds."""
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
]
AXE = Path(__file__).parents[2] / "clients/web/node_modules/axe-core/axe.min.js"
DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 720}
SMALL_PHONE = {"width": 320, "height": 640}
CLICK_CLOCK = """
    let time = 0;
    window.clickGapMs = 1000;
    addEventListener("click", (click) => {
        Object.defineProperty(click, "timeStamp", { value: (time += clickGapMs) });
    }, true);
"""
"""The page ignores a quick second click, so tests say how far apart their clicks seem to be."""


@contextlib.contextmanager
def chromium():
    program = shutil.which("chromium-headless-shell") or require("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()


class Visitor:
    """One browser profile with one tab. `errors` collects whatever its console complains of."""

    def __init__(self, browser, url, **options):
        self.url = url
        self.context = browser.new_context(
            **{"viewport": DESKTOP, "reduced_motion": "reduce", **options}
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(CLICK_CLOCK)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def open(self, address="#/"):
        self.page.goto(self.url + address if address.startswith("#") else address)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def double_click(self, name):
        """Two clicks on one spot, 150 ms apart by the page's clock, whatever is there by then."""
        self.button(name).hover()
        for gap in (1000, 150):
            self.page.evaluate(f"clickGapMs = {gap}")
            self.page.mouse.down()
            self.page.mouse.up()
            self.page.evaluate("new Promise(requestAnimationFrame)")
        self.page.evaluate("clickGapMs = 1000")

    def labelled(self, label):
        return self.page.get_by_label(label, exact=True)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def figure(self, label, region=None):
        """The number under a label such as `Nodes`."""
        within = self.region(region) if region else self.page
        return within.locator(f"dt:text-is('{label}') + dd")

    def choose(self, *names):
        for name in names:
            self.page.get_by_role("radio", name=name, exact=True).check()

    def rename(self, name):
        self.page.get_by_role("button", name="change your name").click()
        self.labelled("Your name").fill(name)
        self.click("Save")
        expect(self.page.get_by_role("banner")).to_contain_text(name)

    def start(self, title, action="Play", choices=(), position=None, toggles=(), **bots):
        """Starts a match from the lobby. `bots` gives a spec for each list, by its label."""
        self.open()
        card = self.page.get_by_role("article", name=title)
        card.get_by_role("button", name=action, exact=True).click()
        self.choose(*choices)
        dialog = self.page.get_by_role("dialog")
        for label, spec in bots.items():
            dialog.get_by_role("combobox", name=label).select_option(spec)
        if position:
            dialog.get_by_text("Start from your own position").click()
            dialog.get_by_role("textbox").fill(position)
        if toggles:
            dialog.get_by_text("More options").click()
        for toggle in toggles:
            dialog.get_by_role("checkbox", name=toggle).click()
        dialog.locator("[type=submit]").click()
        expect(self.page).to_have_url(re.compile("#/match/"))
        expect(self.status).to_be_visible()
        return self

    @property
    def status(self):
        return self.labelled("Status")

    @property
    def match(self):
        return self.page.url.partition("?")[0].rpartition("/")[2]

    @property
    def notices(self):
        return self.page.locator(".notice")

    def go(self, name):
        """Follows a link of the header, without loading the page again."""
        self.page.get_by_role("banner").get_by_role("link", name=name).click()

    def drop(self, name, text):
        files = self.page.evaluate_handle(
            """([name, text]) => {
                const files = new DataTransfer();
                files.items.add(new File([text], name));
                return files;
            }""",
            [name, text],
        )
        self.page.dispatch_event("body", "drop", {"dataTransfer": files})

    def look(self, name):
        """Has axe-core check the page as a desktop and a phone show it, one light and one dark.

        With `TEST_PICTURES` naming a folder, it takes both sizes in both themes, and saves them.
        """
        if not AXE.exists():
            pytest.skip("axe-core is not installed; run `npm ci` in clients/web")
        page, folder = self.page, os.environ.get("TEST_PICTURES")
        page.evaluate(AXE.read_text())
        own, views = page.viewport_size, [(DESKTOP, "light"), (PHONE, "dark")]
        for size, theme in views + [(DESKTOP, "dark"), (PHONE, "light")] * bool(folder):
            page.set_viewport_size(size)
            page.emulate_media(color_scheme=theme)
            expect(page.locator("html")).to_have_attribute("data-theme", theme)
            page.evaluate("new Promise(requestAnimationFrame)")
            if folder:
                page.screenshot(path=f"{folder}/{name}-{size['width']}-{theme}.png")
            found = page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")
            faults = [
                (fault["id"], node["target"], node["failureSummary"])
                for fault in found["violations"]
                for node in fault["nodes"]
            ]
            assert not faults, (size, theme, faults)
            assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        page.set_viewport_size(own)
        page.emulate_media(color_scheme="light")

    def allow_failed_sockets(self):
        """Ends the visit. Chromium itself logs each socket that fails to connect."""
        self.context.close()
        self.errors = [error for error in self.errors if "WebSocket connection to" not in error]

    @property
    def moves(self):
        return self.labelled("Moves").locator("b")

    def await_turn(self, plies):
        expect(self.moves).to_have_count(plies)
        expect(self.status).to_have_text("Your move")

    def type_move(self, text):
        expect(self.status).to_have_text("Your move")
        before = self.moves.count()
        self.labelled("Type a move").fill(text)
        self.page.keyboard.press("Enter")
        expect(self.moves.nth(before)).to_be_visible()

    def square(self, name):
        """The middle of a chess square on screen."""
        box = self.page.locator("cg-board").bounding_box()
        file, row = ord(name[0]) - ord("a"), 8 - int(name[1])
        if self.page.locator(".orientation-black").count():
            file, row = 7 - file, 7 - row
        return box["x"] + (file + 0.5) * box["width"] / 8, box["y"] + (row + 0.5) * box["width"] / 8

    def click_squares(self, *names):
        for name in names:
            self.page.mouse.click(*self.square(name))

    def drag(self, start, end):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(*end, steps=4)
        mouse.up()

    def cell(self, x, y):
        """The middle of a cell of the large grid, once that is scrolled into view."""
        return self.page.locator("svg.grid[role]").evaluate(
            """(grid, [x, y]) => {
                grid.scrollIntoView({ block: "nearest" });
                const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(grid.getScreenCTM());
                return [point.x, point.y];
            }""",
            [x, y],
        )


class Puppet(contextlib.ExitStack):
    """A player, by default a bot, that sends just what it is told to."""

    def __init__(self, url, name, **hello):
        super().__init__()
        self.socket = self.enter_context(connect(socket_url(url), proxy=None, max_queue=None))
        self.send("hello", protocol=1, name=name, **{"kind": "bot", **hello})
        welcome = self.receive("welcome")
        self.name, self.token = welcome["name"], welcome["token"]

    def send(self, frame_type, **fields):
        self.socket.send(json.dumps({"type": frame_type, **fields}))

    def receive(self, frame_type):
        while (frame := json.loads(self.socket.recv(PATIENCE_MS / 1000)))["type"] != frame_type:
            assert frame["type"] != "error", frame
        return frame

    def create(self, game, seats, **terms):
        self.send("create", id="create", game=game, seats=seats, **terms)
        while (frame := self.receive("snapshot")).get("id") != "create":
            pass
        return frame["match"]

    def sync(self):
        """Returns once the server has dealt with all that was sent."""
        self.send("ping")
        self.receive("ok")

    def accept(self):
        """Takes the next seat that it is offered, and returns the match's id."""
        self.send("join", match=self.receive("offer")["match"])
        return self.receive("snapshot")["match"]
