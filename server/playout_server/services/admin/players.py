"""Listing, renaming, banning and deleting players."""

import asyncio
from dataclasses import dataclass
from functools import partial

from playout.client.connection import COME_BACK, SIGNED_OUT
from playout.errors import PlayoutError, quoted
from playout.protocol.admin import ListPlayers, ManagePlayer, PlayerRecord, Players
from playout.protocol.replies import Ok
from playout_server.contests.desk import ContestDesk
from playout_server.live.background import Background
from playout_server.live.matches import LiveMatches
from playout_server.live.notices import Dismissal, Notices, RecordsRevised
from playout_server.live.players import Caller, OnlinePlayers
from playout_server.live.rulings import Rulings
from playout_server.names import clean_name, guest_name
from playout_server.permissions import authorize_over_player, sees_all_players
from playout_server.referee import rulings
from playout_server.services.admin.records import Records
from playout_server.store import Store
from playout_server.store.accounts import DELETED_NAME, PLAYERS_A_PAGE, Account, Accounts

LOOK_SECONDS = 0.5
IMPORTS_AT_ONCE = 100


async def find_player(accounts: Accounts, who: str) -> Account:
    if (account := await accounts.find(who)) is None:
        raise PlayoutError(f"There is no player {quoted(who)} here.", "unknown_player")
    return account


@dataclass
class PlayerAdminService:
    store: Store
    online: OnlinePlayers
    matches: LiveMatches
    rulings: Rulings
    contests: ContestDesk
    records: Records
    notices: Notices
    background: Background

    async def page(self, caller: Caller, request: ListPlayers) -> Players:
        teacher = None if sees_all_players(caller.role) and not request.pupils else caller.player.id
        found = await self.store.accounts.page(request.name, teacher, request.offset)
        following = request.offset + PLAYERS_A_PAGE if len(found) > PLAYERS_A_PAGE else None
        return Players(players=list(map(self._describe, found[:PLAYERS_A_PAGE])), next=following)

    async def manage(self, caller: Caller, request: ManagePlayer) -> Ok:
        accounts, action = self.store.accounts, request.action
        account = await find_player(accounts, request.who)
        player, name, role = account.player, request.name, request.role
        authorize_over_player(caller.role, caller.player.id, action, account)
        if (action == "rename" and name is None) or (action == "role" and role is None):
            needed = "name" if action == "rename" else "role"
            raise PlayoutError(f"The action {action} needs a '{needed}'.", "bad_message")
        name = name if name is None else guest_name(clean_name(name))
        await self.store.acts.add(caller.player.id, action, player, role or "")
        if action == "rename" and name:
            await self._rename(player, name)
        elif action == "role":
            await accounts.update(
                player, role=role, admitted=account.admitted or role != "spectator"
            )
            await self._dismiss(player, COME_BACK, "You have another role now.")
        elif action == "revoke":
            await accounts.sign_out_all(player)
            await self.store.codes.withdraw(player)
            await self._dismiss(player, SIGNED_OUT, "This device is signed out.")
        elif action == "unban":
            await accounts.update(player, status="active")
        elif action == "ban":
            await self._ban(player, COME_BACK)  # It keeps its token, and is told at its next hello.
        else:
            await self._ban(player, SIGNED_OUT)
            await self._delete(player)
        return Ok()

    def _describe(self, account: Account) -> PlayerRecord:
        return PlayerRecord(
            **account._asdict(),
            banned=account.status == "banned",
            online=account.player in self.online.by_id,
            pupil=account.teacher is not None,
        )

    async def _dismiss(self, player: str, code: int, reason: str) -> None:
        await self.notices.post(Dismissal(player=player, code=code, reason=reason))

    async def _rename(self, player: str, asked: str) -> None:
        accounts = self.store.accounts
        earlier = await accounts.names_of(player)
        await accounts.update(player, fixed_name=True)
        name = (await accounts.rename(player, asked, forget=True)).name
        await self._dismiss(player, COME_BACK, "You have another name now.")
        for match in list(self.matches.of(player)):
            await self.rulings.impose(match, partial(rulings.rename, player=player, name=name))
            self.background.start(self._replace_name_later(match, player))
        await self.records.replace_name(player, earlier, name)
        await self.records.settle(player)

    async def _replace_name_later(self, match: str, player: str) -> None:
        """A log is not rewritten while it grows."""
        while match in self.matches.by_id:
            await asyncio.sleep(LOOK_SECONDS)
        if account := await self.store.accounts.with_id(player):
            await self.records.replace_name_in(match, player, account.name)
            await self.notices.post(RecordsRevised())

    async def _ban(self, player: str, code: int) -> None:
        await self.store.accounts.update(player, status="banned")
        await self._dismiss(player, code, "The operator has removed you from this server.")
        for tournament in await self.store.contests.involving(player):
            contest = await self.store.contests.find(tournament)
            is_its_own = contest and contest.organiser == player
            await (self.contests.stop if is_its_own else self.contests.changed)(tournament)
        for match in list(self.matches.of(player)):
            await self.rulings.impose(match, partial(rulings.expel, player=player))

    async def _delete(self, player: str) -> None:
        """Its account goes last, so that a deletion that was cut short can be asked for again."""
        imports = await self.store.pruning.imports_of(player)
        for start in range(0, len(imports), IMPORTS_AT_ONCE):
            await self.store.pruning.drop_matches(imports[start:][:IMPORTS_AT_ONCE], trial=False)
        await self.records.replace_name(
            player, await self.store.accounts.names_of(player), DELETED_NAME
        )
        await self.store.accounts.erase(player)
        await self.records.settle(player)
