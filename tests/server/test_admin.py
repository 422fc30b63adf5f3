import base64
import json
import re

import pytest

from support.server import STATS, answer_when, play, until

pytestmark = pytest.mark.on_both_databases

RUDE = "Rudeword"
WIN = "22222"
TREE = [{"parent": n - 1, "move": "1", "visits": n * 7919 % 997, "value": 0.5} for n in range(99)]


@pytest.fixture
async def operator(site):
    return await site.operator()


@pytest.fixture
def stored(site, request):
    """All the bytes that the server keeps."""

    def read():
        if url := site.settings.database:
            # Notices are dropped within minutes.
            dump = request.getfixturevalue("postgres").run(
                "pg_dump", "-aT", "notices", "-T", "presence", url
            )
            return dump.encode() + bytes.fromhex("".join(re.findall(r"\\x([0-9a-f]+)", dump)))
        return b"".join(path.read_bytes() for path in site.settings.data.path.glob("*.sqlite3*"))

    return read


async def rated_match(first, second, moves=WIN):
    seats = {"a": "me", "b": f"@{second.welcome['name']}"}
    match = (await first.ask("create", game="ten", seats=seats, rated=True, unlisted=False))[
        "match"
    ]
    await second.ask("join", match=match)
    if moves:
        await play(match, [first, second], moves)
    return match


async def ratings(client):
    board = await client.ask("leaderboard", game="ten")
    return {row["name"]: (row["rating"], row["games"]) for row in board["ratings"]}


async def all_that_is_shown(client, matches):
    frames = [await client.ask(kind, game="ten") for kind in ("history", "lobby", "leaderboard")]
    frames.append(await client.ask("tournaments"))
    for match in matches:
        await client.ask("watch", match=match, since=0)
        frames.append(await client.ask("export", match=match))
    return json.dumps([frames, await client.drain()])


def class_list(text):
    return base64.b64encode(text.encode()).decode()


async def test_a_rude_name_is_replaced_everywhere_and_for_good(site, operator):
    rude, bob = await site.connect(RUDE), await site.connect("bob")
    over, live = await rated_match(rude, bob), await rated_match(rude, bob, "11")
    assert RUDE in await ratings(bob)
    row = {"name": RUDE, "wins": 1, "draws": 0, "losses": 0, "elo": 0, "error": 0}
    cup = {
        "tournament": "cup",
        "game": "ten",
        "format": "",
        "status": "finished",
        "played": 1,
        "total": 1,
    }
    await bob.ask("publish", **cup, title=f"{RUDE} and bob", standings=[row])
    await operator.ask("manage_player", who=f"@{RUDE}", action="rename", name="Polite")
    await until(lambda: rude.socket.close_code)
    again = await site.connect(RUDE, token=rude.token)
    assert (again.welcome["name"], again.welcome["fixed_name"]) == ("Polite", True)
    assert (await bob.ask("watch", match=live))["seats"]["a"]["name"] == "Polite"
    await again.ask("resign", match=live)
    await answer_when(bob, lambda file: RUDE not in file["text"], "export", match=live)
    await answer_when(operator, lambda lobby: RUDE not in str(lobby), "lobby")
    viewer = await site.connect("viewer")
    await viewer.ask("watch", match=live, since=0)
    while RUDE in str(await viewer.drain()):
        await viewer.ask("watch", match=live, since=0)
    assert RUDE not in await all_that_is_shown(viewer, [over, live])
    assert (await ratings(bob))["Polite"][1] == 2
    [act] = (await operator.ask("acts"))["acts"]
    assert (act["actor"], act["action"], act["name"]) == ("operator", "rename", "Polite")


async def test_a_deleted_player_leaves_no_name_and_costs_its_opponent_nothing(
    site, operator, stored
):
    first, bob = await site.connect("Firstname"), await site.connect("bob")
    over = await rated_match(first, bob)
    rude = await site.connect(RUDE, token=first.token)
    live = await rated_match(rude, bob, "11")
    outcome = {"scores": {}, "reason": ""}
    own = await rude.ask(
        "import", game="ten", moves=[], players={"a": RUDE, "b": "x"}, outcome=outcome
    )
    cup = await operator.ask("organise", plan={"title": "Cup", "game": "ten"})
    await rude.ask("enter", tournament=cup["tournament"])
    await ratings(bob)
    assert RUDE.encode() in stored()
    await operator.ask("manage_player", who=RUDE, action="delete")
    assert await rude.close_code() == 4001
    assert (await bob.expect("ended", match=live))["outcome"]["scores"] == {"a": 0, "b": 1}
    assert [(name, games) for name, (_, games) in (await ratings(bob)).items()] == [("bob", 2)]
    assert await bob.refusal("watch", match=own["match"]) == "unknown_match"
    shown = await all_that_is_shown(await site.connect("viewer"), [over, live])
    for name in (RUDE, RUDE.lower(), "Firstname", "firstname"):
        assert name not in shown
        assert name.encode() not in stored()
    assert (await site.reconnect(rude)).welcome["player"] != rude.welcome["player"]


async def test_a_ban_holds_until_it_is_lifted(site, operator):
    alice, bob, match = await site.pair()
    await operator.ask("manage_player", who="alice", action="ban")
    assert (await bob.expect("ended", match=match))["outcome"]["scores"] == {}
    await alice.close_code()
    assert (await site.greet(token=alice.token)).welcome["code"] == "banned"
    [listed] = (await operator.ask("players", name="LIC"))["players"]
    assert (listed["name"], listed["banned"]) == ("alice", True)
    await operator.ask("manage_player", who="alice", action="unban")
    assert (await site.reconnect(alice)).welcome["player"] == alice.welcome["player"]
    assert await operator.refusal("manage_player", who="operator", action="ban") == "not_allowed"
    assert await operator.refusal("manage_player", who="bob", action="rename") == "bad_message"


async def test_revoked_tokens_and_links_are_worthless(site, operator):
    alice = await site.connect("alice")
    code = (await alice.ask("link"))["code"]
    await operator.ask("manage_player", who="alice", action="revoke")
    assert await alice.close_code() == 4001
    assert (await site.reconnect(alice)).welcome["name"] == "alice-2"
    assert (await site.greet(code=code)).welcome["code"] == "bad_code"


async def test_after_an_annulment_ratings_are_as_if_the_match_had_never_been(site, operator):
    alice, bob, ann, ben = [await site.connect(name) for name in ("alice", "bob", "ann", "ben")]
    struck = await rated_match(bob, alice)
    for first, second in [(alice, bob), (ann, ben)]:
        await rated_match(first, second)
    version = (await alice.ask("leaderboard", game="ten"))["version"]
    assert await operator.refusal("manage_match", match=struck, action="abort") == "match_over"
    await operator.ask("manage_match", match=struck, action="annul")
    after = await ratings(alice)
    assert (after["alice"], after["bob"]) == (after["ann"], after["ben"])
    assert (await alice.ask("leaderboard", game="ten"))["version"] != version
    shown = await ann.ask("watch", match=struck)
    assert (shown["outcome"], shown["rated"]) == ({"scores": {}, "reason": "annulled"}, False)
    assert "".join(shown["moves"]) == WIN
    assert (await ann.ask("profile", who="@bob"))["games"][0]["wins"] == 0


async def test_a_stuck_match_is_called_off(site, operator):
    alice, bob = await site.connect("alice"), await site.connect("bob")
    match = await rated_match(alice, bob, "11")
    await operator.ask("manage_match", match=match, action="abort")
    assert (await bob.expect("ended"))["rated"] is False
    assert await operator.refusal("manage_match", match="none", action="annul") == "unknown_match"


async def test_a_class_signs_in_by_codes_with_no_key(start, request):
    site = await start(key="sesame")
    teacher = await site.operator()
    ann, twin = (await teacher.ask("enrol", data=class_list("Ann\nAnn")))["codes"]
    assert twin["name"] == "Ann-2"
    more = await teacher.ask("enrol", data=class_list("Ann\nBo\nAnn"))
    assert ([each["name"] for each in more["codes"]], more["known"]) == (["Bo"], 2)
    assert (await site.greet("Ann")).welcome["code"] == "bad_key"
    typed = f" {ann['code'].upper().replace('-', ' ').replace('0', 'O').replace('1', 'l')} "
    pupil = await site.connect("Mallory", code=typed)
    assert (await site.connect("Mallory", token=pupil.token)).welcome["name"] == "Ann"
    await pupil.ask("sign_out")
    assert (await site.greet(token=pupil.token)).welcome["code"] == "bad_key"
    pupil = await site.connect("Guest", code=ann["code"])
    [fresh] = (await teacher.ask("reissue", who="Ann"))["codes"]
    assert await pupil.close_code() == 4001
    assert (await site.greet(code=ann["code"])).welcome["code"] == "bad_code"
    assert (await site.connect("Guest", code=fresh["code"])).welcome["player"] == ann["player"]
    assert len((await teacher.ask("reissue"))["codes"]) == 3


async def test_codes_are_not_stored(site, operator, stored):
    [pupil] = (await operator.ask("enrol", data=class_list("Ann")))["codes"]
    for code in [
        pupil["code"],
        *[(await operator.ask(kind))["code"] for kind in ("invite", "link")],
    ]:
        assert code.encode() not in stored()
        assert code.replace("-", "").encode() not in stored()


async def test_an_invitation_has_so_many_uses(site, operator):
    code = (await operator.ask("invite", uses=2))["code"]
    assert [(await site.greet(code=code)).welcome["type"] for _ in range(3)] == [
        "welcome",
        "welcome",
        "error",
    ]
    code = (await operator.ask("invite"))["code"]
    await operator.ask("withdraw_invitations")
    assert (await site.greet(code=code)).welcome["code"] == "bad_code"


async def test_the_operator_chooses_games_hints_and_what_guests_may(site, operator):
    alice = await site.connect("alice", code=(await operator.ask("invite"))["code"])
    guest, alone = await site.connect("guest"), {"game": "ten", "seats": {"a": "me", "b": "me"}}
    assert await operator.refusal("configure", rules={"games": ["go"]}) == "unknown_game"
    rules = {"games": ["ten"], "hints": False, "guests": "spectator"}
    await operator.ask("configure", rules=rules)
    assert (await alice.expect("configured"))["rules"] == rules
    assert await guest.close_code() == 1012
    await site.restart()
    alice, guest = await site.reconnect(alice), await site.reconnect(guest)
    assert await guest.refusal("create", **alone) == "not_allowed"
    assert await alice.refusal("create", game="escape", seats={"runner": "me"}) == "not_allowed"
    match = (await alice.ask("create", **alone))["match"]
    assert await alice.refusal("hint", match=match) == "not_allowed"
    assert await alice.refusal("analyse", game="ten") == "in_rated_match"


async def pruned(operator, what, days=0, **fields):
    await operator.send("prune", id="prune", what=what, days=days, **fields)
    while (news := await operator.expect(id="prune")).get("more"):
        pass
    return news["matches"], news["size"]


async def test_pruning_drops_what_its_rule_says_and_gives_the_space_back(site, operator):
    among_people = await site.pair()
    *bots, _ = await site.pair(kinds=("bot", "bot"))
    rated = await rated_match(*bots)
    casual = []
    for _ in range(30):
        casual.append(
            (await bots[0].ask("create", game="ten", seats={"a": "me", "b": "me"}))["match"]
        )
        await play(casual[-1], [bots[0]] * 2, "1" * 10, stats=STATS | {"tree": TREE})
    await play(among_people[2], among_people[:2], WIN, stats=STATS | {"tree": TREE})
    await site.server.state.store.database.reclaim(whole=True)
    size = (await operator.ask("overview"))["database_bytes"]
    assert await pruned(operator, "trees", days=1, trial=False) == (0, 0)
    trial = await pruned(operator, "trees")
    assert trial == await pruned(operator, "trees", trial=False)
    assert trial[0] == 31
    assert (await operator.ask("overview"))["database_bytes"] < size - trial[1] / 4
    await operator.ask("watch", match=casual[0], since=0)
    stats = [moved["stats"] for moved in await operator.drain("moved")]
    assert [(each["value"], "tree" in each) for each in stats] == [(0.75, False)] * 10

    await among_people[0].close()
    assert (await pruned(operator, "bot-matches", trial=False))[0] == 30
    await site.restart()
    viewer = await site.connect("viewer")
    assert {each["match"] for each in (await viewer.ask("history"))["matches"]} == {
        rated,
        among_people[2],
    }
    assert await viewer.refusal("watch", match=casual[0]) == "unknown_match"
