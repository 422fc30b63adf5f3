"""Finished matches: pages of them, and what a player's add up to."""

from dataclasses import dataclass

from playout.errors import PlayoutError, quoted
from playout.protocol import replies
from playout.protocol.players import Profile, ShowProfile, Tally
from playout.protocol.requests import ListHistory
from playout.spec import HOUSE_KINDS
from playout_server.live.archive import summaries
from playout_server.live.players import Caller
from playout_server.live.workers import Workers
from playout_server.rankings.ratings import Ratings, house_name
from playout_server.store.accounts import Accounts
from playout_server.store.history import History, Score
from playout_server.store.sides import HOUSE, house_subject


@dataclass
class HistoryService:
    history: History
    accounts: Accounts
    ratings: Ratings
    workers: Workers

    async def page(self, caller: Caller, request: ListHistory) -> replies.History:
        subject = await self._subject(request.who) if request.who else None
        results, following = await self.history.page(request, caller.player.id, subject)
        listed = await self.workers.run(0, summaries, results)
        return replies.History(matches=[match for _, match in listed], next=following)

    async def profile(self, caller: Caller, request: ShowProfile) -> Profile:
        subject = await self._subject(request.who)
        account, is_own = await self.accounts.with_id(subject), subject == caller.player.id
        games = await self.history.by_game(subject, unlisted=is_own)
        opponents = await self.history.by_opponent(subject, unlisted=is_own)
        return Profile(
            who=house_name(subject),
            name=account.name if account else house_name(subject),
            kind="human" if account and account.kind == "human" else "bot",
            house=account is None,
            ratings=await self.ratings.of(subject),
            games=list(map(_tally, games)),
            opponents=list(map(_tally, opponents)),
        )

    async def _subject(self, who: str) -> str:
        name = who.removeprefix("@")
        if name.partition(":")[0] in HOUSE_KINDS:  # No guest can have such a name.
            return house_subject(name)
        find = self.accounts.with_id if name == who else self.accounts.named
        if (account := await find(name)) is None:
            raise PlayoutError(f"There is no player {quoted(name)} here.", "unknown_player")
        if account.kind == "human":
            return account.player
        return await self.history.subject_of(account.player)


def _tally(score: Score) -> Tally:
    who, counts = house_name(score.key), score._asdict()
    return Tally(**counts | {"name": score.name or who}, who=who, house=score.key.startswith(HOUSE))
