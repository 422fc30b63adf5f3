"""The lab, checked against the UCT formula and against the search that it shows."""

import math
import re

import pytest
from playwright.sync_api import expect

from playout.protocol.lab import Stretch, Trace
from playout_bots.lab import trace

PHASES = ["Selection", "Expansion", "Simulation", "Backpropagation"]


def lit_phase(lab):
    return lab.labelled("Phases").locator("[aria-current]")


def await_simulations(lab, count):
    expect(lab.figure("Total simulations")).to_have_text(f"{count:,}")


def drawn(lab):
    """Node number → its label, win rate in percent, and visits."""
    parts = lab.page.locator(".node").evaluate_all(
        """(nodes) => nodes.map((node) => {
            const [, rate, visits] = node.lastChild.textContent.match(/(\\d+)%\\D*(\\d+)/);
            return [node.dataset.node, node.querySelector(".state").textContent, rate, visits];
        })"""
    )
    return {int(number): (label, int(rate), int(visits)) for number, label, rate, visits in parts}


def as_drawn(nodes):
    return {
        number: (node.label, math.floor(100 * node.wins / node.visits + 0.5), node.visits)
        for number, node in enumerate(nodes)
    }


def pick(lab, number):
    lab.page.locator(f"[data-node='{number}'] .state").first.click()
    expect(lab.page.locator(f"[data-node='{number}'] .picked")).to_be_visible()


def test_four_presses_of_step_make_one_simulation(visit):
    lab = visit("#/lab")
    expect(lab.region("Game").locator("dd")).to_have_text(["0", "A", "In play"])
    expect(lab.region("Totals").locator("dd")).to_have_text(["0", "0", "1"])
    totals = [["0", "0", "1"], ["0", "1", "2"], ["0", "1", "2"], ["1", "1", "2"]]
    sentences = ["A has 2 untried moves", "grows to 2 nodes", "random moves", "now has 1 visit"]
    for phase, figures, sentence in zip(PHASES, totals, sentences, strict=True):
        lab.click("Step")
        expect(lit_phase(lab)).to_have_text(phase)
        expect(lab.region("Totals").locator("dd")).to_have_text(figures)
        expect(lab.labelled("What happened")).to_contain_text(sentence)

    lab.click("Step back")
    expect(lit_phase(lab)).to_have_text("Simulation")
    await_simulations(lab, 0)
    lab.click("1 simulation", "1 simulation")
    await_simulations(lab, 2)
    lab.click("Reset")
    expect(lab.figure("Nodes")).to_have_text("1")


def test_the_tree_is_the_bots_and_its_uct_values_are_the_formulas(visit):
    lab = visit("#/lab?seed=7&c=0.9")
    for _ in range(4 * 12 + 1):
        lab.button("Step").press("ArrowRight")
    await_simulations(lab, 12)
    expect(lit_phase(lab)).to_have_text("Selection")
    traced = trace(Trace(game="ten", seed=7, skip=12, schedule=[Stretch(first=0, c=0.9)]))
    nodes = traced.nodes
    assert drawn(lab) == as_drawn(nodes)

    scores = {}
    for number, node in list(enumerate(nodes))[1:]:
        pick(lab, number)
        shown = lab.labelled("UCT formula").locator("td:last-child").all_inner_texts()
        wins, visits = (float(lab.figure(label).inner_text()) for label in ("Wins", "Visits"))
        assert (wins, visits) == (node.wins, node.visits)
        terms = [wins / visits, 0.9 * math.sqrt(math.log(nodes[node.parent].visits) / visits)]
        assert [float(text) for text in shown] == pytest.approx([*terms, sum(terms)], abs=0.00051)
        expect(lab.region("Node").get_by_role("figure", name=f": {node.label} ")).to_be_visible()
        scores[number] = sum(terms)

    path = [choice.node for choice in traced.simulations[0].selection]
    badges = lab.page.locator(".badge:not(.passed-over)").all_text_contents()
    assert badges == [f"{scores[number]:.2f}" for number in path]


def test_c_takes_effect_mid_run_and_the_address_shares_the_run(visit):
    lab = visit("#/lab?seed=3&step=24")
    await_simulations(lab, 6)
    lab.labelled("Exploration constant c").fill("0")
    for _ in range(8):
        lab.click("1 simulation")
    await_simulations(lab, 14)
    greedy = trace(Trace(game="ten", seed=3, skip=14, schedule=[Stretch(first=6, c=0)])).nodes
    assert greedy != trace(Trace(game="ten", seed=3, skip=14)).nodes
    assert drawn(lab) == as_drawn(greedy)

    expect(lab.page).to_have_url(re.compile("seed=3&c=6:0&step=56$"))
    friend = visit(lab.page.url)
    await_simulations(friend, 14)
    assert drawn(friend) == as_drawn(greedy)
    friend.labelled("Seed").fill("4")
    friend.page.keyboard.press("Enter")
    await_simulations(friend, 0)
    friend.page.go_back()
    await_simulations(friend, 14)


def test_running_pausing_and_playing_the_best_move(visit):
    lab = visit("#/lab?position=8+a&step=180", reduced_motion="no-preference")
    lab.labelled("Speed").fill("10")
    lab.click("Run")
    expect(lab.figure("Total simulations")).to_have_text(re.compile(r"^[\d,]{3,}$"))
    lab.click("Pause", "Play best move")
    expect(lab.region("Game")).to_contain_text("A wins by reaching exactly 10")
    expect(lab.button("Step")).to_be_disabled()
    lab.click("Undo the last move")
    expect(lab.figure("Sum")).to_have_text("8")


def test_a_playout_is_shown_move_by_move(visit):
    lab = visit("#/lab?step=2", reduced_motion="no-preference")
    lab.click("Step")
    [simulation] = trace(Trace(game="ten", seed=1)).simulations
    sums = [f"sum {ply.position.split()[0]}" for ply in simulation.playout]
    expect(lab.region("Playout").locator(".state")).to_have_text(sums)
    lab.region("Playout").get_by_role("button").first.click()
    first = lab.page.get_by_role("figure", name=f"Position: {simulation.playout[0].position}")
    expect(first).to_contain_text(f"move 1 of {len(sums)}")


def test_a_large_tree_pans_zooms_and_collapses(visit):
    lab = visit("#/lab?game=chess")
    lab.click("1,000 simulations", "1,000 simulations")
    expect(lab.figure("Nodes")).to_have_text("2,001")
    tree, root = lab.page.get_by_role("application"), lab.page.locator("[data-node='0']")
    assert tree.locator("*").count() < 500

    home = root.get_attribute("transform")
    box = tree.bounding_box()
    lab.drag((box["x"] + 100, box["y"] + 450), (box["x"] + 160, box["y"] + 480))
    expect(root).not_to_have_attribute("transform", home)
    lab.click("Fit the whole tree")
    expect(root).to_have_attribute("transform", home)

    grandchildren = lab.page.locator(".node .state", has_text=re.compile("^[a-h][56]$"))
    assert grandchildren.count() <= 1
    lab.click(*["Zoom in"] * 7)
    expect(grandchildren.nth(2)).to_be_attached()

    lab.click("Fit the whole tree")
    tree.press("ArrowDown")
    expect(root.locator(".picked")).to_be_visible()
    tree.press("Enter")
    expect(lab.page.locator(".node")).to_have_count(1)
    lab.click("Show its branch")
    expect(lab.page.locator(".node").nth(1)).to_be_attached()
    tree.press("ArrowDown")
    expect(lab.region("Node")).to_contain_text("White played a3")


@pytest.mark.parametrize(("game", "move"), [("escape", "South"), ("dice", "roll")])
def test_the_lab_works_for_every_game(visit, game, move):
    lab = visit("#/lab")
    lab.page.get_by_role("combobox", name="Game").select_option(game)
    lab.click(move)
    expect(lab.page).to_have_url(re.compile(f"game={game}&moves="))
    lab.click("100 simulations")
    await_simulations(lab, 100)
    for phase in PHASES:
        lab.click("Step")
        expect(lit_phase(lab)).to_have_text(phase)
        expect(lab.region("Node").locator(".preview > *")).to_be_visible()
    await_simulations(lab, 101)


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ("seed=x", '"seed" should be a whole number'),
        ("game=go", "no game"),
        ("position=12+a", "12"),
    ],
)
def test_a_bad_address_is_explained(visit, query, complaint):
    main = visit(f"#/lab?{query}").page.get_by_role("main")
    expect(main.locator(".problem, .trouble")).to_contain_text(complaint)
