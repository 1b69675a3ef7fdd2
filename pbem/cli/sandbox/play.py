"""`pbem play`: a game against the bot in the terminal. Every move is a real mail."""

import re
import sys
import webbrowser
from contextlib import suppress
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.board import serving, stop_signal, wait_for_signal
from pbem.cli.sandbox.html_export import save_attachments, save_page
from pbem.cli.sandbox.mail_client import MailClient, Received
from pbem.cli.sandbox.practice import (
    DOMAIN,
    GameChoice,
    GameWords,
    deliver_directly,
    games_of,
    practice_judge,
)
from pbem.cli.startup import fail, plain_errors
from pbem.mail.fence import BOTTOM, TOP
from pbem.mail.saved import picture_of
from pbem.service.judge import Judge
from pbem.service.matches.lobby import BOT, seat_named
from pbem.store.tables import GameRecord

YOU = f"you@{DOMAIN}"

_INSTRUCTIONS = "Type one order per line, then DONE or an empty line. Try HELP. Ctrl-D quits."
_ENDS_MAIL = re.compile(r"(^|;)\s*done\W*$", re.IGNORECASE)
_SECTION = re.compile(r"^(?=== )", re.MULTILINE)
_NEWS = re.compile(r"== (What |[A-Z]{3,} )")
"""The heading of what happened, what would happen, or the answer to a query such as ODDS."""


def play(
    words: GameWords = None,
    seat: Annotated[
        str | None,
        typer.Option("--seat", "--as", metavar="SEAT", help="Your seat.", show_default="the first"),
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="Start a new game; do not resume.")] = False,
    web: Annotated[bool, typer.Option("--web", help="Play on the board, in a browser.")] = False,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where games are kept.", show_default="in your home"),
    ] = None,
) -> None:
    with plain_errors():
        choice = GameChoice(words or ())
        seat = seat and seat_named(choice.seats, seat)
        with practice_judge(data or Path(typer.get_app_dir("pbem")) / "play") as judge:
            you = MailClient(judge.settings, YOU, partial(deliver_directly, judge))
            resumed = None if new else _unfinished(judge, choice, seat)
            if web and not (words or seat):
                _play_in_browser(judge, None)
            elif web:
                _play_in_browser(judge, resumed or _start(judge, you, choice, seat))
            else:
                _play_turns(judge, you, resumed or _start(judge, you, choice, seat))


def _play_in_browser(judge: Judge, record: GameRecord | None) -> None:
    """Serve the board until Ctrl-C. It opens on one game, or else on the list of them."""
    judge.settings.listen_port = 0
    stop = stop_signal()
    with serving(judge, YOU) as link:
        link += f"/{record.name}" if record else ""
        typer.echo(f"To play, open this link:\n\n  {link}\n\nCtrl-C stops. Your games are saved.")
        webbrowser.open(link)
        wait_for_signal(stop)


def _unfinished(judge: Judge, choice: GameChoice, seat: str | None) -> GameRecord | None:
    """The latest game under way with the game, seat and options that were asked for."""
    for own_seat, record in games_of(judge, YOU):
        fits = seat in (None, own_seat.name) and choice.pairs.items() <= record.options.items()
        if fits and record.kind == choice.game.id and record.status == "playing":
            return record
    return None


def _start(judge: Judge, you: MailClient, choice: GameChoice, seat: str | None) -> GameRecord:
    before = len(games_of(judge, YOU))
    you.begin(choice.new_command(seat or choice.seats[0], [BOT] * (len(choice.seats) - 1)))
    if len(games := games_of(judge, YOU)) == before:
        fail(_text_without_markers(you.mails[-1]))
    return games[0][1]


def _play_turns(judge: Judge, you: MailClient, record: GameRecord) -> None:
    resuming = not you.mails
    if resuming:
        you.begin(f"GAME {record.name}\nSTATUS")
    _show(you.mails[-1], judge.settings.data)
    if resuming:
        typer.echo(f"You are back in {record.name}. To start another game, add --new.")
    while any(g.id == record.id and g.status == "playing" for _, g in games_of(judge, YOU)):
        if (lines := _type_mail()) is None:
            typer.echo(f"\n{record.name} is saved. The same command, without --new, resumes it.")
            return
        answers = you.reply("\n".join(lines))
        for mail in answers:
            _show(mail, judge.settings.data)
        if not answers:
            typer.echo("The judge found no command in that. STATUS shows what you can do.")


def _type_mail() -> list[str] | None:
    """The lines of one mail, or None when the player leaves."""
    with suppress(ImportError):
        import readline  # noqa: F401  Gives `input` editing and history, where there is one.
    typer.secho(_INSTRUCTIONS, dim=True)
    lines: list[str] = []
    while not (lines and _ENDS_MAIL.search(lines[-1])):
        try:
            line = input("> ").strip()
        except KeyboardInterrupt:
            return None
        except EOFError:
            # A script's last line ends its mail, but Ctrl-D must not send half a turn.
            return lines if lines and not sys.stdin.isatty() else None
        if line.lower() in ("quit", "exit"):
            return None
        if line:
            lines.append(line)
        elif lines:
            break
    return lines


def _show(mail: Received, folder: Path) -> None:
    """Print a report. Its news and opening come last, since a terminal shows only the end."""
    folder = folder.resolve()
    opening, *sections = (part.strip() for part in _SECTION.split(_text_without_markers(mail)))
    news = list(takewhile(_NEWS.match, sections[:-1]))
    typer.secho(f"\n{mail.subject}\n", bold=True)
    if picture := picture_of(mail.message):
        typer.echo("\n\n".join([*sections[len(news) :], *news]))
        typer.secho(f"\n{opening}\n", bold=True)
    else:
        typer.echo("\n\n".join([opening, *sections]) + "\n")
    if save_page(mail, page := folder / "report.html"):
        typer.echo(f"In a browser: {page.as_uri()}")
    if picture:
        (file := folder / "map.png").write_bytes(picture)
        typer.echo(f"The picture:  {file.as_uri()}")
    for file in save_attachments(mail, folder):
        typer.echo(f"Attached:     {file.as_uri()}")


def _text_without_markers(mail: Received) -> str:
    return mail.text.replace(TOP, "").replace(BOTTOM, "").strip()
