"""One player on several devices."""

import time
from dataclasses import dataclass

from playout.client.connection import SIGNED_OUT
from playout.errors import PlayoutError
from playout.protocol.players import Link, Linked, SignOut
from playout.protocol.replies import Ok
from playout_server.live.notices import Dismissal, Notices
from playout_server.live.players import Caller
from playout_server.services.credentials import code_digest, new_code
from playout_server.settings import Limits
from playout_server.store.accounts import Accounts
from playout_server.store.codes import Code, Codes


@dataclass
class DeviceService:
    accounts: Accounts
    codes: Codes
    notices: Notices
    limits: Limits

    async def link(self, caller: Caller, request: Link) -> Linked:
        if caller.player.occupant.kind != "human":
            raise PlayoutError("A bot has one connection, and so needs no link.", "not_allowed")
        code, player, seconds = new_code(), caller.player.id, self.limits.link_seconds
        await self.codes.add(code_digest(code), Code(player, time.time() + seconds, "link", uses=1))
        return Linked(code=code, seconds=seconds, devices=await self.accounts.devices(player))

    async def sign_out(self, caller: Caller, request: SignOut) -> Ok:
        player = caller.player.id
        goodbye = Dismissal(player=player, code=SIGNED_OUT, reason="This device is signed out.")
        if request.others:
            await self.accounts.sign_out_all(player, but=caller.device)
            goodbye.but = caller.device.hex()
        else:
            await self.accounts.sign_out(caller.device)
            goodbye.only = caller.device.hex()
        await self.notices.post(goodbye)
        return Ok()
