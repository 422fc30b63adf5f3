import typer

SETTINGS = {
    "add_help_option": False,
    "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True},
}
"""Its many commands are built only when one of them is wanted."""


def command(context: typer.Context) -> None:
    """Manage players, classes, matches, tournaments and the disk."""
    from playout_clients.admin import app

    app(context.args or ["--help"], prog_name="playout admin", standalone_mode=False)
