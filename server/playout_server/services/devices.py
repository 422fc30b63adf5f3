"""One player on several devices."""

import asyncio
import secrets
import time
from dataclasses import dataclass
from functools import partial

from playout.client.connection import SIGNED_OUT
from playout.errors import PlayoutError
from playout.protocol.players import Link, Linked, SignOut
from playout.protocol.replies import Ok
from playout_server.live.players import Caller
from playout_server.services.credentials import digest
from playout_server.settings import Limits
from playout_server.store.accounts import Accounts

GOODBYE_SECONDS = 0.1
"""The sender's own connection closes after it has had its answer."""


@dataclass
class DeviceService:
    accounts: Accounts
    limits: Limits

    async def link(self, caller: Caller, request: Link) -> Linked:
        if caller.player.occupant.kind != "human":
            raise PlayoutError("A bot has one connection, and so needs no link.", "not_allowed")
        code, player, seconds = (
            secrets.token_urlsafe(16),
            caller.player.id,
            self.limits.link_seconds,
        )
        await self.accounts.add_link(digest(code), player, time.time() + seconds)
        return Linked(code=code, seconds=seconds, devices=await self.accounts.devices(player))

    async def sign_out(self, caller: Caller, request: SignOut) -> Ok:
        if request.others:
            await self.accounts.sign_out_all(caller.player.id, but=caller.device)
        else:
            await self.accounts.sign_out(caller.device)
        for each in list(caller.player.callers):
            if (each.device != caller.device) == request.others:
                goodbye = partial(each.connection.close, SIGNED_OUT, "This device is signed out.")
                asyncio.get_running_loop().call_later(GOODBYE_SECONDS * (each is caller), goodbye)
        return Ok()
