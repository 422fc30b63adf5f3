"""What every store must do with events."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playout_server.store.packing import Packer, joined, unpack_match
from support.server import STATS, play

pytestmark = pytest.mark.on_both_databases


NAMES = st.sampled_from(["move", "parent", "visits", "value", "prior", "exploration", "pv"])
ANY_STATS = st.dictionaries(
    NAMES,
    st.recursive(
        st.text() | st.integers() | st.floats(0, 1),
        lambda inner: st.lists(inner) | st.dictionaries(NAMES, inner),
        max_leaves=8,
    ),
)


@given(
    st.lists(
        st.tuples(st.text(max_size=400), st.none() | ANY_STATS),
        max_size=5,
    )
)
def test_packing_loses_nothing(moves):
    events = [
        json.dumps(
            {"type": "moved", "position": text, "stats": stats}, separators=(",", ":")
        ).encode()
        for text, stats in moves
    ]
    packer = Packer()
    packed = [packer.pack("m", seq, event) for seq, event in enumerate(events, 1)]
    frames = unpack_match(each.frame for each in packed)
    assert [
        joined(frame, each.search) for frame, each in zip(frames, packed, strict=True)
    ] == events


async def test_events_come_back_as_they_were_sent_across_restarts(site):
    alice = await site.connect("alice")
    match = (await alice.ask("create", game="chess", seats={"white": "me", "black": "me"}))["match"]
    sent, legal = [], ["e2e4"]
    for ply in range(80):
        if ply == 40:
            await site.restart()
            alice = await site.reconnect(alice)
        move = legal[ply * 7 % len(legal)]
        sent.append(
            await alice.ask(
                "move", match=match, ply=ply, move=move, stats=STATS | {"expects": '","\0'}
            )
        )
        legal = sent[-1]["legal"]
    await alice.ask("watch", match=match, since=0)
    assert [moved | {"id": 0} for moved in await alice.drain("moved")] == [
        moved | {"id": 0} for moved in sent
    ]


async def test_the_log_holds_times_and_the_holds_of_clocks(site):
    alice, bob, match = await site.pair(clock={"initial": 600})
    await play(match, [alice, bob], "1")
    await site.stop()
    await site.start()
    await (await site.reconnect(bob)).expect("clock", running=True)
    entries = await site.server.state.store.log.entries(match)
    frames = [json.loads(entry.frame) for entry in entries]
    assert [frame.get("seq", frame.get("running")) for frame in frames] == [1, 2, 3, False, True]
    assert [entry.cursor for entry in entries] == [1, 2, 3, 4, 5]
    assert [entry.at for entry in entries] == sorted(entry.at for entry in entries)
    assert entries[0].at == pytest.approx(frames[0]["created"], abs=1)
