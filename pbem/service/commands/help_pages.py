"""HELP's pages, generated from the commands, orders and options themselves."""

from collections.abc import Callable, Iterable
from datetime import timedelta

from pydantic import BaseModel

from pbem.engine.game import AnyGame
from pbem.engine.grammar import Phrase
from pbem.engine.options import spell
from pbem.engine.registry import working_games
from pbem.engine.report import Bullets, Example, Examples, Item, Paragraph, Section, Table
from pbem.service.commands.base import MAIN_GAME
from pbem.service.matches.options import JudgeOptions
from pbem.service.times import spell_duration

WRITING = (
    "Reply to the judge's latest mail, and type one order a line. Capitals do not matter.",
    "Greetings and quoted text are ignored. A line that looks like an order but cannot be read "
    "stops the whole mail, before any die is rolled.",
    "A mail that is not a reply works too: the judge first asks you to confirm it with YES.",
)


def phrase_list(kinds: Iterable[type[Phrase]]) -> Bullets:
    return Bullets(tuple(Item(f"{kind.syntax} — {kind.summary}") for kind in kinds))


def phrase_page(kind: type[Phrase], adapt: Callable[[str], str]) -> Section:
    """Explain one command or order. `adapt` fits each example to the reader."""
    shown = Examples(tuple(Example(adapt(example)) for example in kind.examples))
    return Section(kind.syntax, (Paragraph(kind.summary), shown))


def options_table(model: type[BaseModel]) -> Table:
    rows = []
    for name, field in model.model_fields.items():
        value = field.default
        default = spell_duration(value) if isinstance(value, timedelta) else spell(value)
        rows.append((name, default, field.description or ""))
    return Table(("Option", "Default", "What it does"), tuple(rows))


def games_table() -> Bullets:
    games = working_games()
    return Bullets(tuple(Item(f"{game.id} — {game.title}. {game.blurb}") for game in games))


def first_steps() -> Section:
    steps = (
        Example(f"NEW {MAIN_GAME} VS BOT", "play the judge's bot at once", complete=True),
        Example(f"NEW {MAIN_GAME} VS friend@example.org", "invite a friend"),
        *(example for game in working_games() for example in _short_games(game)),
        Example(f"RULES {MAIN_GAME}", "read a game's rules", complete=True),
        Example("HELP", "list every command", complete=True),
    )
    return Section("To begin, reply with one of these", (Examples(steps), games_table()))


def start_pages(game: AnyGame) -> list[Section]:
    """The game's own NEW lines. One that names an address must be edited first."""
    lines = tuple(
        Example(f"NEW {game.id} {rest}", note, complete="@" not in rest)
        for rest, note in game.starts.items()
    )
    return [Section("To start, send one of these", (Examples(lines),))] if lines else []


def game_pages(game: AnyGame) -> list[Section]:
    shown = tuple(Example(kind.examples[0]) for kind in game.orders)
    pages = [Section(f"Orders in {game.title}", (phrase_list(game.orders), Examples(shown)))]
    if game.options_type.model_fields:
        pages.append(Section(f"Options for NEW {game.id}", (options_table(game.options_type),)))
    if short := _short_games(game):
        pages.append(Section("A shorter game", (Examples(short),)))
    return pages


def _short_games(game: AnyGame) -> tuple[Example, ...]:
    """The command that starts a game's short format, if it has one."""
    order = f"NEW {game.id} VS BOT {game.short_format}"
    example = Example(order, f"a short game of {game.title}", complete=True)
    return (example,) if game.short_format else ()


def deadlines_page() -> Section:
    text = (
        "You are reminded before a deadline, and told when it passes. Orders are still taken "
        "until the grace ends. AWAY stops your clock, and EXTEND moves the deadline if all agree."
    )
    return Section(
        "Deadlines, and options for any game", (Paragraph(text), options_table(JudgeOptions))
    )


def board_page(web_url: str) -> Section:
    if not web_url:
        return Section("The board", (Paragraph("This judge has no web board. Play by mail."),))
    steps = (
        'The board is a web page on which you tap out your turn. Tap "Open the board" in your '
        "latest report, then a piece, and then where it goes or what it attacks.",
        '"Send by mail" opens a reply with your orders in it. '
        'If you sign in with a code that the judge mails you, "Play" runs them at once.',
    )
    return Section("The board", (*map(Paragraph, steps), Paragraph("Your games", link=web_url)))


def dice_page() -> Section:
    text = (
        "A game's dice are fixed by a secret seed before the first roll. Every report gives the "
        "seed's SHA-256, and each die with its number: #12:d6=4 is roll 12, which showed 4.",
        "The last report gives the seed and lists every roll. To check them, save that report as "
        "a file and run: pbem verify report.eml",
    )
    return Section("The dice", tuple(map(Paragraph, text)))
