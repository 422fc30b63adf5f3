"""Who is online: players, and their connections."""

from collections.abc import Callable
from dataclasses import dataclass, field

from playout.protocol.parts import Occupant
from playout_server.messaging import Connection, Outgoing
from playout_server.names import name_key
from playout_server.permissions import Role
from playout_server.token_bucket import TokenBucket


@dataclass(eq=False, slots=True)
class Player:
    """Exists for as long as it has a connection to any server of the site."""

    id: str
    occupant: Occupant
    games: list[str] | None
    capacity: int | None
    ready: bool
    owner: str | None
    """The player who runs this bot, by the bot's own word."""
    since: float = 0
    """For a bot, when it connected, by the site's time."""
    settles: float = 0
    """Until then it may be fleeing from another server that has died, and is not flagged."""
    callers: set["Caller"] = field(default_factory=set)
    """Its connections to this server."""
    hints: TokenBucket | None = None

    def plays(self, game: str) -> bool:
        return self.games is None or game in self.games

    def send(self, message: Outgoing) -> None:
        for caller in self.callers:
            caller.connection.send(message)


@dataclass(eq=False, slots=True)
class Caller:
    """A connection that has said `hello`."""

    connection: Connection
    player: Player
    role: Role
    device: bytes
    """The hash of its token."""
    is_guest: bool = False
    """The site's rules give it its role."""
    following: set[str] = field(default_factory=set)
    """Unfinished matches."""
    last_finished: str | None = None
    """The finished match that it followed last, whose rematch it will hear of."""

    @property
    def active(self) -> bool:
        """False once it has left, or a newer connection has replaced it."""
        return self in self.player.callers


class OnlinePlayers:
    def __init__(self) -> None:
        self.by_id: dict[str, Player] = {}
        self.bots: dict[str, Player] = {}
        self.elsewhere: dict[str, dict[str, Player]] = {}
        """Player → each other server that it is connected to → the player as it is there."""
        self._by_name: dict[str, Player] = {}
        self.on_change: list[Callable[[Player], None]] = []
        """Told when a player has come, gone or become ready."""

    def named(self, name: str) -> Player | None:
        return self._by_name.get(name_key(name))

    def callers(self) -> list[Caller]:
        return [caller for player in self.by_id.values() for caller in player.callers]

    def is_online(self, player: Player) -> bool:
        return self.by_id.get(player.id) is player

    def add(self, player: Player) -> None:
        """Takes the place of any player with its id."""
        if earlier := self.by_id.get(player.id):
            del self._by_name[name_key(earlier.occupant.name)]
        self.by_id[player.id] = self._by_name[name_key(player.occupant.name)] = player
        if player.occupant.kind == "bot":
            self.bots[player.id] = player
        self.changed(player)

    def rename(self, player: Player, occupant: Occupant) -> None:
        del self._by_name[name_key(player.occupant.name)]
        self._by_name[name_key(occupant.name)], player.occupant = player, occupant

    def review(self, player: Player) -> None:
        """It has lost a connection, here or elsewhere."""
        if player.callers or not self.is_online(player):
            return
        if others := self.elsewhere.get(player.id):
            self.add(max(others.values(), key=lambda other: other.since))
            return
        del self.by_id[player.id], self._by_name[name_key(player.occupant.name)]
        self.bots.pop(player.id, None)
        self.changed(player)

    def changed(self, player: Player) -> None:
        for listener in self.on_change:
            listener(player)
