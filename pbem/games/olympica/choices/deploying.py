"""Choices that bring counters onto the map: setup, drops, tunnels and reinforcements."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pbem.engine.choices import Choice
from pbem.engine.wording import counted
from pbem.games.olympica.board import BELOW, Spot, Tunnel, spot_name
from pbem.games.olympica.choices.dangers import dangers_on
from pbem.games.olympica.counters import UN, Counter, in_order, kind_of
from pbem.games.olympica.lines import (
    drop_line,
    tunnel_line,
)
from pbem.games.olympica.menu import piece_choice, spot_choice, spot_menu
from pbem.games.olympica.options import SWAPS
from pbem.games.olympica.rules.deployment import (
    DROP_SIZE,
    UN_INFANTRY,
    assume_landed,
    drop_fault,
    drop_hexes,
    entries_left,
    entry_hexes,
    mix_fault,
    place_fault,
    returnable,
    swap_fault,
    unplaced,
)
from pbem.games.olympica.rules.tunnels import (
    may_go_below,
    tunnel_sites,
)
from pbem.games.olympica.state import Drop
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.choices import deprogram_choices, placing_choices
from pbem.games.olympica.wording import with_kind
from pbem.tabletop.choices import Menu, given
from pbem.tabletop.hexes import Hex

DROP_AUTO = Choice("DROP", "Let the judge drop", "DROP AUTO", note="all that are left")


PLACE_AUTO = Choice(
    "PLACE", "Let the judge place", "PLACE AUTO", note="the judge places whatever is left"
)


def setup_phase(view: View) -> list[Choice]:
    if view.viewer == UN:
        mixing = mixes(view)
        roots = [Choice("MIX", "Mix your infantry", then=given(mixing))] if mixing else []
        return roots + drop_phase(view)
    left = unplaced(view)

    def root(counter_id: str) -> Choice:
        then = partial(_setup_spots, view, counter_id)
        choice = Choice("PLACE", f"Place {counter_id}", piece=counter_id, then=then)
        return replace(choice, note=kind_of(counter_id).name, seldom=counter_id not in left)

    roots = [
        root(each)
        for each in in_order([*left, *view.counters])
        if any(placing(view, each, spot) for spot in _all_spots(view, each))
    ]
    return [PLACE_AUTO, *swaps(view), *roots] if left else swaps(view) + roots


def swaps(view: View) -> list[Choice]:
    return [
        Choice("SWAP", f"Swap for {gain.lower()}", f"SWAP {gain}")
        for gain in SWAPS
        if not swap_fault(view, gain)
    ]


def mixes(view: View) -> Menu[int]:
    """Keyed by the number of light infantry."""

    def mix(light: int) -> Choice:
        heavy = UN_INFANTRY - light
        return Choice("MIX", f"{heavy} heavy, {light} light", f"MIX {heavy} HEAVY {light} LIGHT")

    counts = range(UN_INFANTRY + 1)
    return Menu([light for light in counts if not mix_fault(view, UN_INFANTRY - light, light)], mix)


def placing(view: View, counter_id: str, spot: Spot) -> Choice | None:
    """Put one of the Web's counters on this spot at setup."""
    if place_fault(view, counter_id, spot):
        return None
    return spot_choice("PLACE", spot, f"PLACE {counter_id} {spot_name(spot)}")


def _all_spots(view: View, counter_id: str) -> Sequence[Spot]:
    if counter_id == "G":
        return view.board.zone
    return [*view.board.grid.hexes, *(hex_ + BELOW for hex_ in view.tunnels)]


def _setup_spots(view: View, counter_id: str) -> list[Choice]:
    found = (placing(view, counter_id, spot) for spot in _all_spots(view, counter_id))
    return [choice for choice in found if choice]


def drop_phase(view: View) -> list[Choice]:
    counts = auto_drop_counts(view)
    if not counts:
        return []
    roots = [replace(DROP_AUTO, then=given(counts))]
    if units := _drop_units(view, Drop((), ())):
        roots.insert(0, Choice("DROP", "Drop three units", then=given(units)))
    return roots


def auto_drop_counts(view: View) -> Menu[int]:
    """Keyed by how many drops the judge is to make."""
    counts = range(1, len(view.reserve) // DROP_SIZE + 1)
    return Menu(counts, lambda count: Choice("DROP", counted(count, "drop"), f"DROP AUTO {count}"))


def drop(view: View, whole: Drop) -> Choice | None:
    """The last step of a drop of three."""
    if drop_fault(view, whole):
        return None
    return spot_choice("DROP", whole.hexes[-1], drop_line(whole), _drop_dangers(view, whole))


def _drop_units(view: View, begun: Drop) -> list[Choice]:
    return [
        Choice("DROP", with_kind(unit), piece=unit, then=partial(_drop_hexes, view, begun, unit))
        for unit in in_order(view.reserve)
        if unit not in begun.units and any(drop_hexes(view, begun, unit))
    ]


def _drop_hexes(view: View, begun: Drop, unit: str) -> list[Choice]:
    steps = []
    for hex_ in drop_hexes(view, begun, unit):
        grown = Drop((*begun.units, unit), (*begun.hexes, hex_))
        if len(grown.units) < DROP_SIZE:
            then = partial(_drop_units, view, grown)
            steps.append(spot_choice("DROP", hex_, danger=_drop_dangers(view, grown), then=then))
        elif whole := drop(view, grown):
            steps.append(whole)
    return steps


def _drop_dangers(view: View, begun: Drop) -> str:
    hex_ = begun.hexes[-1]
    return dangers_on(view, Counter(begun.units[-1], UN, hex_), (hex_,))


def tunnel_phase(view: View) -> list[Choice]:
    labels: dict[Tunnel, str] = {"mouth": "Dig a tunnel mouth", "deep": "Dig a deep tunnel"}
    return [
        Choice("TUNNEL", label, then=given(sites))
        for kind, label in labels.items()
        if (sites := tunnels(view, kind))
    ]


def tunnels(view: View, kind: Tunnel) -> Menu[Hex]:
    """Where a tunnel can go, and then which counters go below."""

    def site(hex_: Hex) -> Choice:
        then = partial(_going_below, view, hex_, kind, ())
        return spot_choice("TUNNEL", hex_, tunnel_line(hex_, kind, ()), then=then)

    return Menu(tunnel_sites(view, kind), site)


def _going_below(view: View, hex_: Hex, kind: Tunnel, below: tuple[Counter, ...]) -> list[Choice]:
    return [
        piece_choice(
            "TUNNEL",
            f"Take {each.id} below",
            each,
            tunnel_line(hex_, kind, (*below, each)),
            then=partial(_going_below, view, hex_, kind, (*below, each)),
        )
        for each in may_go_below(view, hex_)
        if each not in below
    ]


def reinforce_phase(view: View) -> list[Choice]:
    return [
        Choice("ENTER", f"Enter {unit}", piece=unit, then=partial(entry_spots, view, unit))
        for unit in entry_units(view)
    ]


def entry_units(view: View) -> list[str]:
    """The dead units that can return now."""
    units = returnable(view) if entries_left(view) else []
    return units if units and entry_hexes(view) else []


def entry_spots(view: View, unit_id: str) -> Menu[Spot]:
    return spot_menu("ENTER", unit_id, entry_hexes(view))


def dust_phase(view: View) -> list[Choice]:
    units = placing_choices(view)
    return [*units, PLACE_AUTO, *deprogram_choices(view)] if units else deprogram_choices(view)


def after_landing(view: View) -> View:
    if not view.drops:
        return view
    landed = view.copy()
    assume_landed(landed)
    return landed
