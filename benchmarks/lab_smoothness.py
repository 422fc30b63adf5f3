"""How smoothly the lab draws a tree of 2,000 nodes, beside one of 20 in the same browser.

Needs Chromium and the `dev` extra. A screen's 60 frames a second are the most there can be.
"""

import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile

from playwright.sync_api import Page, expect, sync_playwright

SECONDS = 3
PATIENCE_MS = 120_000
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

RECORD_FRAMES = """async ([action, seconds]) => {
    const tree = document.querySelector(".tree > svg");
    const { left, top, width } = tree.getBoundingClientRect();
    const at = { clientX: left + width / 2, clientY: top + 100, bubbles: true, cancelable: true };
    const times = [await new Promise(requestAnimationFrame)];
    while (times.at(-1) - times[0] < 1000 * seconds) {
        const way = Math.floor((times.length - 1) / 45) % 2 ? 1 : -1;
        const turn = { pan: { deltaX: 4 * way }, zoom: { deltaY: 40 * way } }[action];
        if (turn) tree.dispatchEvent(new WheelEvent("wheel", { ...at, ...turn }));
        times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, index) => time - times[index]);
}"""


def measure(page: Page, url: str, game: str, simulations: int) -> None:
    page.goto(f"{url}#/lab?game={game}&step={4 * simulations}")
    expect(page.locator("dt:text-is('Total simulations') + dd")).to_have_text(f"{simulations:,}")
    nodes = page.locator("dt:text-is('Nodes') + dd").inner_text()
    page.get_by_label("Speed").fill("100")
    for action in ("pan", "zoom", "run"):
        page.get_by_role("button", name="Fit the whole tree").click()
        if action == "run":
            page.get_by_role("button", name="Run", exact=True).click()
        gaps = page.evaluate(RECORD_FRAMES, [action, SECONDS])
        rate, slow = 1000 / statistics.mean(gaps), statistics.quantiles(gaps, n=20)[-1]
        print(f"{game:7} {nodes:>6} nodes  {action:5} {rate:4.0f} frames/s  p95 {slow:4.0f} ms")


def browse(url: str) -> None:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        for game, simulations in [("chess", 19), ("chess", 1999), ("escape", 1999)]:
            measure(page, url, game, simulations)


def main() -> None:
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "playout_clients", "up", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                [url] = re.findall(r"http://\S+", server.stdout.readline())
                server.stdout.readline()  # It says when the house bots are ready.
                browse(url)
            finally:
                server.send_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
