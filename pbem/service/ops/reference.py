"""Prints the manual's command reference: python -m pbem.service.ops.reference"""

from collections.abc import Iterable

from pbem.engine.grammar import Phrase
from pbem.engine.registry import working_games
from pbem.engine.report import Table
from pbem.service.commands.help import GROUPS
from pbem.service.commands.help_pages import options_table
from pbem.service.matches.options import JudgeOptions


def reference() -> str:
    parts = [
        "# Commands and orders",
        "`make docs` writes this page from the code, as HELP does its answers. "
        "[Mail in detail](mail.md) says how a mail is read.",
    ]
    for title, kinds in GROUPS.items():
        parts += [f"## {title}", _markdown(_phrases(kinds))]
    parts += ["## Options for any game", _markdown(options_table(JudgeOptions))]
    for game in working_games():
        parts += [f"## {game.title} (`{game.id}`)", _markdown(_phrases(game.orders))]
        parts.append(_markdown(options_table(game.options_type)))
    return "\n\n".join(parts)


def _phrases(kinds: Iterable[type[Phrase]]) -> Table:
    rows = ((f"`{kind.syntax}`", kind.summary, f"`{kind.examples[0]}`") for kind in kinds)
    return Table(("Write", "What it does", "Example"), tuple(rows))


def _markdown(table: Table) -> str:
    rule = ("---",) * len(table.head)
    return "\n".join(map(_markdown_row, (table.head, rule, *table.rows)))


def _markdown_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    print(reference())
