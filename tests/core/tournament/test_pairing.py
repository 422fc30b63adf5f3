from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playout.tournament.pairing import ladder_round, round_robin, swiss_round, swiss_rounds


def meetings(tables):
    return Counter(frozenset(pair) for table in tables for pair in combinations(table.entrants, 2))


def drawn(draw, entrants, seats, rounds, dice):
    tables, points = [], Counter()
    for _ in range(rounds):
        latest = draw(sorted(range(entrants), key=lambda each: -points[each]), seats, tables)
        assert sorted(each for table in latest for each in table.entrants) == list(range(entrants))
        points.update(dice.choice(table.entrants) for table in latest)
        tables += latest
    return tables


@pytest.mark.parametrize("entrants", range(2, 12))
def test_in_a_round_robin_all_meet_once_and_share_the_first_seat(entrants):
    tables = round_robin(range(entrants), 2, 1)
    assert meetings(tables) == Counter(map(frozenset, combinations(range(entrants), 2)))
    assert max(Counter((t.round, each) for t in tables for each in t.entrants).values()) == 1
    led = Counter(table.entrants[0] for table in tables)
    assert all(abs(2 * led[each] - (entrants - 1)) <= 1 for each in range(entrants))


def test_at_a_table_of_three_each_takes_each_seat():
    tables = round_robin(range(5), 3, 1)
    seats = Counter(
        pair for t in tables for game in range(3) for pair in enumerate(t.seating(game))
    )
    assert (len(tables), len(seats), set(seats.values())) == (10, 15, {6})


@settings(max_examples=40)
@given(st.integers(7, 128), st.integers(0, 99))
def test_a_swiss_repeats_no_meeting_and_no_bye(entrants, seed):
    tables = drawn(swiss_round, entrants, 2, swiss_rounds(entrants), Random(seed))
    assert set(meetings(tables).values()) == {1}
    assert len({table.entrants for table in tables}) == len(tables)


@given(st.integers(1, 5), st.integers(0, 9), st.integers(0, 99))
def test_a_swiss_goes_on_when_all_have_met(seats, more, seed):
    tables = drawn(swiss_round, seats + more, seats, 6, Random(seed))
    assert sum(len(table.entrants) == seats for table in tables) == 6 * (1 + more // seats)


def test_the_leaders_of_a_swiss_meet():
    assert [set(table.entrants) for table in swiss_round([3, 1, 0, 2, 4], 2, [])] == [
        {3, 1},
        {0, 2},
        {4},
    ]


@pytest.mark.parametrize("entrants", [3, 4, 5, 8])
def test_a_ladder_varies_its_pairs_and_who_rests(entrants):
    tables = drawn(ladder_round, entrants, 2, 8 * entrants, Random(1))
    assert all(
        sum(each in pair for pair in meetings(tables)) >= min(entrants - 1, 3)
        for each in range(entrants)
    )
    rests = Counter(table.entrants for table in tables if len(table.entrants) == 1)
    assert set(rests.values()) <= {8}
