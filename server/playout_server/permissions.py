"""Who may do what: by role on the server, and by part in a match. Nothing else decides that."""

from collections.abc import Callable, Collection
from enum import StrEnum

from playout.errors import PlayoutError
from playout.protocol import (
    admin,
    contests,
    frames,
    hints,
    lab,
    players,
    puzzles,
    requests,
    reviews,
    standings,
    uploads,
)
from playout.protocol.base import Message
from playout.protocol.replies import Snapshot
from playout_server.referee.match import Match, Terms
from playout_server.referee.play import last_ply, require_unfinished
from playout_server.store.accounts import Account


class Role(StrEnum):
    OPERATOR = "operator"
    ORGANISER = "organiser"
    PLAYER = "player"
    """A person, or anyone's bot."""
    SPECTATOR = "spectator"
    HOUSE_BOT = "house bot"


Requests = frozenset[type[Message]]

WATCHING: Requests = frozenset({
    requests.Ping, requests.Ready, requests.Watch, requests.Unwatch, requests.ListGames,
    requests.ListLobby, requests.ListMine, requests.ListHistory, requests.Inspect, requests.Export,
    players.ShowProfile, players.Link, players.SignOut,
    standings.ListTournaments, standings.ListRatings, reviews.Review,
    # One who is made a spectator can still finish what it has begun.
    requests.Move, requests.Think, requests.Resign, requests.Abort, requests.Draw,
    requests.Decline, contests.Withdraw,
})  # fmt: skip
PLAYING: Requests = WATCHING | {
    requests.Create, requests.Join, requests.Rematch, requests.Takeback, contests.Enter,
    hints.Hint, hints.AllowHints, lab.Trace, puzzles.Solve, reviews.Assess, reviews.Analyse,
    uploads.Upload, uploads.UploadFile, standings.Publish, standings.Adjudicate,
}  # fmt: skip
ORGANISING: Requests = PLAYING | {
    contests.Organise, contests.Direct,
    admin.ListPlayers, admin.ManagePlayer, admin.Invite, admin.Enrol, admin.Reissue,
}  # fmt: skip
OPERATING: Requests = ORGANISING | {
    admin.WithdrawInvitations, admin.ManageMatch, admin.Configure, admin.ShowOverview,
    admin.ListActs, admin.Prune,
}  # fmt: skip
SERVING: Requests = PLAYING | {
    lab.Traced, puzzles.Solved, reviews.Assessed, reviews.Analysed, hints.Advised, frames.Failed,
}  # fmt: skip

ALLOWED = {
    Role.SPECTATOR: WATCHING,
    Role.PLAYER: PLAYING,
    Role.ORGANISER: ORGANISING,
    Role.OPERATOR: OPERATING,
    Role.HOUSE_BOT: SERVING,
}
"""From the least to the most trusted. A request that is not named here is open to nobody."""

STAFF = (Role.OPERATOR, Role.ORGANISER)
PUPIL_ACTIONS = ("rename", "revoke", "delete")
ADJUDICATION_RULE = "Only the creator of an unrated match among other bots can adjudicate it."


def authorize(role: Role, request: Message) -> None:
    if type(request) not in ALLOWED[role]:
        raise _needs(next(other for other in ALLOWED if type(request) in ALLOWED[other]), role)


def authorize_new_review(role: Role) -> None:
    if role is Role.SPECTATOR:
        raise _needs(Role.PLAYER, role)


def authorize_over_player(role: Role, player: str, action: str, other: Account) -> None:
    is_pupil = other.teacher == player and Role(other.role) not in STAFF
    if role is not Role.OPERATOR and not (is_pupil and action in PUPIL_ACTIONS):
        raise _forbidden("An organiser can only rename, sign out and delete its own pupils.")
    if other.player == player and action in ("ban", "delete"):
        raise _forbidden(f"You cannot {action} yourself.")


def authorize_invitation(role: Role, offered: Role) -> None:
    if offered in STAFF and role is not Role.OPERATOR:
        raise _needs(Role.OPERATOR, role)


def authorize_over_contest(role: Role, player: str, organiser: str) -> None:
    if role is not Role.OPERATOR and (role, player) != (Role.ORGANISER, organiser):
        raise _forbidden("Only the tournament's organiser, or the operator, can do that.")


def sees_all_players(role: Role) -> bool:
    return role is Role.OPERATOR


def outranks(role: Role, other: Role) -> bool:
    return list(ALLOWED).index(role) > list(ALLOWED).index(other)


def _needs(needed: Role, role: Role) -> PlayoutError:
    return _forbidden(f"That takes the role of {needed}, and yours is {role}.")


def authorize_in_match(player: str, request: Message, match: Match) -> None:
    MATCH_RULES.get(type(request), _seated)(player, match)


def authorize_rematch(player: str, match: Snapshot, terms: Terms) -> None:
    if player not in (terms.creator, *(held.player for held in match.seats.values() if held)):
        raise not_seated()
    if terms.imported:
        raise _forbidden("The players of an imported game are not here.")


def authorize_own_seat(role: Role) -> None:
    if role is Role.HOUSE_BOT:
        raise _forbidden("A house bot takes only the seats it is offered.")


def authorize_adjudication(match: Match) -> None:
    """Asked of a match that is not yet created, whose bots have yet to sit down."""
    if match.rated or len(match.terms.bot_seats) < len(match.seats):
        raise _forbidden(ADJUDICATION_RULE)


def may_use_house_names(role: Role) -> bool:
    return role in (Role.OPERATOR, Role.HOUSE_BOT)


def may_exceed_quota(role: Role) -> bool:
    return role is Role.OPERATOR


def speaks_for_all(role: Role, player: str, owners: Collection[str | None]) -> bool:
    """Whether a creator may have a match rated on any terms, given the owner of each seat's bot."""
    return role is Role.OPERATOR or all(owner == player for owner in owners)


def may_stake_ratings(player: str, match: Match, owners: Collection[str | None]) -> bool:
    """People agree to a rated match by sitting down, but a bot takes any seat that it is offered.

    So a creator stakes a bot's rating only along with its own or its own bot's, or where it has no
    say in the result: among house bots, with no clock to choose.
    """
    terms = match.terms
    if match.seats_of(player) or player in owners or not terms.bot_seats:
        return True
    only_house = len(terms.bot_seats) == len(match.seats) and not terms.invited
    return only_house and not (terms.clock or terms.move_time)


def not_seated() -> PlayoutError:
    return PlayoutError("You hold no seat in this match.", "not_seated")


def _forbidden(message: str) -> PlayoutError:
    return PlayoutError(message, "not_allowed")


def _anyone(player: str, match: Match) -> None:
    """The referee knows which seats are free, and for whom."""


def _seated(player: str, match: Match) -> None:
    if not match.seats_of(player):
        raise not_seated()


def _seated_in_casual(player: str, match: Match, what: str) -> None:
    _seated(player, match)
    require_unfinished(match)
    if not match.casual:
        raise _forbidden(f"{what} are for unrated matches outside tournaments.")


def _other_people(player: str, match: Match) -> list[str]:
    held = match.seats.items()
    return [seat for seat, who in held if who and who.kind == "human" and who.player != player]


def _may_agree_to_hints(player: str, match: Match) -> None:
    _seated_in_casual(player, match, "Hints")


def _may_have_hint(player: str, match: Match) -> None:
    _may_agree_to_hints(player, match)
    others = _other_people(player, match)
    if others and not {*others, *match.seats_of(player)} <= set(match.hints):
        raise _forbidden("Between people, there are hints only once all have agreed to them.")


def _may_take_back(player: str, match: Match) -> None:
    _seated_in_casual(player, match, "Take-backs")
    if _other_people(player, match):
        raise _forbidden("Moves are taken back only against bots.")


def _may_abort(player: str, match: Match) -> None:
    seats = match.seats_of(player)
    if not seats and player != match.terms.creator:
        raise not_seated()
    require_unfinished(match)
    if match.terms.hosted:
        raise _forbidden("A tournament's game cannot be called off; you can resign.")
    if last_ply(match, seats) is not None:
        raise _forbidden("You have already moved; you can resign.")
    if not seats and match.status == "live" and (match.binding or _other_people(player, match)):
        raise _forbidden("A creator cannot abort play that people or others' ratings are in.")


def _may_adjudicate(player: str, match: Match) -> None:
    require_unfinished(match)
    others_bots = all(
        who and who.kind == "bot" and who.player != player for who in match.seats.values()
    )
    if player != match.terms.creator or match.rated or match.terms.hosted or not others_bots:
        raise _forbidden(ADJUDICATION_RULE)


MATCH_RULES: dict[type[Message], Callable[[str, Match], None]] = {
    requests.Join: _anyone,
    requests.Decline: _anyone,
    requests.Abort: _may_abort,
    requests.Takeback: _may_take_back,
    hints.Hint: _may_have_hint,
    hints.AllowHints: _may_agree_to_hints,
    standings.Adjudicate: _may_adjudicate,
}
"""Any other command needs a seat."""
