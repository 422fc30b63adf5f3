from playwright.sync_api import expect

from support.browser import Visitor, chromium


def test_a_browser_joins_a_match_midway_at_a_relay(compose):
    stack = compose()
    stack.up("broker", "server")
    with chromium() as browser:
        white = Visitor(browser, stack.url("server")).start("Chess", "Invite")
        match = white.page.url.rpartition("/")[2]
        black = Visitor(browser, stack.url("server")).open(f"#/match/{match}")
        black.click("Play as Black")
        white.type_move("f3")
        black.type_move("e5")

        stack.up("relay")
        onlooker = Visitor(browser, stack.url("relay")).open()
        onlooker.page.locator(f"a[href$='{match}']").first.click()
        expect(onlooker.moves).to_have_text(["f3", "e5"])
        white.type_move("g4")
        black.type_move("Qh4")
        expect(onlooker.moves).to_have_text(["f3", "e5", "g4", "Qh4#"])
        expect(onlooker.status).to_contain_text("checkmate", ignore_case=True)
        assert onlooker.errors == []
