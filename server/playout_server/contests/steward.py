"""Takes one running tournament a step further: draws its rounds, and starts its games."""

import asyncio
import math
from contextlib import suppress

from playout.tournament.ledger import Board
from playout.tournament.pairing import Table, ladder_round, round_robin, swiss_round
from playout_server.contests import boards
from playout_server.contests.record import ContestRecord
from playout_server.referee import seating
from playout_server.state import ServerState
from playout_server.store.errors import ConflictError

PUBLISH_SECONDS = 0.5


class Steward:
    def __init__(self, record: ContestRecord, state: ServerState) -> None:
        self.record = record
        self._state = state
        self._game = state.games.find(record.plan.game)
        self._away_since: dict[int, float] = {}
        self._last_play = self._publish_at = -math.inf
        self._published: object = None

    async def step(self) -> bool:
        """Returns whether the next step is due at once."""
        record, desk = self.record, self._state.contests
        # Before the results are read, so that a game that ends meanwhile is in one or the other.
        in_play = set(desk.in_play(record))
        await record.refresh()
        if record.status != "running":
            await desk.close_books(record)
            return False
        await self._publish_changes()
        here = self._call_the_roll()
        due = [b for b in record.ledger.undecided if b not in in_play and self._is_due(b, here)]
        if not (due or in_play):
            return await self._draw(here)
        self._last_play = self._state.clock.now()
        if ready := self._choose(due, in_play, here):
            await asyncio.gather(*(self._start(board, set()) for board in ready))
        elif not in_play:
            # Only now, so that one who is away can come back for as long as others are playing.
            lost = [(board, late) for board in due if (late := self._too_late(board))]
            await asyncio.gather(*(self._start(*each) for each in lost[: record.plan.concurrency]))
        return False

    async def _publish_changes(self) -> None:
        record, now = self.record, self._state.clock.now()
        news = (record.ledger.played, record.round, record.entrants)
        if news != self._published and now >= self._publish_at:
            await self._state.contests.publish(record)
            self._published, self._publish_at = news, now + PUBLISH_SECONDS

    def _call_the_roll(self) -> set[int]:
        """Those who can play now. If no house bot can, that is not held against a house entrant."""
        state, here, now = self._state, set(), self._state.clock.now()
        house = any(bot.ready and bot.plays(self._game.id) for bot in state.house.bots)
        for number, entrant in enumerate(self.record.entrants):
            player = state.online.by_id.get(entrant.who)
            if entrant.withdrawn:
                self._away_since[number] = -math.inf
            elif (player and player.ready) or (house and entrant.name is None):
                here.add(number)
                self._away_since.pop(number, None)
            elif entrant.name:
                self._away_since.setdefault(number, now)
        return here

    def _is_due(self, board: Board, here: set[int]) -> bool:
        """A ladder drops the games of those who have left."""
        table = self.record.ledger.tables[board.table]
        is_current = table.round + 1 == self.record.round
        return not self.record.is_ladder or (is_current and here.issuperset(table.entrants))

    def _choose(self, due: list[Board], in_play: set[Board], here: set[int]) -> list[Board]:
        """Each entrant plays one game at a time."""
        seating_at = self.record.ledger.seating
        free = here - {entrant for board in in_play for entrant in seating_at(board)}
        chosen: list[Board] = []
        for board in due:
            if not free or len(chosen) + len(in_play) >= self.record.plan.concurrency:
                break
            if free.issuperset(seating_at(board)):
                chosen.append(board)
                free -= set(seating_at(board))
        return chosen

    def _too_late(self, board: Board) -> set[int]:
        limit = self._state.clock.now() - self.record.plan.wait
        seated = self.record.ledger.seating(board)
        return {each for each in seated if self._away_since.get(each, math.inf) <= limit}

    async def _start(self, board: Board, absent: set[int]) -> None:
        state, record = self._state, self.record
        match = await state.workers.run(
            0, boards.draft, record, board, self._game, state.house_secret
        )
        if await state.store.log.terms(match.id) or match.id in state.matches.by_id:
            return  # Another server has just started it.
        transition = seating.create(match, state.clock.now(), state.dice)
        if absent:
            seated = zip(match.seats, record.ledger.seating(board), strict=True)
            transition.walk_over([seat for seat, entrant in seated if entrant in absent])
        with suppress(ConflictError):
            await state.matches.create(transition, None).wait()

    async def _draw(self, here: set[int]) -> bool:
        record, store = self.record, self._state.store
        if (tables := await self._next_tables(here)) is None:
            record.status = "finished"
            await self._state.contests.publish(record)
            await store.contests.set_status(record.id, record.status)
        elif tables:
            await store.contests.add_tables(record.id, len(record.ledger.tables), tables)
        return bool(tables)

    async def _next_tables(self, here: set[int]) -> list[Table] | None:
        """None once the tournament is over."""
        record, plan, active = self.record, self.record.plan, self.record.active()
        if record.is_ladder:
            if self._state.quota.is_full(record.organiser):
                return None
            is_resting = self._state.clock.now() < self._last_play + plan.rest
            if is_resting or len(here) < record.seats:
                return []
        elif len(active) < record.seats or record.round == record.rounds:
            return None
        if plan.format == "round-robin":
            return round_robin(active, record.seats, plan.rounds or 1)
        playing, draw = (here, ladder_round) if record.is_ladder else (set(active), swiss_round)
        ranking = [entrant for entrant in await record.ranking() if entrant in playing]
        return await asyncio.to_thread(draw, ranking, record.seats, record.ledger.tables)
