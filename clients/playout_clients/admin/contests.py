"""Commands about the tournaments that the server runs."""

from typing import Annotated

import typer

from playout.client.address import id_in
from playout.errors import PlayoutError, quoted
from playout.files import expand_home, write_text
from playout.protocol.contests import Format
from playout.protocol.replies import Ok
from playout.protocol.standings import Standings, Tournaments
from playout.tournament.spreadsheet import standings_csv
from playout_clients import options
from playout_clients.admin.staff import Act, Staff
from playout_clients.options import flag
from playout_clients.parsing import read_clock, read_pairs, text_or_file

TournamentId = Annotated[str, typer.Argument(metavar="TOURNAMENT", help="Its id or its link.")]
Entrants = Annotated[
    list[str], typer.Argument(metavar="@NAME|SPEC...", help="Players, or house bots.")
]


async def organise(
    staff: Staff,
    game: Annotated[str, typer.Argument(help="One that the server hosts.")],
    kind: Annotated[Format, flag("format", "How entrants are paired.")] = "round-robin",
    title: options.Title = None,
    rounds: Annotated[int | None, flag("rounds", "Of a Swiss; or cycles of a round robin.")] = None,
    games: Annotated[int | None, flag("games", "At each table. By default, one a seat.")] = None,
    seat: Annotated[list[str] | None, flag("seat", "Each seat in play, if not the usual.")] = None,
    position: options.Position = None,
    option: options.GameOptions = None,
    clock: options.Clock = None,
    move_time: options.MoveTime = None,
    rated: options.Rated = False,
    no_openings: Annotated[bool, flag("no-openings", "Bots play from the start.")] = False,
    wait: Annotated[float, flag("wait", "Seconds to wait for an absent entrant.")] = 120,
    rest: Annotated[float, flag("rest", "Seconds between a ladder's rounds.")] = 10,
    concurrency: Annotated[int, flag("concurrency", "The most games at once.")] = 64,
) -> None:
    """Open a tournament that the server runs, and print its link."""
    plan = {
        "title": title or f"{game} {kind}",
        "game": game,
        "format": kind,
        "rounds": rounds,
        "games": games,
        "seats": seat,
        "position": position and text_or_file(position),
        "options": read_pairs(option) or None,
        "clock": read_clock(clock),
        "move_time": move_time,
        "rated": rated,
        "openings": not no_openings,
        "wait": wait,
        "rest": rest,
        "concurrency": concurrency,
    }
    made = (await staff.ask("organise", Standings, plan=plan)).tournament
    link = staff.link(f"tournament/{made}")
    staff.say({"tournament": made, "link": link}, link)


async def enter(staff: Staff, tournament: TournamentId, entrants: Entrants) -> None:
    """Enter players or house bots in a tournament."""
    for who in entrants:
        await staff.ask("enter", Ok, tournament=id_in(tournament), who=who)
    staff.say({"done": True}, f"Entered {', '.join(entrants)}.")


async def withdraw(
    staff: Staff,
    tournament: TournamentId,
    who: Annotated[str, typer.Argument(metavar="@NAME|SPEC")],
) -> None:
    """Take an entrant out of a tournament."""
    await staff.order(f"Withdrew {who}.", "withdraw", tournament=id_in(tournament), who=who)


async def start(staff: Staff, tournament: TournamentId) -> None:
    """Start a tournament. The server sees it through."""
    await staff.order("Started.", "direct", tournament=id_in(tournament), action="start")


async def stop(staff: Staff, tournament: TournamentId) -> None:
    """End a tournament as it stands."""
    await staff.order("Stopped.", "direct", tournament=id_in(tournament), action="stop")


async def standings(staff: Staff, tournament: TournamentId, csv: options.Csv = None) -> None:
    """Show a tournament's standings."""
    found = (await staff.ask("tournaments", Tournaments, tournament=id_in(tournament))).tournaments
    if not found:
        raise PlayoutError(f"There is no tournament {quoted(tournament)}.", "unknown_tournament")
    [shown] = found
    staff.say(shown, f"{shown.title}: {shown.status}, {shown.played:,} of {shown.total:,} games")
    staff.tabulate(
        ("Entrant", "Points", "Wins", "Draws", "Losses", "Elo"),
        (
            (
                r.name,
                f"{r.points_earned:g}",
                r.wins,
                r.draws,
                r.losses,
                f"{r.elo:+.0f}",
            )
            for r in shown.standings
        ),
    )
    if csv:
        write_text(expand_home(csv), standings_csv(shown.standings))


ACTS: tuple[Act, ...] = (organise, enter, withdraw, start, stop, standings)
