"""The facts that an IF can be built from (13.8)."""

from collections.abc import Iterator, Sequence

from pbem.engine.choices import Choice
from pbem.engine.conditions import Fact, condition_choices, gone_or_alive
from pbem.games.olympica.board import BELOW, spot_name
from pbem.games.olympica.counters import ENEMY
from pbem.games.olympica.view import View

_OF_A_COUNTER = ("dusted", "converted", "revealed")
_OF_A_HEX = (
    *("clear", "empty", "ours", "open", *_OF_A_COUNTER),
    *("infantry", "a strongpoint", "a dummy", "a tank", "the generator"),
)


def conditions(view: View, roots: Sequence[Choice]) -> list[Choice]:
    """Offer these orders again, on facts about the units that the viewer sees, or about hexes."""
    units = [unit.id for side in ENEMY for unit in view.units(side) if not unit.hidden]
    spots = [*view.board.grid.hexes, *(hex_ + BELOW for hex_ in view.tunnels)]
    places = list(map(spot_name, spots))

    def facts_about(subject: str) -> Iterator[Fact]:
        is_unit = subject in units
        if is_unit:
            yield from gone_or_alive(subject)
        for denied in (False, True):
            for test in _OF_A_COUNTER if is_unit else _OF_A_HEX:
                yield Fact(subject, test, denied=denied)
            if is_unit:
                yield from (Fact(subject, "at", place, denied) for place in places)

    return condition_choices(units, roots, places, facts_about)
