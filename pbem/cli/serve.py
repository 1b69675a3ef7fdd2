"""`pbem serve`: the judge that stays running."""

import logging
import sys
from typing import Annotated

import typer

from pbem.cli.board import is_local, serving, stop_signal, wait_for_signal
from pbem.cli.startup import Data, open_judge
from pbem.config import Settings
from pbem.engine.registry import game_ids

_LOCAL_PLAYER = "you@localhost"


def serve(
    data: Data = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The SMTP port.", show_default="8025")
    ] = None,
    web_port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="The board's port.", show_default="8080")
    ] = None,
) -> None:
    stop = stop_signal()
    with open_judge(data) as judge:
        logging.getLogger("pbem").setLevel(logging.INFO)
        if port is not None:
            judge.settings.listen_port = port
        if web_port is not None:
            judge.settings.web_port = web_port
        with serving(judge, _LOCAL_PLAYER) as link:
            typer.echo(_welcome(judge.settings, link))
            wait_for_signal(stop)


def _welcome(settings: Settings, link: str) -> str:
    first = f"NEW {game_ids()[0]} VS BOT"
    place = f"{settings.listen_host}:{settings.listen_port}"
    out = f"through {settings.smtp_host}" if settings.smtp_host else f"into {settings.data}/mail/"
    lines = [f"The judge {settings.address} is running, and mail goes out {out}"]
    if settings.imap_host:
        lines.append(f"It reads its mailbox at {settings.imap_host}.")
    if settings.listen_port:
        lines.append(f"It takes mail by SMTP on {place}.")
    if settings.web_url:
        lines.append(f"It serves {link} on {settings.web_host}:{settings.web_port}.")
        lines.append(f"The club's public pages are at {link}/club")
    to_play = ["", "To play now, open this link:", "", f"  {link}"] if is_local(settings) else []
    if settings.smtp_host or not settings.listen_port:
        return "\n".join([*lines, f"To begin, mail it the line: {first}", *to_play])
    lines += [
        "",
        "Send it a first mail from another terminal:",
        "",
        f"  printf 'From: me@example.org\\n\\n{first}\\n' | curl -s --crlf -T - \\",
        f"    smtp://{place} --mail-from me@example.org --mail-rcpt {settings.address}",
        "",
        f"Its answer arrives in {settings.data}/mail/me@example.org/new/",
        f"To play in a terminal: {sys.argv[0]} play",
        *to_play,
        "",
        "Ctrl-C stops the judge.",
    ]
    return "\n".join(lines)
