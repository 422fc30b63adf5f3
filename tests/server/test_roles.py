"""Every request under every role. The table is written out here, so that a change shows twice."""

import base64
from typing import get_args

import pytest

from playout.protocol.frames import ClientMessage

SETUP, MATCH, CUP = {"game": "ten"}, {"match": "none"}, {"tournament": "none"}
BARE, NO_GAME = {}, {"game": "none"}
FOR_SPECTATORS = {
    **dict.fromkeys(
        ["ping", "ready", "games", "lobby", "mine", "history", "link", "tournaments"], BARE
    ),
    **dict.fromkeys(
        ["watch", "unwatch", "export", "review", "resign", "abort", "draw", "decline"], MATCH
    ),
    **dict.fromkeys(["inspect", "leaderboard"], SETUP),
    "move": MATCH | {"ply": 0, "move": "1"},
    "thinking": MATCH | {"ply": 0, "stats": {}},
    "profile": {"who": "mcts"},
    "sign_out": {"others": True},
    "withdraw": CUP,
}
FOR_PLAYERS = {
    **dict.fromkeys(["join", "rematch", "takeback", "hint", "allow_hints"], MATCH),
    **dict.fromkeys(["trace", "solve", "assess", "analyse"], NO_GAME),
    "create": SETUP | {"seats": {"a": "open", "b": "open"}},
    "enter": CUP,
    "import": SETUP | {"moves": [], "players": {}, "outcome": {"scores": {}, "reason": ""}},
    "import_file": {"name": "a.pgn", "data": ""},
    "publish": SETUP
    | CUP
    | {"title": "", "format": "", "status": "finished", "played": 0, "total": 0},
    "adjudicate": MATCH | {"scores": {}},
}
FOR_ORGANISERS = {
    **dict.fromkeys(["players", "invite", "reissue"], BARE),
    "organise": {"plan": SETUP | {"title": "Cup"}},
    "direct": CUP | {"action": "start"},
    "manage_player": {"who": "nobody", "action": "revoke"},
    "enrol": {"data": base64.b64encode(b"Ann").decode()},
}
FOR_OPERATORS = {
    **dict.fromkeys(["withdraw_invitations", "overview", "acts"], BARE),
    "manage_match": MATCH | {"action": "abort"},
    "configure": {"rules": {}},
    "prune": {"what": "trees", "days": 1},
}
FOR_HOUSE_BOTS = {
    "traced": {"nodes": [], "simulations": []},
    "solved": {"verdict": "unknown"},
    "assessed": {"moves": []},
    "analysed": {"stats": {}},
    "advised": {"move": "1"},
    "failed": {"code": "", "message": ""},
}
REQUESTS = FOR_SPECTATORS | FOR_PLAYERS | FOR_ORGANISERS | FOR_OPERATORS | FOR_HOUSE_BOTS
ALLOWED = {
    "spectator": FOR_SPECTATORS,
    "player": FOR_SPECTATORS | FOR_PLAYERS,
    "organiser": FOR_SPECTATORS | FOR_PLAYERS | FOR_ORGANISERS,
    "operator": FOR_SPECTATORS | FOR_PLAYERS | FOR_ORGANISERS | FOR_OPERATORS,
    "house bot": FOR_SPECTATORS | FOR_PLAYERS | FOR_HOUSE_BOTS,
}


async def invited(site, role, name=None):
    code = (await (await site.operator()).ask("invite", role=role))["code"]
    return await site.connect(name or role, code=code)


def test_the_table_is_whole():
    assert {each.model_fields["type"].default for each in get_args(ClientMessage)} == {
        "hello",
        *REQUESTS,
    }


@pytest.mark.parametrize("role", ALLOWED)
async def test_every_request_under_every_role(site, role):
    client = await (site.house_bot() if role == "house bot" else invited(site, role))
    for kind, fields in REQUESTS.items():
        await client.send(kind, id=kind, **fields)
    errors = await client.drain("error")
    assert not {"bad_message", "internal_error"} & {error["code"] for error in errors}
    refused = {error["id"] for error in errors if "takes the role" in error["message"]}
    assert refused == REQUESTS.keys() - ALLOWED[role].keys()


async def test_an_organiser_has_a_say_only_over_its_own(site):
    teacher, other = await invited(site, "organiser"), await invited(site, "organiser", "other")
    await site.connect("stranger")
    await teacher.ask("enrol", **REQUESTS["enrol"])
    cup = {"tournament": (await teacher.ask("organise", **REQUESTS["organise"]))["tournament"]}
    assert [each["name"] for each in (await teacher.ask("players"))["players"]] == ["Ann"]
    assert (await other.ask("players"))["players"] == []
    for client, kind, fields in [
        (other, "manage_player", {"who": "Ann", "action": "revoke"}),
        (other, "reissue", {"who": "Ann"}),
        (other, "direct", cup | {"action": "stop"}),
        (other, "enter", cup | {"who": "@Ann"}),
        (teacher, "reissue", {"who": "operator"}),
        (teacher, "manage_player", {"who": "stranger", "action": "delete"}),
        (teacher, "manage_player", {"who": "Ann", "action": "role", "role": "operator"}),
        (teacher, "manage_player", {"who": "Ann", "action": "ban"}),
        (teacher, "invite", {"role": "organiser"}),
        (teacher, "publish", REQUESTS["publish"] | cup),
        (teacher, "create", REQUESTS["create"] | cup),
    ]:
        assert await client.refusal(kind, **fields) == "not_allowed", (kind, fields)
    await teacher.ask("manage_player", who="Ann", action="rename", name="Anne")


async def test_a_role_is_kept_changed_and_not_lowered_by_an_invitation(site):
    operator, ann = await site.operator(), await invited(site, "organiser", "ann")
    code = (await operator.ask("invite", role="spectator"))["code"]
    assert (await site.reconnect(ann, code=code)).welcome["role"] == "organiser"
    await operator.ask("manage_player", who="ann", action="role", role="spectator")
    assert await ann.close_code() == 1012
    await site.restart()
    assert (await site.reconnect(ann)).welcome["role"] == "spectator"
