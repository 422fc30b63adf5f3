"""Entrants that are programs. The run holds their seats itself, and hears all that they print."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from playout.client.connection import Connection
from playout.game import Game
from playout.games import file_references
from playout.protocol.base import PROTOCOL
from playout.protocol.requests import Hello
from playout.spec import Spec
from playout.tournament.plan import Plan
from playout_bots.process.bot_factory import ProgramFactory
from playout_bots.process.host import Host
from playout_bots.programs import entrant
from playout_bots.programs.exec_kind import ExecKind
from playout_bots.programs.pool import ProgramPool
from playout_bots.programs.program_bot import ProgramBot
from playout_clients.local.addresses import claim_player
from playout_clients.local.supervision import Entry
from playout_clients.session import Session


def pool_of(plan: Plan, spec: Spec, game: str) -> ProgramPool | None:
    """None for a bot that is no program."""
    if spec.kind == "exec":
        return ExecKind(spec.keys).pool()
    if not plan.is_confined(spec):
        return None
    rules = file_references().get(game, game)
    orders = entrant.Orders(spec.kind, spec.keys, rules, plan.options, plan.bot_memory)
    return entrant.pool_for(orders, plan.prepare_time)


def try_out(pool: ProgramPool, start: Game) -> None:
    with contextlib.closing(ProgramBot(pool)) as bot:
        bot.prepare(start)


@contextlib.asynccontextmanager
async def seated(
    session: Session, factory: ProgramFactory, game: str, entry: Entry
) -> AsyncIterator[str]:
    """Plays the seats that are offered to the `@name` that it yields."""
    hello = Hello(
        protocol=PROTOCOL,
        name=entry.name or "bot",
        kind="bot",
        games=[game],
        key=session.key,
        owner=entry.owner,
    )
    with claim_player(session.url, f"bot {hello.name}", session.data) as tokens:
        async with Connection(session.url, hello, tokens) as connection:
            hosting = asyncio.create_task(Host(connection, factory).run([game], lambda: None))
            try:
                yield f"@{connection.welcome.name}"
            finally:
                hosting.cancel()
                await asyncio.wait([hosting])
