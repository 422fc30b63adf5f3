from functools import reduce
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from playout import CHANCE, PlayoutError, find_game
from playout.client.following import advance
from playout.protocol.codes import ERROR_CODES
from playout.protocol.frames import encode, read_server_message
from playout.protocol.parts import Occupant, TimeControl
from playout.protocol.replies import Ended
from playout.protocol.requests import Abort, Draw, Move, Resign, Takeback
from playout.records import Record
from playout_server import Limits
from playout_server.permissions import authorize_in_match
from playout_server.referee import deadlines, following, play, seating
from playout_server.referee.match import Terms
from support.dice import Dice

LIMITS = Limits()
PLAYERS = {
    name: Occupant(name=name, kind=kind, player=name)
    for name, kind in [("ann", "human"), ("bot", "bot"), ("eve", "human")]
}


def created(game, clock=None, holders=("ann", "bot"), rated=False):
    first = game.setup()
    terms = Terms(
        game=game.id,
        options={},
        start=str(first),
        clock=clock,
        rated=rated,
        created=0,
        creator="ann",
    )
    seats = {seat: PLAYERS.get(name) for seat, name in zip(first.players(), holders, strict=False)}
    return seating.create(seating.draft("m", terms, first, seats, {}, []), 0, Random(0))


def after_move(match, now, lag=0):
    request = Move(match="m", ply=len(match.moves), move=match.legal()[0])
    return play.move(match, match.mover().player, request, now, lag, Random(0)).match


def test_both_sides_are_charged_for_their_first_move():
    match = created(find_game("ten"), TimeControl(initial=60, increment=2)).match
    assert after_move(after_move(match, now=5), now=10).clocks_at(10) == {"a": 57_000, "b": 57_000}


def test_the_clock_starts_when_the_last_seat_is_filled():
    match = created(find_game("ten"), TimeControl(initial=60), ("ann", None)).match
    assert match.clocks_at(500) == {"a": 60_000, "b": 60_000}
    match = seating.join(match, PLAYERS["eve"], None, 500, Random(0)).match
    assert match.clocks_at(501) == {"a": 59_000, "b": 60_000}


@pytest.mark.parametrize(("now", "left"), [(1, 9200), (0.1, 10_000), (10.15, 50)])
def test_lag_is_forgiven_but_earns_nothing(now, left):
    match = created(find_game("ten"), TimeControl(initial=10)).match
    assert deadlines.flag(match, 0.2, now) is None
    assert after_move(match, now, lag=0.2).clocks_at(now)["a"] == left
    assert deadlines.flag(match, 0.2, 10.2).match.outcome.scores == {"a": 0, "b": 1}


anyone = st.sampled_from(list(PLAYERS))


class Referee(RuleBasedStateMachine):
    """Any commands, valid or not, from anyone, while time passes."""

    @initialize(
        game=st.sampled_from([Dice, *map(find_game, ("ten", "chess", "escape"))]),
        clock=st.sampled_from([None, TimeControl(initial=30, increment=1)]),
        holders=st.sampled_from([("ann", "bot"), ("bot", "ann"), ("ann", None), ("ann", "ann")]),
        rated=st.booleans(),
    )
    def create(self, game, clock, holders, rated):
        self.game, self.now, self.dice = game, 0, Random(1)
        transition = created(game, clock, holders, rated)
        self.match, self.log = transition.match, transition.events
        self.times = [0] * len(self.log)

    def attempt(self, command, *arguments, by=None, asking=None):
        before = repr(self.match)
        try:
            if by:
                authorize_in_match(by, asking, self.match)
            transition = command(self.match, *arguments)
        except PlayoutError as refusal:
            assert refusal.code in ERROR_CODES
            transition = None
        assert repr(self.match) == before, "a command changed what it was given"
        if transition:
            assert self.match.outcome is None
            assert by is None or self.match.seats_of(by) or (by, command) == ("ann", play.abort)
            self.match = transition.match
            self.log += [read_server_message(encode(event)) for event in transition.events]
            self.times += [self.now] * len(transition.events)
        return transition

    @rule(picks=st.lists(st.integers(0, 99), min_size=1, max_size=4))
    def legal_moves(self, picks):
        for pick in picks:
            if self.match.status == "live":
                legal, player = self.match.legal(), self.match.mover().player
                request = Move(match="m", ply=len(self.match.moves), move=legal[pick % len(legal)])
                assert self.attempt(play.move, player, request, self.now, 0.1, self.dice)

    @rule(
        player=anyone,
        offset=st.integers(-1, 1),
        seq=st.none() | st.integers(0, 9),
        move=st.sampled_from(["1", "roll", "bust", "e4", "0000"]) | st.text(max_size=4),
    )
    def any_move(self, player, offset, seq, move):
        ply, mover, taken_back = len(self.match.moves), self.match.mover(), self.match.taken_back
        request = Move(match="m", ply=abs(ply + offset), move=move, seq=seq)
        if self.attempt(
            play.move, player, request, self.now, 0, self.dice, by=player, asking=request
        ):
            assert (request.ply, player) == (ply, mover.player)
            assert seq is None or seq >= taken_back

    @rule(player=anyone, seat=st.sampled_from([None, "a", "b", "black", CHANCE]))
    def join(self, player, seat):
        held = {seat: who for seat, who in self.match.seats.items() if who}
        self.attempt(seating.join, PLAYERS[player], seat, self.now, self.dice)
        assert held.items() <= self.match.seats.items()

    @rule(player=anyone, agree=st.booleans())
    def draw(self, player, agree):
        self.attempt(play.draw, player, agree, self.now, by=player, asking=Draw(match="m"))

    @rule(player=anyone)
    def takeback(self, player):
        moves, request = self.match.moves, Takeback(match="m")
        if self.attempt(play.takeback, player, request, self.now, by=player, asking=request):
            assert not self.match.rated
            assert self.match.moves == moves[: len(self.match.moves)] != moves
            assert self.match.mover().player == player

    @rule(player=anyone, resign=st.booleans())
    def give_up(self, player, resign):
        if resign:
            request = Resign(match="m")
            self.attempt(play.resign, player, request, self.now, by=player, asking=request)
        else:
            self.attempt(play.abort, self.now, by=player, asking=Abort(match="m"))

    @rule(seconds=st.sampled_from([0.5, 7, 25]))
    def wait(self, seconds):
        self.now += seconds
        self.attempt(deadlines.enforce, {}, 0.25, LIMITS, self.now)

    @invariant()
    def the_log_is_the_whole_record(self):
        match, log = self.match, self.log
        assert [event.seq for event in log] == list(range(1, match.seq + 1))
        assert sum(isinstance(event, Ended) for event in log) == bool(match.outcome)
        followed = reduce(advance, log)
        assert followed.model_copy(update={"clocks": None}) == match.snapshot(0).model_copy(
            update={"clocks": None}
        )
        assert tuple(move.move for move in Record.of(log).moves) == match.moves
        if not match.outcome:
            restored = following.restore(match.terms, zip(log, self.times, strict=True))
            clocks = restored.clocks_at(self.now) or {}
            assert clocks == pytest.approx(match.clocks_at(self.now) or {}, abs=1)
            assert restored.snapshot(0).model_copy(update={"clocks": followed.clocks}) == followed
            assert (restored.movers, restored.taken_back) == (match.movers, match.taken_back)
            assert following.replayed(self.game, restored).board == match.board

    @invariant()
    def no_match_hangs(self):
        match = self.match
        assert all(left >= 0 for left in match.clocks.values())
        if not match.outcome:
            assert match.turn != CHANCE
            due = deadlines.next_deadline(match, {}, 0.25, LIMITS)
            assert deadlines.enforce(match, {}, 0.25, LIMITS, due).match.outcome


TestReferee = Referee.TestCase
TestReferee.settings = settings(max_examples=150, stateful_step_count=20)
