"""A tournament as the store has it, and the standings that follow from that."""

import asyncio
from typing import Self

from playout.errors import PlayoutError, quoted
from playout.protocol.replies import Snapshot
from playout.protocol.standings import Hosted, Standing, Tournament
from playout.tournament.ledger import Ledger
from playout.tournament.pairing import swiss_rounds
from playout.tournament.plan import shortened
from playout_server.store import Store
from playout_server.store.contests import Contest, Entrant
from playout_server.store.database import Finished

PAGE = 200


class ContestRecord:
    def __init__(self, store: Store, contest: Contest) -> None:
        self._store = store
        self._place = 0
        self.id, self.organiser, self.plan, self.status = contest
        self.seats, self.games = len(self.plan.seats or ()), self.plan.games or 1
        self.is_ladder = self.plan.format == "ladder"
        self.entrants: list[Entrant] = []
        self.ledger = Ledger(self.seats, self.games)

    @classmethod
    async def find(cls, store: Store, tournament: str) -> Self:
        """Without its games, which `refresh` reads."""
        if (contest := await store.contests.find(tournament)) is None:
            message = f"This server runs no tournament {quoted(tournament)}."
            raise PlayoutError(message, "unknown_tournament")
        record = cls(store, contest)
        record.entrants = await store.contests.entrants(tournament)
        return record

    @property
    def round(self) -> int:
        """How many have been drawn."""
        return self.ledger.tables[-1].round + 1 if self.ledger.tables else 0

    @property
    def rounds(self) -> int | None:
        if self.plan.format == "swiss":
            return self.plan.rounds or swiss_rounds(len(self.entrants))
        return None if self.is_ladder else self.round or None

    def active(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if not entrant.withdrawn]

    async def refresh(self) -> None:
        """Each part is read after the part that refers to it."""
        contests = self._store.contests
        self.status = (await contests.find(self.id) or self).status
        while True:
            page = await self._store.tournaments.results(self.id, self._place, PAGE)
            for table in await contests.tables(self.id, len(self.ledger.tables)):
                self.ledger.add_table(table)
            if page:
                await asyncio.to_thread(self._count, page)
            if len(page) < PAGE:
                break
        self.entrants = await contests.entrants(self.id)

    async def ranking(self) -> dict[int, Standing]:
        names = [shortened(entrant.name or entrant.who) for entrant in self.entrants]
        by_elo = self.is_ladder and self.seats > 1
        return await asyncio.to_thread(self.ledger.ranking, names, by_elo=by_elo)

    async def tournament(self) -> Tournament:
        ranking, plan = await self.ranking(), self.plan
        for number, row in ranking.items():
            row.withdrawn = bool(self.entrants[number].withdrawn)
        organiser = await self._store.accounts.with_id(self.organiser)
        cross = self.ledger.cross_table(ranking) if self.seats > 1 else None
        hosted = Hosted(
            plan=plan, organiser=self.organiser, round=self.round, rounds=self.rounds, cross=cross
        )
        return Tournament.model_validate(
            {
                **plan.model_dump(include={"title", "game", "format"}),
                "tournament": self.id,
                "status": self.status,
                "played": self.ledger.played,
                "total": self._total(),
                "standings": list(ranking.values()),
                "entrants": [self.entrants[number].seated_as for number in ranking],
                "solo": self.seats == 1,
                "organiser": organiser.name if organiser else "",
                "claimed": False,
                "hosted": hosted,
            }
        )

    def _total(self) -> int:
        if self.is_ladder or self.status != "running":
            return self.ledger.played
        to_draw = ((self.rounds or 0) - self.round) * (len(self.active()) // self.seats)
        return self.ledger.played + len(self.ledger.undecided) + max(to_draw, 0) * self.games

    def _count(self, page: list[Finished]) -> None:
        for self._place, snapshot in page:
            self.ledger.add_result(Snapshot.model_validate_json(snapshot))
