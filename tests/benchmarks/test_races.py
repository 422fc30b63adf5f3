"""The arithmetic and the verdicts of benchmarks/speed.py. Nothing here is timed."""

import pytest


@pytest.mark.parametrize(("target", "verdict"), [({"least": 2}, "met"), ({"most": 1.9}, "MISSED")])
def test_a_ratio_is_the_median_of_rounds_in_which_the_sides_alternate(target, verdict):
    from races.race import race

    order = []

    def side(name, figures):
        return lambda seed: order.append(name) or figures[seed - 1]

    sides = side("ours", [10, 40, 900]), side("peer", [5, 40, 100])
    result = race("title", "units", sides, 3, **target)
    assert order == ["ours", "peer", "peer", "ours", "ours", "peer"]
    assert result.value == 2
    assert "40 (10 to 900) against 40 (5 to 100) units" in str(result)
    assert str(result).endswith(verdict)
    assert result.met == (verdict == "met")


def test_draws_narrow_a_scores_margin():
    from races.matches import Tally

    assert Tally(50, 0, 50).margin == pytest.approx(0.098)
    assert Tally(25, 50, 25).margin == pytest.approx(0.098 / 2**0.5)
    assert Tally(3, 2, 0).score == 0.8


def test_a_part_that_cannot_run_fails_and_says_why(monkeypatch, capsys):
    import speed

    monkeypatch.setattr("sys.argv", ["speed.py", "release", "--before=no-such-commit"])
    assert speed.main() == 1
    assert "release was not run" in capsys.readouterr().out
