"""The manual and HELP say what the product does."""

from pathlib import Path

import pytest

from pbem.engine.registry import find_game, game_ids
from pbem.service.commands.help import COMMANDS
from pbem.service.inbound.mail_worker import grammar
from pbem.service.ops.reference import reference

DOCS = Path(__file__).parents[2] / "docs"


def test_the_command_reference_is_current():
    assert (DOCS / "commands.md").read_text().strip() == reference(), "run: make docs"


@pytest.mark.parametrize("kind", COMMANDS)
def test_every_example_reads_as_its_command_in_every_game(kind):
    for game in ["", *game_ids()]:
        own = [order for order in find_game(game).orders if order.verb == kind.verb] if game else []
        for example in kind.examples:
            assert type(grammar(game).parse(example)) in (own or [kind])


@pytest.mark.parametrize("kind", game_ids())
def test_help_and_rules_cover_every_game(office, kind):
    game = find_game(kind)
    helped = office.other.send(f"HELP {kind}")
    assert all(order.verb in helped for order in game.orders)
    rules = office.other.send(f"rules {kind.replace('-', ' ').upper()}")
    assert "unofficial" in rules
    assert "house" in rules
    assert len(rules.part("text/html").encode()) < 90_000


def test_help_shows_moderators_commands_only_to_moderators(office):
    assert "ADMIN ROLLBACK" in office.mod.send("HELP")
    plain = office.other.send("HELP")
    assert "ADMIN" not in plain
    assert all(kind.syntax in plain for kind in COMMANDS if kind.verb != "ADMIN")
    assert "on_timeout" in office.other.send("HELP deadlines")
    assert "MOVE" in office.other.send("help move")
