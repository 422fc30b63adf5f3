"""`playout admin`: the commands of the operator, and of organisers."""

import typer

from playout_clients.admin import codes, contests, players, site
from playout_clients.admin.staff import as_command

app = typer.Typer(
    help="Manage a server. On its own machine you are its operator.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for act in (*site.ACTS, *players.ACTS, *codes.ACTS, *contests.ACTS):
    app.command(act.__name__)(as_command(act))
