"""The unfinished matches, and the one path by which a change reaches the disk and then people."""

import logging
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial

from playout.protocol.frames import encode
from playout.protocol.replies import Moved
from playout_server.live.clock import ServerClock
from playout_server.live.live_match import LiveMatch
from playout_server.live.players import Caller, OnlinePlayers
from playout_server.messaging import Deferred
from playout_server.referee.match import Match
from playout_server.referee.transition import Transition
from playout_server.store.errors import StorageError
from playout_server.store.event_log import Change, Closed, Opened
from playout_server.store.group_commit import GroupCommitter
from playout_server.store.sides import sides_of
from playout_server.visibility import visible_events

log = logging.getLogger(__name__)


def change_of(transition: Transition, earlier: Sequence[bytes] = ()) -> Change:
    """What the store is to write. `earlier` are the transition's events that are JSON already."""
    match, terms = transition.match, transition.match.terms
    events = [*earlier, *map(encode, transition.events)]
    first_seq, opened, closed = match.seq - len(events) + 1, None, None
    if first_seq == 1:
        opened = Opened(terms.game, terms.unlisted, terms.model_dump_json().encode())
    if match.outcome:
        seated = [occupant.player for occupant in match.occupants()]
        players = [] if terms.imported else list({terms.creator, *seated})
        last = match.snapshot(transition.now)
        closed = Closed(
            encode(last), players, sides_of(last), match.rated, terms.tournament, terms.creator
        )
    return Change(match.id, first_seq, events, opened, closed)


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

    def resume(self, match: Match) -> LiveMatch:
        """Takes up a match from the store."""
        live = self._add(match)
        if match.status == "live":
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
        return self.commit(self._add(unborn), transition, caller, change)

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
        change, reply = change or change_of(transition), Deferred()
        live.head = transition.match
        self._writes.append(change, partial(self._settle, live, transition, change, caller, reply))
        return reply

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

    def _add(self, match: Match) -> LiveMatch:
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
        failure: StorageError | None,
    ) -> None:
        if failure:
            self._roll_back(live, transition)
            reply.resolve(failure)
            return
        before, match = live.stored, transition.match
        created = before.seq == 0
        reseated = created or match.seats is not before.seats
        if created and caller:
            live.follow(caller)
        if reseated:
            self._gather(live, match)
        live.stored = match
        if created or match.since != before.since:
            live.delay, live.clock_reason = self._clock.now() - match.since, None
        events = visible_events(match, transition.events, change.frames)
        reply.resolve(events[0])
        live.tell(events[0], but=caller)
        for event in events[1:]:
            live.tell(event)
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
        elif isinstance(transition.events[0], Moved) and live.stored.status == "live":
            live.hold_clock(transition.now - live.delay, "storage")
            live.tell_of_clock(transition.now)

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
            self.rematches.pop(indexed.terms.rematch_of or "", None)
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
