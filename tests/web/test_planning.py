"""A planner's own units and its plan, and the lab's policies."""

import re

import pytest
from playwright.sync_api import expect

from support.commands import hosting
from support.planning import EXAMPLES


@pytest.fixture(scope="module")
def url(tmp_path_factory, bundle):
    flags = (
        "--game",
        f"{EXAMPLES}/stock.py:Stock",
        "--policy",
        EXAMPLES.parent / "policies/textbook.py",
    )
    with hosting("up", "--data", tmp_path_factory.mktemp("data"), *flags) as server:
        yield server.url


def test_a_planner_shows_rewards_and_a_decision_tree(visit, url):
    me = visit(url=url).start("Stock", "Watch bots")
    expect(me.status).to_have_text(re.compile(r"The season is over, with a reward of -?[\d.]+$"))
    me.moves.first.click()
    search = me.region("Search")
    expect(search).to_contain_text("expected reward · exact")
    expect(search.get_by_role("columnheader", name="Reward")).to_be_visible()
    expect(search.locator(".verdict .value")).to_have_text(re.compile(r"^\d\d\.\d+$"))
    expect(me.labelled("Plan")).to_contain_text(re.compile(r"if demand-1 \(33%\): order-"))
    expect(me.region("Estimates")).to_contain_text("Shop's expected reward")


def test_the_lab_shows_a_planners_units_and_an_operators_policy(visit, url):
    me = visit("#/lab?game=stock&step=201", url=url)
    expect(me.page.get_by_role("columnheader", name="Mean reward")).to_be_visible()
    me.labelled("Policy").select_option("textbook")
    expect(me.page).to_have_url(re.compile("policy=textbook"))
    me.open("#/lab?game=stock&step=201&policy=textbook")
    expect(me.region("Search")).to_contain_text("the highest textbook score leads to order-")
