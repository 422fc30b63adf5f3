"""Commands about the site as a whole, and its matches."""

import time
from contextlib import aclosing
from typing import Annotated, Literal

import typer
from rich.filesize import decimal

from playout.client.address import id_in
from playout.protocol import admin
from playout_clients.admin.staff import Act, Staff
from playout_clients.options import Yes, flag
from playout_clients.progress import note, staged_progress

MatchId = Annotated[str, typer.Argument(metavar="MATCH", help="Its id or its link.")]


async def status(staff: Staff) -> None:
    """Show bots, load and disk."""
    site = await staff.ask("overview", admin.Overview)
    free = "" if site.free_bytes is None else f", with {decimal(site.free_bytes)} free"
    staff.say(
        site,
        f"Servers: {site.servers}" + ("" if site.load is None else f", load {site.load:.0%} here"),
        f"Online: {site.people:,} people, {len(site.bots):,} bots",
        f"Unfinished matches: {site.matches:,}",
        f"Database: {decimal(site.database_bytes)}{free}",
    )
    staff.tabulate(
        ("Bot", "Seats", "Games"),
        (
            (bot.name, bot.playing if bot.ready else "compiling", ", ".join(bot.games))
            for bot in site.bots
        ),
    )


async def log(
    staff: Staff, last: Annotated[int, flag("last", "How many acts.", min=1)] = 100
) -> None:
    """Show what operators and organisers have done."""
    acts: list[admin.Act] = []
    while len(acts) < last:
        before = acts[-1].number if acts else None
        if not (page := (await staff.ask("acts", admin.Acts, before=before)).acts):
            break
        acts = (acts + page)[:last]
    staff.say({"acts": acts})
    staff.tabulate(
        ("When", "Who", "Did", "To", "Detail"),
        (
            (
                time.strftime("%F %R", time.localtime(a.at)),
                a.actor,
                a.action,
                a.name or a.player or "",
                a.detail,
            )
            for a in reversed(acts)
        ),
    )


async def rules(
    staff: Staff,
    games: Annotated[str | None, flag("offer", "Games, such as ten,chess; or all.")] = None,
    hints: Annotated[Literal["on", "off"] | None, flag("hints", "Whether there are any.")] = None,
    guests: Annotated[
        Literal["player", "spectator"] | None, flag("guests", "The role of those with no code.")
    ] = None,
) -> None:
    """Show or change the games on offer, hints, and guests' role."""
    current, changes = staff.connection.welcome.rules, dict[str, object]()
    if games is not None:
        changes["games"] = None if games == "all" else games.replace(",", " ").split()
    if hints:
        changes["hints"] = hints == "on"
    if guests:
        changes["guests"] = guests
    if changes:
        current = (
            await staff.ask("configure", admin.Configured, rules=vars(current) | changes)
        ).rules
    staff.say(current, str(current))


async def abort(staff: Staff, match: MatchId) -> None:
    """Call off an unfinished match."""
    await staff.order("Called off.", "manage_match", match=id_in(match), action="abort")


async def annul(staff: Staff, match: MatchId) -> None:
    """Strike a match's result, and work ratings out again."""
    await staff.order("Annulled.", "manage_match", match=id_in(match), action="annul")


async def prune(
    staff: Staff,
    what: Literal["trees", "bot-matches"],
    older_than: Annotated[float, flag("older-than", "Days since the match.", metavar="DAYS")],
    yes: Yes = False,
) -> None:
    """Drop old search trees, or old unrated matches among bots."""
    trial = await _prune(staff, what, older_than, trial=True)
    lost = "the search trees of " if what == "trees" else ""
    which = "matches" if lost else "unrated matches among bots, outside tournaments,"
    note(
        f"This would drop {lost}{trial.matches:,} {which} older than {older_than:g} days: "
        f"{decimal(trial.size)}."
    )
    if not trial.matches:
        staff.say(trial)
    elif yes or typer.confirm(
        "Play pauses while the space is given back. Go on?", abort=True, err=True
    ):
        before = (await staff.ask("overview", admin.Overview)).database_bytes
        pruned = await _prune(staff, what, older_than, trial=False)
        after = (await staff.ask("overview", admin.Overview)).database_bytes
        staff.say(pruned, f"The database went from {decimal(before)} to {decimal(after)}.")


async def _prune(staff: Staff, what: str, days: float, *, trial: bool) -> admin.Pruned:
    with staged_progress() as show:
        async with aclosing(
            staff.stream("prune", admin.Pruned, what=what, days=days, trial=trial)
        ) as parts:
            while (news := await anext(parts)).more:
                show("matches", news.done, news.total)
    return news


ACTS: tuple[Act, ...] = (status, log, rules, abort, annul, prune)
