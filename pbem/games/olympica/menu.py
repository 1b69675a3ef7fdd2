"""The parts that choices are made from."""

from collections.abc import Sequence

from pbem.engine.choices import Choice, Mark
from pbem.games.olympica.board import Spot, spot_name
from pbem.games.olympica.counters import Counter
from pbem.tabletop.choices import Menu, Steps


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


def given(steps: Sequence[Choice]) -> Steps:
    """`Choice.then` for steps that are already known."""
    return lambda: steps
