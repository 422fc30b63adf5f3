import pytest

from support.commands import playout, playout_json, refusal


def test_it_times_each_game_from_100_simulations_to_10_000():
    results = playout_json("bench", "--seconds", 0, "--bot", "mcts")["results"]
    assert {(row["game"], row["simulations"]) for row in results} >= {
        (game, size) for game in ("ten", "chess", "escape") for size in (100, 1000, 10_000)
    }
    for row in results:
        cost = row["elapsed_ms"] * 1000 / row["simulations"]
        assert row["microseconds_per_simulation"] == pytest.approx(cost, rel=0.05)


def test_the_table_has_a_row_for_each_bot_and_size():
    header, *rows = playout("bench", "ten", "--seconds", 0).stdout.splitlines()
    assert "µs for one" in header
    assert [row.split()[1:3] for row in rows] == [
        [kind, size] for kind in ("classic", "mcts") for size in ("100", "1,000", "10,000")
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["go"], "no game 'go'"), (["--bot", "random"], "does not search")],
)
def test_what_cannot_be_timed_is_refused(arguments, cause):
    assert cause in refusal("bench", *arguments)
