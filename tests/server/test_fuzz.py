"""Whatever one client sends, the server lives and the matches of others stay as they were."""

import asyncio
import json
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playout.protocol.codes import ERROR_CODES
from playout.protocol.frames import ClientMessage
from playout.protocol.players import SignOut
from playout.protocol.requests import Resign, Watch
from playout_server.permissions import PLAYING
from support.server import STATS, serving

THEIRS, OURS = "<their match>", "<our match>"

anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=5,
)
PLAUSIBLE = {
    "match": [THEIRS, THEIRS, OURS, ""],
    "game": ["ten", "chess", "escape", "dice"],
    "seats": [{"a": "me", "b": "@bob"}, {"runner": "me"}, {"a": "mcts", "b": "open"}, ["runner"]],
    "seat": ["a", "b", "chance"],
    "ply": [0, 1, 2**53],
    "move": ["1", "2", "e4"],
    "since": [0, 2, 2**53],
    "before": [0, 2**53],
    "stats": [STATS, {}],
    "format": ["json", "pgn"],
    "position": ["9 a", "default", "#"],
    "options": [{}, {"blocks": 1}],
    "moves": [["1"], ["e4", "e5"], [{"move": "1", "clock": 2**53, "value": 1}]],
    "players": [{"a": "", "b": "\x00"}],
    "outcome": [{"scores": {}, "reason": ""}],
    "scores": [{"a": 1, "b": 0}],
    "tournament": ["cup", ""],
    "title": ["Cup"],
    "status": ["running"],
    "played": [0],
    "total": [2**53],
    "standings": [[]],
    "clock": [{"initial": 1e-300}, {"initial": 600_000, "increment": 80_000}],
    "who": ["@bob", "mcts:", "\x00"],
    "name": ["a.pgn", "\x00.zip"],
    "data": ["", "MS4gZTQ="],
    "id": [1, "\x00", 10**30],
}


MODELS = [each for each in get_args(ClientMessage) if each in PLAYING - {SignOut}] + [Resign, Watch]


@st.composite
def requests(draw):
    """A message of a real type with plausible fields, one of which may hold anything at all."""
    dice = draw(st.randoms(use_true_random=True))  # Hypothesis itself favours the first choices.
    model = dice.choice(MODELS)
    message = {"type": model.model_fields["type"].default}
    for name, field in model.model_fields.items():
        if name in PLAUSIBLE and (field.is_required() or dice.random() < 0.5):
            message[name] = dice.choice(PLAUSIBLE[name])
    if dice.random() < 0.4:
        message[dice.choice(list(model.model_fields))] = draw(anything)
    return json.dumps(message)


@pytest.fixture
def running(tmp_path):
    with asyncio.Runner() as runner:
        context = serving(tmp_path, expect_house=True)
        site = runner.run(context.__aenter__())
        yield runner, site
        runner.run(context.__aexit__(None, None, None))


def test_arbitrary_frames(running, caplog):
    runner, site = running
    alice, bob, theirs = runner.run(site.pair())
    runner.run(alice.ask("move", match=theirs, ply=0, move="1"))
    before = runner.run(bob.ask("watch", match=theirs))
    eve, answers = runner.run(site.connect("eve", "bot")), set()

    async def send_all(frames):
        ours = (await eve.ask("create", game="ten", seats={"a": "me", "b": "me"}))["match"]
        for frame in frames:
            text = isinstance(frame, str)
            await eve.socket.send(
                frame.replace(THEIRS, theirs).replace(OURS, ours) if text else frame
            )
        answers.update(answer.get("code", answer["type"]) for answer in await eve.drain())
        assert {**await bob.ask("watch", match=theirs), "id": 0} == {**before, "id": 0}

    @settings(max_examples=80)
    @given(
        st.lists(requests(), min_size=5, max_size=10),
        st.binary() | st.text() | anything.map(json.dumps),
    )
    def survives(frames, noise):
        runner.run(send_all([*frames, noise]))
        assert "internal_error" not in answers
        assert not [record for record in caplog.records if record.exc_info]

    survives()
    assert {"not_seated", "bad_message", "bad_json", "snapshot", "ended"} <= answers
    assert len(answers & ERROR_CODES.keys()) > 6, "the frames reach many kinds of refusal"
