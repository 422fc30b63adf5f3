"""The unfinished matches, and the one path by which a change reaches the disk and then people."""

import logging
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial

from playout.errors import PlayoutError
from playout.protocol.frames import Event, encode
from playout.protocol.replies import Moved
from playout_server.live.clock import ServerClock
from playout_server.live.live_match import LiveMatch
from playout_server.live.players import Caller, OnlinePlayers
from playout_server.messaging import Deferred
from playout_server.referee.match import Match
from playout_server.referee.transition import Transition
from playout_server.store.changes import HOLD, Change, Closed, Opened
from playout_server.store.errors import ConflictError
from playout_server.store.group_commit import GroupCommitter
from playout_server.store.sides import sides_of
from playout_server.visibility import visible_events

log = logging.getLogger(__name__)


def change_of(transition: Transition, at: float, earlier: Sequence[bytes] = ()) -> Change:
    """What the store is to write. `earlier` are the transition's events that are JSON already."""
    match, terms = transition.match, transition.match.terms
    events = [*earlier, *map(encode, transition.events)]
    first_seq, opened, closed = match.seq - len(events) + 1, None, None
    if first_seq == 1:
        opened = Opened(terms.game, terms.unlisted, terms.model_dump_json(), terms.rematch_of)
    if match.outcome:
        seated = [occupant.player for occupant in match.occupants()]
        players = [] if terms.imported else list({terms.creator, *seated})
        last = match.snapshot(transition.now)
        sides, snapshot = sides_of(last), last.model_dump_json()
        closed = Closed(snapshot, players, sides, match.rated, terms.tournament, terms.creator)
    return Change(match.id, first_seq, events, at, opened, closed)


class LiveMatches:
    def __init__(self, writes: GroupCommitter, online: OnlinePlayers, clock: ServerClock) -> None:
        self._writes = writes
        self._online = online
        self._clock = clock
        self._by_player: dict[str, dict[str, LiveMatch]] = {}
        self._lingering: dict[str, set[Caller]] = {}
        self.by_id: dict[str, LiveMatch] = {}
        self.rematches: dict[str, LiveMatch] = {}
        """A finished match → its unfinished rematch."""
        self.seats_held: Counter[str] = Counter()
        self.on_events: list[Callable[[LiveMatch, Sequence[bytes]], None]] = []
        """Told of every stored change, with its events as the public sees them."""
        self.on_clock: list[Callable[[LiveMatch], None]] = []
        """Told when a clock has been held or let run."""
        self.on_thinking: list[Callable[[LiveMatch, bytes], None]] = []
        """Told of each search that a bot on this server shows."""
        self.on_created: list[Callable[[LiveMatch], None]] = []
        self.on_seating: list[Callable[[LiveMatch], None]] = []
        """Told when a match appears, changes hands or ends."""

    def of(self, player: str) -> dict[str, LiveMatch]:
        """The unfinished matches that a player created, sits in or is invited to."""
        return self._by_player.get(player, {})

    def seating(self, player: str) -> list[LiveMatch]:
        """Those in which the player holds a seat."""
        own = self.of(player).values()
        return [live for live in own if live.stored.seq and live.stored.seats_of(player)]

    def resume(self, match: Match, *, interrupted: bool) -> LiveMatch:
        """Takes up a match from the store. It was `interrupted` if no server has been running."""
        live = self.add(match)
        if match.status == "live" and interrupted:
            live.awaited = set(match.seats)
        self._reseat(live, None)
        return live

    def suspend(self, live: LiveMatch) -> None:
        """Forgets a match that cannot go on. Listeners see it end, but it stays stored as it is."""
        self._count_seats(live.stored, -1)
        self._remove(live, live.stored)
        live.stored = Transition(live.stored, 0).call_off("suspended").match
        for listener in self.on_seating:
            listener(live)

    def create(
        self, transition: Transition, caller: Caller | None, change: Change | None = None
    ) -> Deferred:
        unborn = transition.match.copy()
        unborn.seq, unborn.outcome = 0, None
        return self.commit(self.add(unborn), transition, caller, change)

    def commit(
        self,
        live: LiveMatch,
        transition: Transition,
        caller: Caller | None = None,
        change: Change | None = None,
    ) -> Deferred:
        """Stores a transition, and only then lets anyone hear of it.

        Its first event is the reply, which `caller` therefore does not get as a follower.
        """
        change = change or change_of(transition, self._clock.site_time(transition.now))
        live.head, reply = transition.match, Deferred()
        self._writes.append(change, partial(self._settle, live, transition, change, caller, reply))
        return reply

    def set_clock(self, live: LiveMatch, match: Match) -> None:
        """Holds a clock or lets it run. That is logged, unless the match has no time to keep."""
        if not match.is_timed:
            live.head = live.stored = match
            return
        live.head, notice = match, encode(match.clock_notice(match.since))
        change = Change(live.id, HOLD, [notice], self._clock.site_time(match.since))
        self._writes.append(change, partial(self._settle_clock, live, match))

    def take_clock(self, live: LiveMatch, match: Match) -> None:
        live.stored, live.delay = match, 0
        if match.clocks:
            live.tell(encode(match.clock_notice(self._clock.now())))

    def drop_pending(self, match: str) -> bool:
        """Forgets the changes that were on their way to the disk. False if there were none."""
        if (live := self.by_id.get(match)) is None or live.head is live.stored:
            return False
        live.head = live.stored
        if live.stored.seq == 0:
            self._remove(live, live.stored)
        return True

    def linger(self, caller: Caller, finished: str | None) -> None:
        """Notes the finished match that a caller is looking at."""
        if caller.last_finished:
            self._lingering[caller.last_finished].remove(caller)
            if not self._lingering[caller.last_finished]:
                del self._lingering[caller.last_finished]
        caller.last_finished = finished if caller.active else None
        if caller.last_finished:
            self._lingering.setdefault(caller.last_finished, set()).add(caller)

    def lingering_at(self, finished: str) -> Collection[Caller]:
        return self._lingering.get(finished, ())

    def forget(self, caller: Caller) -> None:
        for match in list(caller.following):
            self.by_id[match].unfollow(caller)
        self.linger(caller, None)

    def add(self, match: Match) -> LiveMatch:
        live = self.by_id[match.id] = LiveMatch(match)
        if match.terms.rematch_of:
            self.rematches[match.terms.rematch_of] = live
        self._index(live, set(), match.involved())
        self._clock.tick_while(self.by_id.__len__)
        return live

    def _settle(
        self,
        live: LiveMatch,
        transition: Transition,
        change: Change,
        caller: Caller | None,
        reply: Deferred,
        failure: PlayoutError | None,
    ) -> None:
        if failure is None:
            self.announce(live, transition.match, transition.events, change.frames, caller, reply)
            return
        if not isinstance(failure, ConflictError):
            self._roll_back(live, transition)
        reply.resolve(failure)

    def _settle_clock(self, live: LiveMatch, match: Match, failure: PlayoutError | None) -> None:
        if isinstance(failure, ConflictError):
            return
        if failure:
            live.head = live.stored
            if match.seq != live.stored.seq:
                return
            live.head = match  # It holds here all the same, and the next move makes it good.
        self.take_clock(live, match)
        for listener in self.on_clock:
            listener(live)

    def announce(
        self,
        live: LiveMatch,
        match: Match,
        logged: Sequence[Event],
        frames: Sequence[bytes],
        caller: Caller | None = None,
        reply: Deferred | None = None,
    ) -> None:
        """Passes on events that are stored, by this server or by another."""
        before = live.stored
        created = before.seq == 0
        reseated = created or match.seats is not before.seats
        if created and caller:
            live.follow(caller)
        if reseated:
            self._gather(live, match)
        live.stored = match
        if created or match.since != before.since:
            live.delay = self._clock.now() - match.since
        events = visible_events(match, logged, frames)
        if reply:
            reply.resolve(events[0])
        live.tell(events[0], but=caller)
        for event in events[1:]:
            live.tell(event)
        if before.clocks and match.running and not before.running and before.status == "live":
            live.tell(encode(match.clock_notice(self._clock.now())))
        if reseated or match.outcome:
            self._reseat(live, before)
        for on_created in self.on_created if created else ():
            on_created(live)
        for on_events in self.on_events:
            on_events(live, events)

    def _roll_back(self, live: LiveMatch, transition: Transition) -> None:
        live.head = live.stored
        if live.stored.seq == 0:
            self._remove(live, live.stored)
        elif isinstance(transition.events[0], Moved) and live.stored.running:
            at = transition.now - live.delay
            live.head = live.stored.with_clock(False, "storage", at, self._clock.now())
            self.take_clock(live, live.head)

    def _gather(self, live: LiveMatch, match: Match) -> None:
        """Those who sit in a match follow it, on all their connections."""
        for occupant in match.occupants():
            if player := self._online.by_id.get(occupant.player):
                for caller in player.callers:
                    live.follow(caller)

    def _reseat(self, live: LiveMatch, before: Match | None) -> None:
        match = live.stored
        if before and before.seq:
            self._count_seats(before, -1)
        if match.outcome:
            log.debug("Match %s ended: %s", match.id, match.outcome.reason)
            self._remove(live, before or match)
        else:
            self._count_seats(match, 1)
            self._index(live, (before or match).involved(), match.involved())
        for listener in self.on_seating:
            listener(live)

    def _count_seats(self, match: Match, step: int) -> None:
        for occupant in match.occupants():
            self.seats_held[occupant.player] += step
            if not self.seats_held[occupant.player]:
                del self.seats_held[occupant.player]

    def _remove(self, live: LiveMatch, indexed: Match) -> None:
        if self.by_id.pop(live.id, None):
            if self.rematches.get(finished := indexed.terms.rematch_of or "") is live:
                del self.rematches[finished]
            self._index(live, indexed.involved(), set())
            for caller in list(live.followers):
                live.unfollow(caller)
                self.linger(caller, live.id)

    def _index(self, live: LiveMatch, before: set[str], after: set[str]) -> None:
        for player in after - before:
            self._by_player.setdefault(player, {})[live.id] = live
        for player in before - after:
            del self._by_player[player][live.id]
            if not self._by_player[player]:
                del self._by_player[player]
