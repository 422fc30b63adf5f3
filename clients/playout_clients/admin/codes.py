"""Commands that make codes."""

import base64
import sys
from pathlib import Path
from typing import Annotated

import typer

from playout.files import expand_home, read_bytes, too_large, write_text
from playout.protocol.admin import MAX_CLASS_BYTES, Invited, SignInCodes
from playout.protocol.parts import RoleName
from playout.tournament.spreadsheet import as_csv
from playout_clients.admin.staff import Act, Staff
from playout_clients.options import flag

LINK_MINUTES = 10
COLUMNS = ("Name", "Code")
CodesFile = Annotated[Path | None, flag("csv", "Write the codes to this file too.")]


async def link(staff: Staff) -> None:
    """Print a link that makes a browser the operator's."""
    invited = await staff.ask("invite", Invited, role="operator", days=LINK_MINUTES / 1440)
    address = staff.link(f"link/{invited.code}")
    staff.say({"link": address}, f"Open this once, within {LINK_MINUTES} minutes:", address)


async def invite(
    staff: Staff,
    role: Annotated[RoleName, flag("role", "What it makes of its holder.")] = "player",
    uses: Annotated[int, flag("uses", "How many can use it.")] = 1,
    days: Annotated[float, flag("days", "How long it is good for.")] = 7,
) -> None:
    """Make an invitation code, which also stands in for the key."""
    invited = await staff.ask("invite", Invited, role=role, uses=uses, days=days)
    address = staff.link(f"link/{invited.code}")
    staff.say({"code": invited.code, "link": address}, invited.code, address)


async def uninvite(staff: Staff) -> None:
    """Withdraw all invitation codes."""
    await staff.order("All invitations are withdrawn.", "withdraw_invitations")


async def enrol(
    staff: Staff,
    file: Annotated[str, typer.Argument(help="Names, one a line or as CSV; - for standard input.")],
    csv: CodesFile = None,
) -> None:
    """Make a player and a sign-in code for each name on a class list."""
    if file != "-":
        content = read_bytes(file, MAX_CLASS_BYTES)
    elif len(content := sys.stdin.buffer.read(MAX_CLASS_BYTES + 1)) > MAX_CLASS_BYTES:
        raise too_large("standard input", MAX_CLASS_BYTES)
    _hand_out(staff, await staff.ask("enrol", SignInCodes, data=base64.b64encode(content)), csv)


async def reissue(
    staff: Staff,
    who: Annotated[
        str | None, typer.Argument(metavar="PLAYER", help="By default, your class.")
    ] = None,
    csv: CodesFile = None,
) -> None:
    """Replace sign-in codes, and sign their devices out."""
    _hand_out(staff, await staff.ask("reissue", SignInCodes, who=who), csv)


def _hand_out(staff: Staff, issued: SignInCodes, csv: Path | None) -> None:
    """They are shown first, since the server cannot show them again."""
    rows = [(each.name, each.code) for each in issued.codes]
    staff.tabulate(COLUMNS, rows)
    kept = [f"{issued.known} who were in the class already keep their codes."] * bool(issued.known)
    staff.say(issued, *kept, f"Codes are typed in at {staff.link('link')}")
    if csv and rows:
        links = [(name, code, staff.link(f"link/{code}")) for name, code in rows]
        write_text(expand_home(csv), as_csv([(*COLUMNS, "Link"), *links]), private=True)


ACTS: tuple[Act, ...] = (link, invite, uninvite, enrol, reissue)
