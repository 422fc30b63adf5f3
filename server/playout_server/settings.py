"""What an operator decides."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from playout.client.address import DEFAULT_HOST, DEFAULT_PORT
from playout.folders import DataFolder
from playout.game import Game


def _limit(default: float, description: str) -> Any:
    return Field(default, gt=0, le=10**12, description=description)


class Limits(BaseModel):
    """Every bound that the server keeps. The defaults sit above real use."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    message_bytes: int = _limit(2**18, "The size of one message")
    house_message_bytes: int = _limit(2**20, "The size of one message from a house bot")
    messages_per_second: int = _limit(5000, "Messages on one connection; house bots have no limit")
    thinking_per_second: int = _limit(100, "`thinking` frames passed on for one match")
    backlog_bytes: int = _limit(2**23, "Unread output after which a connection is dropped")
    connections: int = _limit(20_000, "Connections in all")
    connections_per_address: int = _limit(1000, "Connections from one address, loopback excepted")
    matches: int = _limit(50_000, "Unfinished matches in all")
    matches_per_player: int = _limit(1000, "Unfinished matches that a player created or sits in")
    stored_bytes_per_player: int = _limit(
        2**32, "What one player's finished matches and imports take up; the operator has no limit"
    )
    watches: int = _limit(2000, "Matches that one connection watches")
    jobs: int = _limit(16, "Unanswered requests of one connection to the house bots")
    hints_per_minute: int = _limit(30, "Hints for one player")
    reviews: int = _limit(3, "Reviews under way for one player")
    reviews_per_hour: int = _limit(30, "New reviews for one player; the operator has no limit")
    import_bytes: int = _limit(2**22, "A file that is dropped on the page, once it is unpacked")
    mqtt_catch_up: int = _limit(100_000, "The most events that MQTT gets late, after an outage")

    hello_seconds: float = _limit(30, "Time for a new connection to say `hello`")
    heartbeat_seconds: float = _limit(20, "Time between pings, and to answer one")
    lag_seconds: float = Field(
        0.25, ge=0, le=60, description="The most network lag that one move is not charged"
    )
    grace_seconds: float = _limit(
        120, "How long a person may be away from a match that is not casual"
    )
    bot_grace_seconds: float = _limit(60, "How long a bot may be away before forfeiting")
    handover_seconds: float = _limit(5, "Wait for a house bot before another is offered its seat")
    open_seconds: float = _limit(3600, "How long a match waits for people to sit down")
    offer_seconds: float = _limit(600, "How long a match waits for bots to sit down")
    move_seconds: float = _limit(604_800, "A person's time for a move where there is no clock")
    bot_move_seconds: float = _limit(1800, "A bot's time for a move where there is no clock")
    job_seconds: float = _limit(60, "A house bot's time for a request such as `trace` or `hint`")
    link_seconds: float = _limit(600, "How long a link to a second device is good for")

    house_sims: int = _limit(10_000_000, "The largest `sims` in a house bot's spec")
    house_movetime: int = _limit(60_000, "The largest `movetime` in a house bot's spec, in ms")
    house_threads: int = _limit(8, "The most `threads` in a house bot's spec")
    house_memory: int = _limit(1024, "The largest `memory` in a house bot's spec, in MB")


@dataclass(frozen=True)
class Settings:
    data: DataFolder
    host: str = DEFAULT_HOST
    port: int = DEFAULT_PORT
    """0 takes any free port."""
    key: str | None = field(default=None, repr=False)
    """If set, every `hello` must carry it."""
    origins: Sequence[str] = ()
    """Names that the server goes by, and other sites whose pages may connect. `*` allows all."""
    trusted_proxies: Sequence[str] = ()
    """Addresses or networks whose `X-Forwarded-For` and `X-Forwarded-Host` are believed."""
    mqtt: str | None = field(default=None, repr=False)
    database: str | None = field(default=None, repr=False)
    """A PostgreSQL URL, in the place of the data folder's own database."""
    limits: Limits = field(default_factory=Limits)
    static: Path | None = None
    """The folder that holds the web page."""
    expect_house: bool = False
    """House bots are on their way: seats wait for them, and so does `/healthz`."""
    games: Sequence[type[Game]] = ()
    """Hosted besides the installed games."""
