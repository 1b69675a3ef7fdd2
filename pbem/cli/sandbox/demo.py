"""`pbem demo`: bots play a whole game by real mail, through a real `pbem serve`."""

import signal
import tempfile
import textwrap
from pathlib import Path
from random import Random
from typing import Annotated, Any

import typer

from pbem.cli.sandbox.bots import BotGame
from pbem.cli.sandbox.html_export import save_reports
from pbem.cli.sandbox.practice import GameChoice, GameWords, practice_judge
from pbem.cli.sandbox.server import HOST, Server
from pbem.cli.saved_mail import check_dice
from pbem.cli.startup import fail, plain_errors
from pbem.engine.game import Bot


def demo(
    words: GameWords = None,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="The demo judge's folder.", show_default="a new one"),
    ] = None,
    bot: Annotated[
        str | None,
        typer.Option(
            metavar="KIND", help="random, standard or expert.", show_default="the game's best"
        ),
    ] = None,
) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the judge is stopped too.
    with plain_errors():
        choice = GameChoice(words or ())
        game = choice.game
        if bot and bot not in game.bots:
            fail(f"--bot takes one of: {', '.join(game.bots)}.")
        with practice_judge(data or Path(tempfile.mkdtemp(prefix="pbem-demo-"))) as judge:
            with Server(judge) as server:
                typer.echo(f"A judge is taking mail on {HOST}:{server.port}.")
                bot_game = BotGame(judge, choice, server.send_and_wait)
                _play(bot_game, game.bots[bot] if bot else game.best_bot)
            _print_summary(bot_game)


def _play(bot_game: BotGame, bot: Bot[Any]) -> None:
    bot_game.start()
    guests = ", ".join(guest.address for guest in bot_game.guests)
    typer.echo(
        f"{bot_game.host.address} sent NEW {bot_game.game.id} and YES; {guests} sent JOIN.\n"
    )
    width = max(map(len, bot_game.players))
    for turn, seat, orders in bot_game.moves(bot, Random()):
        shortened = textwrap.shorten("; ".join(orders), 60, placeholder=" …")
        typer.echo(f"{turn:10} {seat:{width}}  {shortened}")
        bot_game.players[seat].reply("\n".join(orders))


def _print_summary(bot_game: BotGame) -> None:
    record = bot_game.record
    data = bot_game.judge.settings.data.resolve()
    mails = {seat: player.mails for seat, player in bot_game.players.items()}
    typer.secho(f"\nGame over: {record.result}. {record.summary}", bold=True)
    texts = {
        f"mail {number} to {seat}": mail.text
        for seat, received in mails.items()
        for number, mail in enumerate(received, 1)
    }
    check_dice(texts)
    title = f"{bot_game.game.title}: {record.summary}"
    index = save_reports(title, mails, data / "reports" / record.name)
    typer.echo(f"\nRead the reports and the replay in a browser:\n  {index.as_uri()}")
    typer.echo(f"Or open the Maildirs, one for each player, in a mail app:\n  {data / 'mail'}")
