"""Invitations, and the sign-in codes of a class."""

import time
from collections import Counter
from dataclasses import dataclass

from playout.client.connection import SIGNED_OUT
from playout.errors import PlayoutError, quoted
from playout.protocol import admin
from playout.protocol.replies import Ok
from playout_server.live.notices import Dismissal, Notices
from playout_server.live.players import Caller
from playout_server.live.workers import Workers
from playout_server.names import guest_name, name_key, new_id
from playout_server.permissions import Role, authorize_invitation, authorize_over_player
from playout_server.services.admin.class_list import read_class_list
from playout_server.services.admin.players import find_player
from playout_server.services.credentials import code_digest, new_code
from playout_server.store import Store
from playout_server.store.accounts import Account
from playout_server.store.codes import Code

DAY = 86_400


@dataclass
class CodeService:
    store: Store
    notices: Notices
    workers: Workers

    async def invite(self, caller: Caller, request: admin.Invite) -> admin.Invited:
        authorize_invitation(caller.role, Role(request.role))
        code, expires = new_code(), time.time() + request.days * DAY
        invitation = Code(None, expires, "invitation", request.role, request.uses)
        await self.store.acts.add(
            caller.player.id, "invite", None, f"{request.uses} × {request.role}"
        )
        await self.store.codes.add(code_digest(code), invitation)
        return admin.Invited(code=code, expires=expires)

    async def withdraw(self, caller: Caller, request: admin.WithdrawInvitations) -> Ok:
        await self.store.acts.add(caller.player.id, "withdraw invitations", None, "")
        await self.store.codes.withdraw(None)
        return Ok()

    async def enrol(self, caller: Caller, request: admin.Enrol) -> admin.SignInCodes:
        """So a longer list can be given again, and two pupils can share a name."""
        names, teacher = await self.workers.run(0, read_class_list, request.data), caller.player.id
        known = Counter(
            name_key(pupil.asked) for pupil in await self.store.accounts.pupils(teacher)
        )
        codes = []
        for name in map(guest_name, names):
            known[name_key(name)] -= 1
            if known[name_key(name)] < 0:
                pupil = Account(
                    new_id(), name, "human", name, teacher=teacher, admitted=True, fixed_name=True
                )
                codes.append(await self._issue(await self.store.accounts.enrol(pupil, None)))
        await self.store.acts.add(teacher, "enrol", None, f"{len(codes)} pupils")
        return admin.SignInCodes(codes=codes, known=len(names) - len(codes))

    async def reissue(self, caller: Caller, request: admin.Reissue) -> admin.SignInCodes:
        accounts, teacher = self.store.accounts, caller.player.id
        pupils = (
            [await find_player(accounts, request.who)]
            if request.who
            else await accounts.pupils(teacher)
        )
        for pupil in pupils:
            authorize_over_player(caller.role, teacher, "revoke", pupil)
            if pupil.kind != "human":
                raise PlayoutError(f"{quoted(pupil.name)} is a bot.", "not_allowed")
        codes = []
        for pupil in pupils:
            await self.store.acts.add(teacher, "reissue", pupil.player, "")
            await accounts.sign_out_all(pupil.player)
            codes.append(await self._issue(pupil))
            reason = "There is a new sign-in code for this player."
            await self.notices.post(Dismissal(player=pupil.player, code=SIGNED_OUT, reason=reason))
        return admin.SignInCodes(codes=codes)

    async def _issue(self, pupil: Account) -> admin.SignInCode:
        code = new_code()
        await self.store.codes.add(code_digest(code), Code(pupil.player, None, "sign-in"))
        return admin.SignInCode(player=pupil.player, name=pupil.name, code=code)
