"""Invitations, rematches, and finding one's own matches."""

import pytest

from support.server import play


def ids(matches):
    return [match["match"] for match in matches]


@pytest.mark.parametrize(
    ("guest", "terms", "listed"),
    [
        ("@bob", {}, False),
        ("@bob", {"unlisted": False}, True),
        ("@deep", {}, True),
        ("open", {}, True),
    ],
)
async def test_an_invitation_to_a_person_is_private_by_default(site, guest, terms, listed):
    alice, bob = await site.connect("alice"), await site.connect("bob")
    await site.connect("deep", "bot")
    await alice.ask("create", game="ten", seats={"a": "me", "b": guest}, **terms)
    assert len((await bob.ask("lobby"))["open"]) == listed


async def test_own_matches_are_listed_and_aborted_from_any_connection(start):
    site = await start(expect_house=True)
    alice, bob = await site.connect("alice"), await site.connect("bob")
    assert (await bob.ask("mine", follow=True))["matches"] == []
    invitation = await alice.ask("create", game="ten", seats={"a": "me", "b": "@bob"})
    [offered] = (await bob.expect("mine"))["matches"]
    assert offered["invited"] == {"b": bob.welcome["player"]}
    assert offered["creator"] == alice.welcome["player"]
    among_bots = await alice.ask("create", game="ten", seats={"a": "mcts", "b": "random"})
    await site.restart()
    alice, bob = await site.reconnect(alice), await site.reconnect(bob)
    await bob.ask("mine", follow=True)
    own = ids((await alice.ask("mine"))["matches"])
    assert own == ids([among_bots, invitation])
    for match in reversed(own):
        await alice.ask("abort", match=match)
    await bob.expect("mine", matches=[])
    assert ids((await alice.ask("history", mine=True))["matches"]) == own


async def test_a_rematch_offer_is_private_and_current(site):
    alice, bob, match = await site.pair()
    await alice.ask("resign", match=match)
    offered = (await alice.ask("rematch", match=match))["match"]
    assert (await bob.ask("lobby"))["open"] == []
    tab = await site.reconnect(bob)
    await tab.ask("watch", match=match)
    await tab.expect("rematched", next=offered, by=alice.welcome["player"])
    await alice.ask("abort", match=offered)
    await tab.expect("rematch_closed", match=match, next=offered)
    assert await bob.refusal("rematch", match=match, next=offered) == "stale_offer"
    assert (await bob.ask("mine"))["matches"] == []

    again = await alice.ask("rematch", match=offered)
    met = await bob.ask("rematch", match=match)
    assert (met["match"], met["status"]) == (again["match"], "live")
    assert [held["name"] for held in met["seats"].values()] == ["bob", "alice"]


async def test_any_match_can_be_found_in_the_history(site):
    alice, bob, rated = await site.pair(rated=True)
    await play(rated, [alice, bob], "22222")
    casual = (await bob.ask("create", game="ten", seats={"a": "me", "b": "me"}))["match"]
    await bob.ask("resign", match=casual)
    for _ in range(5):
        aborted = await bob.ask("create", game="ten", seats={"a": "me", "b": "open"})
        await bob.ask("abort", match=aborted["match"])

    async def found(**filters):
        page = await bob.ask("history", limit=1, **filters)
        rest = await found(**{**filters, "before": page["next"]}) if page["next"] else []
        return ids(page["matches"]) + rest

    assert len(await found()) == 7
    assert await found(called_off=False) == [casual, rated]
    assert await found(player="LIC") == await found(rated=True) == [rated]
    assert await found(in_tournament=True) == await found(player="%") == []
