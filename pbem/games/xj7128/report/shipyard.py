"""The report in which a duel's seats choose their fleets."""

from collections.abc import Iterator

from pbem.engine.report import Block, Chart, Example, Examples, Paragraph, Section, Table
from pbem.games.xj7128.catalogue import HULLS, WEAPONS
from pbem.games.xj7128.rules.fleets import (
    MOST_SHIPS,
    START_RANGE,
    full_fleets,
    price_of,
    usual_fleet,
)
from pbem.games.xj7128.rules.sheets import new_ship
from pbem.games.xj7128.state import Identity, View
from pbem.games.xj7128.wording import spell_purchase

_EXAMPLES = 4


def shipyard_sections(view: View) -> Iterator[Section]:
    prices = "\n".join(f"{hull.price:3} {name.upper()}" for name, hull in HULLS.items())
    yield Section("The shipyard", (Chart(prices),))
    blocks = [
        Paragraph(f"Sealed: {spell_purchase(each)}", "good") for each in view.purchases.values()
    ]
    if view.viewer in view.table.players and not view.table.ending:
        yield Section("Your orders", (*blocks, *_orders(view.table.budget)))
    elif blocks:
        yield Section("The fleets", tuple(blocks))
    yield Section("The classes", tuple(_figures()))


def _orders(budget: int) -> Iterator[Block]:
    yield Paragraph(
        f"Buy up to {MOST_SHIPS} ships for at most {budget}. Nobody sees your fleet until all are "
        f"chosen. They start {START_RANGE} squares from the centre, and a fleet that loses two "
        "thirds of its structure breaks off. Send one of these, or your own:"
    )
    fleets = full_fleets(budget)
    lines = [
        Example(f"BUY {' '.join(fleet).upper()}", f"costs {price_of(fleet)}", complete=True)
        for fleet in fleets[:: max(1, len(fleets) // _EXAMPLES)][:_EXAMPLES]
    ]
    usual = ", ".join(HULLS[hull].title for hull in usual_fleet(budget))
    yield Examples((*lines, Example("DONE", f"the usual fleet: {usual}", complete=True)))


def _figures() -> Iterator[Block]:
    rows = []
    for name, hull in HULLS.items():
        loadout = new_ship("", Identity(name, "lawful"), bought=True).loadout
        arms = [*hull.beams, *(f"{item} ×{count}" for item, count in loadout.stores.items())]
        if not hull.fields:
            arms.append("no fields")
        handling = f"turning {hull.turning}, acceleration {hull.acceleration}"
        rows.append(
            (
                name.upper(),
                str(hull.price),
                f"structure {hull.structure}, {handling}; {', '.join(arms)}",
            )
        )
    yield Table(("Class", "Price", "Sheet"), tuple(rows))
    weapons = tuple(
        (name, f"{each.fielded}/{each.bare}", f"{each.dice}d10", str(each.range))
        for name, each in WEAPONS.items()
    )
    yield Table(("Weapon", "To hit", "Damage", "Range"), weapons)
    yield Paragraph(
        "To hit is a percentage, with fields / without. A ship fires once a round.", "quiet"
    )
