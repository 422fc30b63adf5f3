"""Shares seats out among the house bots, and finds a new bot for one that is gone or silent.

A server offers seats only to its own bots. Where several do, the first to sit down has the seat.
"""

import asyncio
from collections import Counter, defaultdict, deque
from itertools import islice
from typing import NamedTuple

from playout.errors import PlayoutError
from playout_server.live.attendance import Attendance
from playout_server.live.clock import ServerClock
from playout_server.live.invitations import offer
from playout_server.live.live_match import LiveMatch
from playout_server.live.matches import LiveMatches
from playout_server.live.players import OnlinePlayers, Player
from playout_server.referee.match import Match
from playout_server.settings import Settings

KEPT_SHARE, FEW_MATCHES = 1 / 8, 4
"""This much of a bot's room is kept for players with fewer matches than that on house bots."""


class Offered(NamedTuple):
    bot: Player
    when: float


class HouseBots:
    def __init__(
        self,
        matches: LiveMatches,
        attendance: Attendance,
        online: OnlinePlayers,
        clock: ServerClock,
        settings: Settings,
    ) -> None:
        self._matches = matches
        self._online = online
        self._clock = clock
        self._expected = settings.expect_house
        self._patience = settings.limits.handover_seconds
        self._offers: dict[LiveMatch, dict[str, Offered]] = {}
        self._offered: Counter[Player] = Counter()
        self._queues: defaultdict[tuple[str, str], dict[LiveMatch, None]] = defaultdict(dict)
        """For each creator and game, the matches that wait for a bot with room, oldest first."""
        self._orphans: dict[LiveMatch, None] = {}
        """Live matches whose house bot is away."""
        self._paused: dict[LiveMatch, list[str]] = {}
        """Matches that wait for a person to come back, with their house bots."""
        self._paused_seats: Counter[str] = Counter()
        self._timer: asyncio.TimerHandle | None = None
        self.bots: list[Player] = []
        attendance.on_change.append(self._review)
        # Ahead of `attendance`, whose news must find the list of bots up to date.
        online.on_change.insert(0, self._note_player)

    def require(self, game: str) -> None:
        """Refuses a request that no house bot could serve."""
        coming = self._expected and not self.bots
        if not coming and not any(bot.plays(game) for bot in self.bots):
            message = f"No house bot that plays {game} is connected to this server."
            raise PlayoutError(message, "no_house_bot")

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def deserted(self, live: LiveMatch) -> list[str]:
        """The seats that another house bot may take over."""
        seats, due = live.head.seats, self._clock.now() - self._patience
        return [
            seat
            for seat, left in live.absences.items()
            if left <= due
            and (held := seats[seat])
            and held.house
            and not self._is_here(held.player)
        ]

    def has_offer(self, live: LiveMatch, bot: Player) -> bool:
        return bot in _bots(self._offers.get(live, {}))

    def _note_player(self, player: Player) -> None:
        if player.occupant.kind != "bot":
            return
        before = self.bots
        self.bots = [bot for bot in before if self._online.is_online(bot)]
        if player.occupant.house and self._online.is_online(player) and player not in before:
            self.bots.append(player)
        if self.bots != before:
            for live in list(self._offers):
                self._review(live)
            self._sweep()

    def _review(self, live: LiveMatch) -> None:
        """Brings the offers up to date with a match."""
        match = live.stored
        if not match.terms.bot_seats:
            return
        self._count_paused(live)
        vacancies = self._vacancies(live)
        for seat, (bot, _) in list(self._offers.get(live, {}).items()):
            if seat not in vacancies or bot not in self.bots:
                self._withdraw(live, seat)
        away = (match.seats[seat] for seat in live.absences)
        _keep(self._orphans, live, not match.outcome and any(o and o.house for o in away))
        unoffered = vacancies.keys() - self._offers.get(live, {}).keys()
        queue = self._queues[match.terms.creator, match.terms.game]
        _keep(queue, live, bool(unoffered) and match.status == "open")
        if unoffered and match.status == "live":
            self._place(live)
        self._serve_queues()

    def _count_paused(self, live: LiveMatch) -> None:
        """Such a match may wait for days, and takes none of its bots' room meanwhile."""
        match = live.stored
        self._paused_seats -= Counter(self._paused.pop(live, ()))
        away = (match.seats[seat] for seat in live.absences)
        if not match.outcome and any(held and held.kind == "human" for held in away):
            self._paused[live] = [held.player for held in match.occupants() if held.house]
            self._paused_seats.update(self._paused[live])

    def _is_here(self, player: str) -> bool:
        return any(bot.id == player for bot in self.bots)

    def _vacancies(self, live: LiveMatch) -> dict[str, str]:
        """Seat → spec."""
        match = live.stored
        if match.outcome:
            return {}
        if match.status == "live":
            held = ((seat, match.seats[seat]) for seat in self.deserted(live))
            return {seat: occupant.name for seat, occupant in held if occupant}
        invited = match.terms.invited
        return {seat: spec for seat, spec in match.reserved.items() if seat not in invited}

    def _serve_queues(self) -> None:
        """The queues take turns: one that has been served goes to the back."""
        turns = deque(self._queues.items())
        while turns:
            key, queue = turns.popleft()
            if not queue:
                del self._queues[key]
            elif self._place(live := next(iter(queue))):
                del queue[live], self._queues[key]
                self._queues[key] = queue
                turns.append((key, queue))
        if self._timer is None and (self._offers or self._orphans):
            self._timer = asyncio.get_running_loop().call_later(self._patience / 5, self._sweep)

    def _place(self, live: LiveMatch) -> bool:
        """Offers all of a match's vacancies or none, so that half-filled ones block no bot."""
        vacancies, plan = self._vacancies(live), dict[str, Player]()
        for seat in vacancies:
            if seat not in self._offers.get(live, {}):
                if (bot := self._least_busy(live, list(plan.values()))) is None:
                    return False
                plan[seat] = bot
        for seat, bot in plan.items():
            self._send(live, seat, vacancies[seat], bot)
        return True

    def _least_busy(
        self, live: LiveMatch, planned: list[Player], but: Player | None = None
    ) -> Player | None:
        choices = []
        for bot in self.bots:
            held = self._matches.seats_held[bot.id] - self._paused_seats[bot.id]
            busy = held + self._offered[bot]
            load = busy + planned.count(bot)
            room = self._has_room(bot, load, live.stored)
            # A bot with room for one seat would otherwise never get to play itself.
            alone = bot.capacity and busy == len(live.stored.seats_of(bot.id))
            if (
                (room or alone)
                and bot.callers
                and bot is not but
                and bot.plays(live.stored.terms.game)
            ):
                choices.append(((not room, not bot.ready, load), bot))
        return min(choices, key=lambda choice: choice[0])[1] if choices else None

    def _has_room(self, bot: Player, load: int, match: Match) -> bool:
        if bot.capacity is None or load < bot.capacity * (1 - KEPT_SHARE):
            return True
        return load < bot.capacity and (
            match.status == "live" or self._has_few(match.terms.creator)
        )

    def _has_few(self, creator: str) -> bool:
        on_house = (
            live
            for live in self._matches.of(creator).values()
            if live in self._offers or any(held.house for held in live.stored.occupants())
        )
        return len(list(islice(on_house, FEW_MATCHES))) < FEW_MATCHES

    def _send(self, live: LiveMatch, seat: str, spec: str, bot: Player) -> None:
        self._offers.setdefault(live, {})[seat] = Offered(bot, self._clock.now())
        self._offered[bot] += 1
        bot.send(offer(live.stored, seat, spec))

    def _withdraw(self, live: LiveMatch, seat: str) -> None:
        bot, _ = self._offers[live].pop(seat)
        self._offered[bot] -= 1
        if not self._offered[bot]:
            del self._offered[bot]
        if not self._offers[live]:
            del self._offers[live]

    def _sweep(self) -> None:
        self.stop()
        self._timer = None
        for live in list(self._orphans):
            self._review(live)
        overdue = self._clock.now() - self._patience
        for live, offers in list(self._offers.items()):
            for seat, (silent, when) in list(offers.items()):
                if when <= overdue and (spec := self._vacancies(live).get(seat)):
                    # With no other ready bot, the same one is reminded: its `join` may have failed.
                    other = self._least_busy(live, [], but=silent)
                    if (bot := other if other and other.ready else silent).ready:
                        self._withdraw(live, seat)
                        self._send(live, seat, spec, bot)
        self._serve_queues()


def _bots(offers: dict[str, Offered]) -> list[Player]:
    return [offered.bot for offered in offers.values()]


def _keep(matches: dict[LiveMatch, None], live: LiveMatch, wanted: bool) -> None:
    if wanted:
        matches[live] = None
    else:
        matches.pop(live, None)
