"""Messages to JSON text and back."""

from functools import cache
from typing import Annotated, Literal, TypeVar, cast

from pydantic import Field, TypeAdapter, ValidationError

from playout.errors import PlayoutError, first_problem, quoted
from playout.protocol import (
    admin,
    contests,
    hints,
    lab,
    players,
    puzzles,
    replies,
    requests,
    reviews,
    standings,
    uploads,
)
from playout.protocol.base import Message


class Failed(Message):
    """A house bot cannot answer what the server passed to it; the asker gets an `error`."""

    type: Literal["failed"] = "failed"
    code: Annotated[str, Field(max_length=64)]
    message: Annotated[str, Field(max_length=500)]


class Cancel(Message):
    """Tells a house bot that nobody waits any longer for the job with this `id`. Not answered."""

    type: Literal["cancel"] = "cancel"


Job = lab.Trace | puzzles.Solve | reviews.Assess | reviews.Analyse
"""Requests that the server passes on to a house bot, under an `id` of its own."""

JobAnswer = lab.Traced | puzzles.Solved | reviews.Assessed | reviews.Analysed

ClientMessage = (
    requests.Hello
    | requests.Ready
    | requests.Ping
    | requests.Create
    | requests.Join
    | requests.Decline
    | requests.Watch
    | requests.Unwatch
    | requests.Move
    | requests.Think
    | requests.Resign
    | requests.Abort
    | requests.Draw
    | requests.Takeback
    | requests.Rematch
    | requests.ListGames
    | requests.ListLobby
    | requests.ListMine
    | requests.ListHistory
    | requests.Inspect
    | requests.Export
    | hints.Hint
    | hints.AllowHints
    | reviews.Review
    | players.ShowProfile
    | players.Link
    | players.SignOut
    | uploads.Upload
    | uploads.UploadFile
    | standings.Publish
    | standings.Adjudicate
    | standings.ListTournaments
    | standings.ListRatings
    | contests.Organise
    | contests.Enter
    | contests.Withdraw
    | contests.Direct
    | admin.ListPlayers
    | admin.ManagePlayer
    | admin.Invite
    | admin.WithdrawInvitations
    | admin.Enrol
    | admin.Reissue
    | admin.ManageMatch
    | admin.Configure
    | admin.ShowOverview
    | admin.ListActs
    | admin.Prune
    | Job
    | JobAnswer
    | hints.Advised
    | Failed
)

Event = replies.Snapshot | replies.Moved | replies.Proposed | replies.Ended
"""A match's log, numbered by `seq` from 1."""

ServerMessage = (
    replies.Welcome
    | replies.Ok
    | replies.Error
    | replies.Offer
    | Event
    | replies.Thinking
    | replies.Presence
    | replies.Clock
    | replies.Rematched
    | replies.RematchClosed
    | replies.Synced
    | replies.Upstream
    | replies.Outage
    | replies.Games
    | replies.Lobby
    | replies.Mine
    | replies.History
    | replies.Inspected
    | replies.Exported
    | hints.Hinted
    | hints.Advise
    | Cancel
    | reviews.Reviewing
    | reviews.Reviewed
    | players.Profile
    | players.Linked
    | uploads.Imported
    | uploads.FileImported
    | standings.Tournaments
    | standings.Standings
    | standings.Leaderboard
    | admin.Players
    | admin.Invited
    | admin.SignInCodes
    | admin.Configured
    | admin.Overview
    | admin.Acts
    | admin.Pruned
    | Job
    | JobAnswer
)

T = TypeVar("T")


@cache
def client_messages() -> TypeAdapter[ClientMessage]:
    return TypeAdapter(Annotated[ClientMessage, Field(discriminator="type")])


@cache
def server_messages() -> TypeAdapter[ServerMessage]:
    return TypeAdapter(Annotated[ServerMessage, Field(discriminator="type")])


def encode(message: Message) -> bytes:
    """UTF-8 JSON, to be sent as a text frame."""
    return message.__pydantic_serializer__.to_json(message)


def read_client_message(frame: str | bytes) -> ClientMessage:
    return _read(client_messages(), frame)


def read_server_message(frame: str | bytes) -> ServerMessage | None:
    """The message, or None for a type from a later version."""
    try:
        return _read(server_messages(), frame)
    except PlayoutError as error:
        if error.code == "unknown_type":
            return None
        raise


def _read(messages: TypeAdapter[T], frame: str | bytes) -> T:
    try:
        return cast(T, messages.validator.validate_json(frame))
    except ValidationError as error:
        problem = error.errors(include_url=False, include_input=False)[0]
        if problem["loc"]:
            message = f"Bad {problem['loc'][0]} message, at {first_problem(error, skip=1)}."
            raise PlayoutError(message, "bad_message") from None
        if problem["type"] == "json_invalid":
            message = f"The frame is not JSON: {problem['ctx']['error']}."
            raise PlayoutError(message, "bad_json") from None
        if problem["type"] == "union_tag_invalid":
            message = f"There is no message of type {quoted(problem['ctx']['tag'])}."
            raise PlayoutError(message, "unknown_type") from None
        raise PlayoutError("A message is a JSON object with a 'type'.", "bad_message") from None
