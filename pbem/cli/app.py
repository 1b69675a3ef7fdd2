"""The subcommands, by the names that scripts rely on. Only the one that is run is imported."""

import gc
from functools import cache
from importlib import import_module
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

SUBCOMMANDS = {
    "serve": ("serve", "Run the judge until it is stopped."),
    "demo": ("sandbox.demo", "Watch bots play a whole game by real mail."),
    "play": ("sandbox.play", "Play the bot in this terminal, or resume your game."),
    "deliver": ("run_once", "Take one mail from standard input, handle it, and send the replies."),
    "tick": ("run_once", "Read waiting mail, then run the reminders and deadlines that are due."),
    "admin": ("run_once", "Run a moderator's command, such as: pbem admin pause red-dust"),
    "export": ("export", "Print the results, ratings or standings, as CSV or JSON."),
    "backup": ("maintenance", "Copy the whole judge into one file. It may be running."),
    "restore": ("maintenance", "Replace the judge's data with a backup, and keep the old data."),
    "move": ("maintenance", "Move the judge between SQLite and PostgreSQL. No player notices."),
    "status": ("status", "Say whether mail is being read and sent. Exit 0 only if it is."),
    "doctor": (
        "maintenance",
        "Test the settings, database and logins, and a mail to the judge.",
    ),
    "read": ("saved_mail", "Print each mail's kind and typed lines, as one line of JSON."),
    "verify": (
        "saved_mail",
        "Check a finished game's dice, from its last report and any others.",
    ),
    "cases": ("games", "Run case files: positions with the results that the rules require."),
    "selfplay": ("games", "Have bots play one another."),
}
"""For each subcommand: the module with the function of that name, and its help."""


def start_collector() -> None:
    """Collect garbage from now on, but seldom, and never among the objects that exist already."""
    gc.freeze()
    gc.set_threshold(20_000)  # By default it would run several times in every turn.
    gc.enable()


@cache
def load(name: str) -> Any:
    module, summary = SUBCOMMANDS[name]
    # Imported objects are never freed, so collecting garbage now would only slow the start.
    gc.disable()
    try:
        function = getattr(import_module(f"pbem.cli.{module}"), name)
    finally:
        start_collector()
    single = typer.Typer(add_completion=False)
    single.command(name, help=summary)(function)
    return typer.main.get_command(single)


class _OnDemand(TyperGroup):
    """Lists placeholder commands, and imports the real one when it is chosen."""

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, load(name) if name else None, rest


app = typer.Typer(
    cls=_OnDemand,
    help="A play-by-email judge.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # A pretty traceback could print secrets.
)


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"pbem {version('pbem')}")
        raise typer.Exit


_VERSION = typer.Option("--version", callback=_print_version, help="Print the version.")


@app.callback()
def _options(_: Annotated[bool, _VERSION] = False) -> None:
    pass


for _name, (_, _summary) in SUBCOMMANDS.items():
    app.command(_name, help=_summary)(lambda: None)
