"""From the seats that a `create` wishes for to those who get them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from playout.errors import PlayoutError, quoted
from playout.game import Game
from playout.protocol.parts import Occupant
from playout.protocol.requests import Create
from playout.spec import Spec, SpecError
from playout_server.live.players import Caller, OnlinePlayers
from playout_server.names import guest_name, plain
from playout_server.permissions import authorize_own_seat
from playout_server.settings import Limits
from playout_server.store.accounts import Account, Accounts

Guests = Mapping[str, Account | None]
"""Each name that a request invites, and the player that was found for it."""


@dataclass
class SeatPlan:
    """Who is to sit where."""

    seats: dict[str, Occupant | None]
    owners: dict[str, str | None]
    """Seat → the owner of the bot that is invited to it."""
    reserved: dict[str, str] = field(default_factory=dict)
    invited: dict[str, str] = field(default_factory=dict)
    bot_seats: list[str] = field(default_factory=list)

    @property
    def invites_a_person(self) -> bool:
        return any(seat not in self.bot_seats for seat in self.invited)


@dataclass
class SeatPlanner:
    online: OnlinePlayers
    accounts: Accounts
    limits: Limits

    def guests_online(self, request: Create) -> Guests:
        names = filter(None, map(_invited_name, request.seats.values()))
        return {name: self._find_online(name) for name in names}

    async def guests(self, request: Create) -> Guests:
        return {
            name: found or await self.accounts.named(name)
            for name, found in self.guests_online(request).items()
        }

    def plan(self, caller: Caller, game: type[Game], request: Create, guests: Guests) -> SeatPlan:
        order = game.read_seats(request.seats)
        plan = SeatPlan(dict.fromkeys(order), dict.fromkeys(order))
        for seat in order:
            wish = request.seats[seat].strip()
            guest = self._guest(game, _invited_name(wish), guests) if wish[:1] == "@" else None
            if wish == "me" or (guest and guest.player == caller.player.id):
                authorize_own_seat(caller.role)
                plan.seats[seat] = caller.player.occupant
            elif guest:
                plan.reserved[seat], plan.invited[seat] = f"@{guest.name}", guest.player
                if guest.kind == "bot":
                    plan.bot_seats.append(seat)
                    plan.owners[seat] = self.online.by_id[guest.player].owner
            elif wish != "open":
                plan.reserved[seat] = checked_spec(wish, game, self.limits)
                plan.bot_seats.append(seat)
        return plan

    def _find_online(self, name: str) -> Account | None:
        """A guest that asked for a house bot's name is found under that name too."""
        player = self.online.named(name) or self.online.named(guest_name(name))
        return Account(player.id, player.occupant.name, player.occupant.kind) if player else None

    def _guest(self, game: type[Game], name: str, guests: Guests) -> Account:
        if (guest := guests.get(name)) is None:
            raise PlayoutError(f"Nobody here is called {quoted(name)}.", "unknown_player")
        player = self.online.by_id.get(guest.player)
        if player is None and guest.kind == "bot":
            raise PlayoutError(f"The bot {quoted(name)} is not connected.", "unavailable")
        if player and player.occupant.house:
            message = f"{quoted(name)} is a house bot; seat one with a spec, such as mcts."
            raise PlayoutError(message, "unavailable")
        if player and not player.plays(game.id):
            raise PlayoutError(f"{quoted(name)} does not play {game.id}.", "unavailable")
        return guest


def _invited_name(wish: str) -> str:
    """Empty unless the wish is an `@name`."""
    return plain(wish).lstrip("@ ") if wish.strip().startswith("@") else ""


def checked_spec(text: str, game: type[Game], limits: Limits) -> str:
    """A spec from the network, tidied, if it names a house kind and stays within the caps."""
    spec = Spec.parse(text)
    asked = spec.house_settings(game)
    for key in ("sims", "movetime", "threads", "memory"):
        value, cap = getattr(asked, key), getattr(limits, f"house_{key}")
        if value is not None and value > cap:
            raise SpecError(f"House bots here take {key} up to {cap:,}, not {value:,}.", "over_cap")
    return str(spec)
