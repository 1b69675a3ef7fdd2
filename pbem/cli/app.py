"""The subcommands, by the names that scripts rely on."""

import typer

from pbem.cli import demo, games, judging, play, reading, upkeep

app = typer.Typer(
    help="A play-by-email judge.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # A pretty traceback could print secrets.
)
for command in (
    judging.serve,
    demo.demo,
    play.play,
    judging.deliver,
    judging.tick,
    judging.admin,
    upkeep.backup,
    upkeep.restore,
    upkeep.doctor,
    reading.read,
    reading.verify,
    games.cases,
    games.selfplay,
):
    app.command()(command)
