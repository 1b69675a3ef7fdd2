"""The parts that choices are made from."""

from collections.abc import Callable, Iterable, Sequence

from pbem.engine.choices import Choice, Mark
from pbem.games.olympica.board import Spot, spot_name
from pbem.games.olympica.counters import Counter
from pbem.tabletop.choices import Menu, Steps, given


def piece_choice(
    verb: str,
    label: str,
    counter: Counter,
    order: str = "",
    note: str = "",
    then: Steps | None = None,
) -> Choice:
    """A step that picks a counter on the map."""
    return Choice(verb, label, order, counter.id, spot_name(counter.spot), note, then)


def spot_choice(
    verb: str,
    spot: Spot,
    order: str = "",
    danger: str = "",
    then: Steps | None = None,
    *,
    usual_end: bool = False,
) -> Choice:
    """A step that picks a spot."""
    name = spot_name(spot)
    mark: Mark = "risk" if danger else ""
    return Choice(verb, name, order, "", name, danger, then, mark, usual_end=usual_end)


def spot_menu(verb: str, counter_id: str, spots: Sequence[Spot]) -> Menu[Spot]:
    """The last step of an order such as PLACE H1 1011."""
    return Menu(
        spots, lambda spot: spot_choice(verb, spot, f"{verb} {counter_id} {spot_name(spot)}")
    )


def piece_roots(
    verb: str, units: Iterable[Counter], steps_of: Callable[[Counter], Sequence[Choice]]
) -> list[Choice]:
    """A first step for each of these units that has a second."""
    return [
        piece_choice(verb, f"{verb.capitalize()} {unit.id}", unit, then=given(steps))
        for unit in units
        if (steps := steps_of(unit))
    ]
