"""What a seat can do next, as a tree of steps. The rules say what is legal; this lists it.

`all_choices` gives the whole tree. Reports and the random bot call the functions for single
branches. One that returns None does so when that order is not legal.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pbem.engine.choices import Choice
from pbem.engine.conditions import condition_choices
from pbem.engine.orders import Refused
from pbem.engine.wording import counted, listed
from pbem.games.olympica.board import BELOW, Spot, Tunnel, is_below, spot_name
from pbem.games.olympica.counters import ENEMY, LIFTER, LIGHT, UN, Counter, in_order, kind_of
from pbem.games.olympica.lines import (
    drop_line,
    flight_line,
    move_line,
    names,
    shift_line,
    tunnel_line,
)
from pbem.games.olympica.menu import given, piece_choice, spot_choice, spot_menu
from pbem.games.olympica.options import SWAPS
from pbem.games.olympica.rules.auto.attacks import BEST_RATIO
from pbem.games.olympica.rules.deployment import (
    DROP_SIZE,
    UN_INFANTRY,
    Shift,
    assume_landed,
    drop_fault,
    drop_hexes,
    entries_left,
    entry_hexes,
    mix_fault,
    place_fault,
    returnable,
    shifts,
    swap_fault,
    unplaced,
)
from pbem.games.olympica.rules.fire import known_target, possible_units, target_spots, targets
from pbem.games.olympica.rules.flight import (
    FlightPlanner,
    Leg,
    Load,
    Unload,
    evacuation_fault,
    plan_flight,
)
from pbem.games.olympica.rules.forced_moves import STEPS, compel_fault, compulsions, retreats
from pbem.games.olympica.rules.movement import (
    FRAGILE,
    Path,
    dash_fault,
    destinations,
    exits,
    move_fault,
    perils,
)
from pbem.games.olympica.rules.questions import standing_verbs
from pbem.games.olympica.rules.routes import waypoints
from pbem.games.olympica.rules.sequence import as_in_phase
from pbem.games.olympica.rules.strength import (
    ignores_retreats,
    is_immune,
    loss_choices,
    odds,
    printed_strength,
    spell_modifiers,
    spell_odds,
)
from pbem.games.olympica.rules.travel import assault_chances
from pbem.games.olympica.rules.tunnels import (
    demolition_exits,
    demolition_fault,
    drill_fault,
    may_go_below,
    tunnel_sites,
)
from pbem.games.olympica.state import STANDING_ORDERS, AskLosses, AskRetreat, AskShift, Drop, Phase
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.choices import convert_choices, deprogram_choices, placing_choices
from pbem.games.olympica.webmind.state import AskConvert
from pbem.games.olympica.wording import drop_text, percent, some, with_kind
from pbem.tabletop.choices import Menu, seldom
from pbem.tabletop.hexes import Hex
from pbem.tabletop.paths import spread

DONE = Choice("DONE", "Done", "DONE", note="ends your turn or setup")
DROP_AUTO = Choice("DROP", "Let the judge drop", "DROP AUTO", note="all that are left")
PLACE_AUTO = Choice(
    "PLACE", "Let the judge place", "PLACE AUTO", note="the judge places whatever is left"
)


def all_choices(view: View) -> list[Choice]:
    if view.viewer not in ENEMY or view.outcome:
        return []
    roots: list[Choice] = []
    if view.question:
        roots += answers(view)
    elif view.phase.side == view.viewer:
        for phase, then in phases_left(view):
            roots += _PHASES[phase.step](then)
            roots += _group_orders(then, phase)
        subjects = [unit.id for side in ENEMY for unit in view.units(side) if not unit.hidden]
        roots += condition_choices(subjects, list(roots))
        roots += done(view)
    return [*roots, *seldom([*_odds(view), *standing_orders(view)])]


def phases_left(view: View) -> Iterator[tuple[Phase, View]]:
    """Each phase that still takes orders this turn, with the view that its orders would meet."""
    yield view.phase, view
    if not view.turn:
        return
    landed = _landed(view)
    for phase in Phase:
        if phase > view.phase and phase.side == view.phase.side:
            yield phase, as_in_phase(landed, phase)


def done(view: View) -> list[Choice]:
    return [] if view.phase is Phase.WEB_SETUP and unplaced(view) else [DONE]


def _landed(view: View) -> View:
    if not view.drops:
        return view
    landed = view.copy()
    assume_landed(landed)
    return landed


def _piece_roots(
    verb: str, units: Iterable[Counter], steps_of: Callable[[Counter], Sequence[Choice]]
) -> list[Choice]:
    """A first step for each of these units that has a second."""
    return [
        piece_choice(verb, f"{verb.capitalize()} {unit.id}", unit, then=given(steps))
        for unit in units
        if (steps := steps_of(unit))
    ]


def _dangers(view: View, unit: Counter, entered: Path) -> str:
    """What may happen to a unit that enters these spots and stops in the last."""
    deadly = perils(view.board, unit.kind)
    notes = [
        f"{view.board.terrain[at]} in {spot_name(at)}: it {_fate(unit)}"
        for at in entered
        if at in deadly
    ]
    end = entered[-1]
    if view.has_enemy(end, unit.side):
        enemies = [each.label for each in view.at(end) if each.side != unit.side]
        notes.append(f"a close assault on {some(enemies)}{_assault_note(view, unit, end)}")
    return "; ".join(notes)


def _assault_note(view: View, unit: Counter, spot: Spot) -> str:
    defenders = possible_units(view, unit.side, spot)
    if not defenders:
        return ""
    wins, both, loses = map(percent, assault_chances(view, unit, defenders[0]))
    guess = f"if {defenders[0].kind.name}, " if defenders[0].hidden else ""
    return f": {guess}{unit.id} wins {wins}, loses {loses}, both die {both}"


def _fate(unit: Counter) -> str:
    return "is destroyed" if unit.kind in FRAGILE else "dies on a 6"


# Setup, drops, tunnels and reinforcements


def _setup(view: View) -> list[Choice]:
    if view.viewer == UN:
        mixing = mixes(view)
        roots = [Choice("MIX", "Mix your infantry", then=given(mixing))] if mixing else []
        return roots + _drop_phase(view)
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


def _drop_phase(view: View) -> list[Choice]:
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
    return _dangers(view, Counter(begun.units[-1], UN, hex_), (hex_,))


def _tunnel_phase(view: View) -> list[Choice]:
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


def _reinforce_phase(view: View) -> list[Choice]:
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


# Compelling, moving and flying


def _compel_phase(view: View) -> list[Choice]:
    return _piece_roots("COMPEL", view.units(UN), partial(compel_ends, view))


def compel_ends(view: View, unit: Counter) -> Menu[Spot]:
    """Where this unit can be compelled to, and then by which other way."""
    paths = {} if compel_fault(view, unit) else compulsions(view, unit)

    def compel(end: Spot) -> Choice:
        order = move_line("COMPEL", unit, end)
        then = partial(_compel_ways, view, unit, end, order)
        note = _dangers(view, unit, paths[end][1:])
        return spot_choice("COMPEL", end, order, note, then, usual_end=True)

    return Menu(sorted(paths), compel)


def _compel_ways(view: View, unit: Counter, end: Spot, order: str) -> list[Choice]:
    passed = spread(unit.spot, STEPS - 1, exits(view, unit)).keys() - {unit.spot, end}
    return [
        _via("COMPEL", order, via, _dangers(view, unit, path[1:]))
        for via in sorted(passed)
        if (path := compulsions(view, unit, [via]).get(end))
    ]


def _via(verb: str, order: str, via: Spot, note: str = "") -> Choice:
    name = spot_name(via)
    return Choice(verb, f"Via {name}", f"{order} VIA {name}", place=name, note=note)


def _move_phase(view: View) -> list[Choice]:
    walkers = [unit for unit in view.units(view.viewer) if unit.kind is not LIFTER]
    return [
        *evacuations(view),
        *_piece_roots("MOVE", walkers, lambda unit: _by_name(move_ends(view, unit))),
        *_piece_roots("FLY", lifters(view), lambda lifter: _flight_steps(view, lifter, ())),
        *drilling(view),
        *seldom(reveals(view)),
    ]


def _dash_phase(view: View) -> list[Choice]:
    def ends(unit: Counter) -> Menu[Spot]:
        return _by_name(move_ends(view, unit, dash=True))

    roots = _piece_roots("DASH", view.units(UN), ends)
    return [replace(root, seldom=not move_fault(view, view.counters[root.piece])) for root in roots]


def move_ends(view: View, unit: Counter, dash: bool = False) -> Menu[Spot]:
    """Where this unit can move or dash to, in no set order, and then by which other way."""
    fault = dash_fault(view, unit) if dash else move_fault(view, unit)
    ends = [] if fault else list(destinations(view, unit, dash))
    return Menu(ends, partial(_move, view, unit, "DASH" if dash else "MOVE"))


def _by_name(ends: Menu[Spot]) -> Menu[Spot]:
    return Menu(sorted(ends.keys), ends.choice_for)


def _move(view: View, unit: Counter, verb: str, end: Spot) -> Choice:
    order = move_line(verb, unit, end)
    note = _dangers(view, unit, (end,))
    ways = partial(_move_ways, view, unit, verb, end, order)
    return spot_choice(verb, end, order, note, ways, usual_end=True)


def _move_ways(view: View, unit: Counter, verb: str, end: Spot, order: str) -> Menu[Spot]:
    return Menu(waypoints(view, unit, end), partial(_via, verb, order))


def lifters(view: View) -> list[Counter]:
    """The viewer's lifters that may still fly."""
    units = view.units(view.viewer)
    return [unit for unit in units if unit.kind is LIFTER and not move_fault(view, unit)]


def flight(view: View, lifter: Counter, legs: Sequence[Leg]) -> Choice | None:
    """The last step of a whole flight by one of `lifters`."""
    try:
        plan = plan_flight(view, lifter, legs)
    except Refused:
        return None
    return _flight_end(view, lifter, legs[:-1], plan.path[-1])


def flight_ends(view: View, lifter: Counter) -> Menu[Hex]:
    """Where one of `lifters` can fly with no passenger."""
    return Menu(FlightPlanner(view, lifter, ()).ends(), partial(_flight_end, view, lifter, ()))


def passengers(view: View, lifter: Counter) -> list[Counter]:
    """The units that one of `lifters` can pick up first."""
    return FlightPlanner(view, lifter, ()).passengers()


def _flight_end(view: View, lifter: Counter, legs: Sequence[Leg], end: Hex) -> Choice:
    return spot_choice(
        "FLY", end, flight_line(lifter, [*legs, end]), _dangers(view, lifter, (end,))
    )


def _flight_steps(view: View, lifter: Counter, legs: tuple[Leg, ...]) -> Menu[Callable[[], Choice]]:
    """Load a unit, set down the first that is aboard, or land. Another may be set down first."""
    planner = FlightPlanner(view, lifter, legs)
    aboard = planner.flight.aboard
    hexes = list(planner.unloading_hexes()) if aboard else []

    def load(unit: Counter) -> Choice:
        then = partial(_flight_steps, view, lifter, (*legs, unit.spot, Load((unit.id,))))
        note = f"then pick where {[*aboard, unit.id][0]} gets off, or load more"
        return piece_choice("FLY", f"Load {unit.id}", unit, note=note, then=then)

    def unload(unit_id: str, hex_: Hex) -> Choice:
        then = partial(_flight_steps, view, lifter, (*legs, hex_, Unload((unit_id,))))
        others = [each for each in aboard if each != unit_id]
        note = f"then pick where {others[0]} gets off" if others else "then pick where to land"
        label = f"{unit_id} off in {spot_name(hex_)}"
        return replace(spot_choice("FLY", hex_, then=then), label=label, note=note)

    def unload_first(unit_id: str) -> Choice:
        steps = Menu(hexes, partial(unload, unit_id))
        return Choice("FLY", f"Unload {unit_id} first", then=given(steps), seldom=True)

    steps: list[Callable[[], Choice]] = [
        *(partial(load, unit) for unit in planner.passengers()),
        *(partial(_flight_end, view, lifter, legs, end) for end in planner.ends()),
        *(partial(unload, aboard[0], hex_) for hex_ in hexes),
        *(partial(unload_first, unit_id) for unit_id in aboard[1:] if hexes),
    ]
    return Menu(steps, lambda make: make())


def evacuations(view: View) -> list[Choice]:
    if view.viewer != UN or not view.ledger.began_holding:
        return []
    note = "fly the generator out, and win"
    return [
        piece_choice("EVACUATE", f"Evacuate with {each.id}", each, f"EVACUATE {each.id}", note)
        for each in lifters(view)
        if not evacuation_fault(view, each)
    ]


def drilling(view: View) -> list[Choice]:
    if view.viewer != UN or drill_fault(view):
        return []
    note = "try to open the deep tunnel under the BOAR"
    return [piece_choice("DRILL", "Drill", view.counters["B1"], "DRILL", note)]


def reveals(view: View) -> Menu[Counter]:
    hidden = [each for each in view.counters.values() if each.hidden and each.side == view.viewer]
    return Menu(hidden, lambda it: piece_choice("REVEAL", f"Reveal {it.id}", it, f"REVEAL {it.id}"))


# Firing


class PlannedAttack(NamedTuple):
    """An attack as far as it has been chosen."""

    spot: Spot
    able: Sequence[Counter]
    """Every unit that could join it."""
    firers: tuple[Counter, ...] = ()
    lose: tuple[str, ...] = ()


def _fire_phase(view: View) -> list[Choice]:
    attacks = open_attacks(view)
    roots = [_target(view, "FIRE", attack) for attack in attacks]
    able = {unit for attack in attacks for unit in attack.able}
    firers = [_firer(view, unit, attacks) for unit in view.units(view.viewer) if unit in able]
    return [*roots, *firers, *seldom(demolitions(view))]


def _firer(view: View, unit: Counter, attacks: Sequence[PlannedAttack]) -> Choice:
    """The same attacks, begun from one unit that could join them."""

    def on(attack: PlannedAttack) -> Choice:
        begun = attack._replace(firers=(unit,))
        order = attack_order(view, begun)
        return replace(_target(view, "FIRE", begun), order=order, note=_odds_note(view, begun))

    steps = Menu([attack for attack in attacks if unit in attack.able], on)
    return piece_choice("FIRE", f"Fire with {unit.id}", unit, then=given(steps))


def open_attacks(view: View) -> list[PlannedAttack]:
    """An attack on each target in range, with no firer chosen yet."""
    return [PlannedAttack(spot, able) for spot, able in targets(view, view.viewer).items()]


def _odds(view: View) -> list[Choice]:
    """ODDS may be asked at any time, for any units, in range or not."""
    landed = _landed(view)
    armed = [unit for unit in landed.units(view.viewer) if unit.kind.range]
    spots = target_spots(landed, view.viewer) if armed else []
    steps = Menu(spots, lambda spot: _target(landed, "ODDS", PlannedAttack(spot, armed)))
    return (
        [Choice("ODDS", "Ask for odds", note="changes nothing", then=given(steps))] if steps else []
    )


def _target_name(view: View, spot: Spot) -> str:
    """As FIRE and ODDS take it: a face-up unit by its id, anything else by its hex."""
    unit = known_target(view, view.viewer, spot)
    return unit.id if unit else spot_name(spot)


def _target(view: View, verb: str, attack: PlannedAttack) -> Choice:
    unit = known_target(view, view.viewer, attack.spot)
    return Choice(
        verb,
        f"{verb.capitalize()} on {_target_name(view, attack.spot)}",
        piece=unit.id if unit else "",
        place=spot_name(attack.spot),
        then=partial(_attack_steps, view, verb, attack),
        mark="attack",
    )


def attack_order(view: View, attack: PlannedAttack, verb: str = "FIRE") -> str:
    """The FIRE or ODDS order for an attack with at least one firer."""
    order = f"{verb} {_target_name(view, attack.spot)} WITH {names(attack.firers)}"
    return f"{order} LOSE {' '.join(attack.lose)}" if attack.lose else order


def _attack_steps(view: View, verb: str, attack: PlannedAttack) -> list[Choice]:
    """Add a firer, or say beforehand how to settle an exchange or a retreat."""
    steps = []
    for unit in attack.able:
        if unit not in attack.firers:
            grown = attack._replace(firers=(*attack.firers, unit))
            note = _odds_note(view, grown) if verb == "FIRE" else ""
            order = attack_order(view, grown, verb)
            then = partial(_attack_steps, view, verb, grown)
            steps.append(piece_choice(verb, f"With {unit.id}", unit, order, note, then))
    return steps + attack_clauses(view, attack) if verb == "FIRE" and attack.firers else steps


def _odds_note(view: View, attack: PlannedAttack) -> str:
    """The odds, the chance of a loss on each side, and every modifier."""
    units = possible_units(view, view.viewer, attack.spot)
    if not units:
        return "No unit is there, so no die is rolled."
    notes = []
    for unit in units:
        strength, defence, _ = odds(view, unit, attack.firers)
        guess = f"If {unit.kind.name}: " if unit.hidden else ""
        chances = spell_odds(view, unit, attack.firers)
        notes.append(f"{guess}{strength} against {defence} is {chances}.")
    return " ".join(filter(None, (*notes, spell_modifiers(view, units[0], attack.firers))))


def attack_clauses(view: View, attack: PlannedAttack) -> list[Choice]:
    """LOSE and PUSH (6.8), where the target is face up and there is something to choose."""
    target = known_target(view, view.viewer, attack.spot)
    if target is None:
        return []
    steps = []
    exposed = [each.id for each in attack.firers if not is_immune(view, each, target)]
    if len(exposed) > 1 and not attack.lose:
        losing = partial(_losing, view, attack, exposed, target.kind.strength)
        steps.append(Choice("FIRE", "Choose losses for an exchange", then=losing))
    if not ignores_retreats(target) and (paths := retreats(view, target)):
        order = attack_order(view, attack)
        ends = sorted({path[-1] for path in paths})
        pushes = Menu(ends, lambda end: spot_choice("FIRE", end, f"{order} PUSH {spot_name(end)}"))
        steps.append(Choice("FIRE", "Choose where it would retreat", then=given(pushes)))
    return steps


def _losing(
    view: View, attack: PlannedAttack, exposed: list[str], owed: int
) -> Menu[tuple[str, ...]]:
    def lose(units: tuple[str, ...]) -> Choice:
        settled = attack._replace(lose=units)
        then = partial(attack_clauses, view, settled)
        return Choice("FIRE", f"Lose {listed(units)}", attack_order(view, settled), then=then)

    return Menu(loss_choices(exposed, owed), lose)


def demolitions(view: View) -> list[Choice]:
    units = view.units(view.viewer) if view.options.demolition else []
    able = [unit for unit in units if is_below(unit.spot) and not demolition_fault(view, unit)]
    return _piece_roots(
        "DEMOLISH", able, lambda unit: spot_menu("DEMOLISH", unit.id, demolition_exits(view, unit))
    )


def _dust_phase(view: View) -> list[Choice]:
    units = placing_choices(view)
    return [*units, PLACE_AUTO, *deprogram_choices(view)] if units else deprogram_choices(view)


# Groups


def _group_orders(view: View, phase: Phase) -> list[Choice]:
    """The orders of this phase that leave the details to the judge (13.4 to 13.7)."""
    if phase is Phase.WEB_SETUP and unplaced(view):
        return [_with_goal(view, "PLACE ALL NEAR")]
    if phase in (Phase.UN_SETUP, Phase.UN_DROP) and auto_drop_counts(view):
        return [_with_goal(view, "DROP ALL NEAR")]
    if phase is Phase.WEB_REINFORCE and entry_units(view):
        return [_with_goal(view, "ENTER ALL NEAR")]
    units = view.units(view.viewer)
    if phase.step == "move" and any(not move_fault(view, unit) for unit in units):
        flights = [f"FLY {each.id} WITH ALL TOWARD" for each in lifters(view)]
        entered = ["MOVE REINFORCEMENTS TOWARD"] if view.ledger.entered else []
        moves = [_with_goal(view, start) for start in ("MOVE ALL TOWARD", *entered, *flights)]
        holds = Menu(units, lambda unit: Choice("HOLD", unit.id, f"HOLD {unit.id}"))
        hold = Choice("HOLD", "Keep a unit out of group moves", then=given(holds), seldom=True)
        return [*moves, hold]
    if phase.step == "fire" and (attacks := open_attacks(view)):
        steps = Menu([attack.spot for attack in attacks], partial(_chosen_fire, view))
        at_will = Choice("FIRE", "Fire at will", "FIRE AUTO", note="the judge picks the attacks")
        picked = Choice("FIRE", "Let the judge pick the firers", then=given(steps), seldom=True)
        return [picked, at_will]
    if phase is Phase.UN_DUST and deprogram_choices(view):
        return [Choice("DEPROGRAM", "Deprogram all", "DEPROGRAM ALL")]
    if phase is Phase.UN_DASH and any(unit.kind is LIGHT for unit in units):
        return seldom([_with_goal(view, "DASH ALL TOWARD")])
    return []


def _with_goal(view: View, start: str) -> Choice:
    verb = start.split()[0]
    label = " ".join(word.lower() if word.isalpha() else word for word in start.split()[1:])
    hexes = Menu(
        view.board.grid.hexes, lambda hex_: spot_choice(verb, hex_, f"{start} {spot_name(hex_)}")
    )
    return Choice(verb, f"{verb.capitalize()} {label}", then=given(hexes))


def _chosen_fire(view: View, spot: Spot) -> Choice:
    start = f"FIRE {_target_name(view, spot)}"
    ends = ["WITH ALL", *(f"AT {ratio}:1" for ratio in range(1, BEST_RATIO + 1))]
    steps = [Choice("FIRE", end.capitalize(), f"{start} {end}") for end in ends]
    return spot_choice("FIRE", spot, then=given(steps))


_PHASES: dict[str, Callable[[View], Sequence[Choice]]] = {
    "setup": _setup,
    "compel": _compel_phase,
    "tunnel": _tunnel_phase,
    "reinforce": _reinforce_phase,
    "drop": _drop_phase,
    "move": _move_phase,
    "fire": _fire_phase,
    "dust": _dust_phase,
    "dash": _dash_phase,
}


# Answers and standing orders

LAND = Choice("LAND", "Land", "LAND", note="let every drop land where it is")


def answers(view: View) -> Sequence[Choice]:
    """The answers to the open question, if it is the viewer's."""
    question = view.question
    if question is None or question.side != view.viewer:
        return []
    match question:
        case AskShift():
            return [*_shift_roots(view), LAND]
        case AskRetreat():
            unit = view.counters[question.unit]
            return _piece_roots("RETREAT", [unit], partial(retreat_paths, view))
        case AskLosses():
            return losses(question)
        case AskConvert():
            return convert_choices(question)


def shift_ends(view: View) -> Menu[Shift]:
    """Every shift, named by the first unit of its drop and that unit's new hex."""

    def shift(each: Shift) -> Choice:
        new = each.new
        choice = spot_choice("SHIFT", new.hexes[0], shift_line(new))
        return replace(choice, note=f"lands {drop_text(new)}")

    return Menu(shifts(view), shift)


def _shift_roots(view: View) -> Iterator[Choice]:
    ends = shift_ends(view)
    for old in view.drops:
        if own := [each for each in ends.keys if each.old == old]:
            unit = Counter(old.units[0], UN, old.hexes[0])
            steps = Menu(own, ends.choice_for)
            yield piece_choice("SHIFT", f"Shift {listed(old.units)}", unit, then=given(steps))


def retreat_paths(view: View, unit: Counter) -> Menu[Path]:
    """Every retreat. VIA is added only where two paths share an end."""
    paths = sorted(retreats(view, unit), key=lambda path: path[::-1])
    ends = [path[-1] for path in paths]

    def retreat(path: Path) -> Choice:
        end = spot_name(path[-1])
        shared = len(path) > 2 and ends.count(path[-1]) > 1
        way = f"{end} VIA {spot_name(path[1])}" if shared else end
        note = _dangers(view, unit, path[1:])
        choice = spot_choice("RETREAT", path[-1], f"RETREAT {unit.id} {way}", note)
        return replace(choice, label=way)

    return Menu(paths, retreat)


def losses(question: AskLosses) -> Menu[tuple[str, ...]]:
    """Each set of firers that pays for the exchange, the cheapest first."""

    def lose(units: tuple[str, ...]) -> Choice:
        ids = in_order(units)
        note = f"{printed_strength(ids)} CS"
        return Choice("LOSE", f"Lose {listed(ids)}", f"LOSE {' '.join(ids)}", note=note)

    return Menu(loss_choices(question.firers, question.owed), lose)


def standing_orders(view: View) -> list[Choice]:
    standing = view.standing[view.viewer]
    return [
        Choice(
            verb,
            f"Standing order: {verb}",
            note=f"now {getattr(standing, verb.lower())}",
            then=given([Choice(verb, each, f"{verb} {each}") for each in STANDING_ORDERS[verb]]),
        )
        for verb in standing_verbs(view, view.viewer)
    ]
