"""Commands about players."""

from typing import Annotated

import typer

from playout.protocol.admin import PlayerRecord, Players
from playout.protocol.parts import RoleName
from playout_clients.admin.staff import Act, Staff
from playout_clients.options import Yes

Who = Annotated[str, typer.Argument(metavar="PLAYER", help="A name or an id.")]


async def players(
    staff: Staff, part: Annotated[str, typer.Argument(help="Of a name.")] = ""
) -> None:
    """List the players, with their roles."""
    found: list[PlayerRecord] = []
    offset: int | None = 0
    while offset is not None:
        page = await staff.ask("players", Players, name=part, offset=offset)
        found, offset = found + page.players, page.next
    staff.say({"players": found})
    staff.tabulate(
        ("Name", "Id", "Kind", "Role", "Status"),
        (
            (p.name, p.player, p.kind, p.role, "banned" if p.banned else "online" * p.online)
            for p in found
        ),
    )


async def rename(staff: Staff, who: Who, name: str) -> None:
    """Give a player another name, in all its records too."""
    await staff.order(f"Renamed {who}.", "manage_player", who=who, action="rename", name=name)


async def ban(staff: Staff, who: Who) -> None:
    """Shut a player out, and end its matches."""
    await staff.order(f"Banned {who}.", "manage_player", who=who, action="ban")


async def unban(staff: Staff, who: Who) -> None:
    """Let a banned player back in."""
    await staff.order(f"Unbanned {who}.", "manage_player", who=who, action="unban")


async def delete(staff: Staff, who: Who, yes: Yes = False) -> None:
    """Delete a player, with its names, tokens and imports."""
    if not yes:
        typer.confirm(f"Delete {who!r} for good?", abort=True, err=True)
    await staff.order(f"Deleted {who}.", "manage_player", who=who, action="delete")


async def revoke(staff: Staff, who: Who) -> None:
    """Make all of a player's tokens and codes worthless."""
    await staff.order(f"Signed {who} out everywhere.", "manage_player", who=who, action="revoke")


async def role(staff: Staff, who: Who, role: RoleName) -> None:
    """Make a player an operator, organiser, player or spectator."""
    await staff.order(
        f"{who} has the role of {role}.", "manage_player", who=who, action="role", role=role
    )


ACTS: tuple[Act, ...] = (players, rename, ban, unban, delete, revoke, role)
