"""Examples of the orders that are legal now, phase by phase (3.3), picked from the choices."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from pbem.engine.choices import Choice
from pbem.engine.report import Block, Example, Examples, Paragraph
from pbem.engine.wording import counted
from pbem.games.olympica import choices
from pbem.games.olympica.board import Spot, hex_of, is_below, spot_name
from pbem.games.olympica.counters import (
    BOAR,
    GENERATOR,
    LIFTER,
    STRONGPOINT,
    TANK,
    UN,
    Counter,
    Kind,
    in_order,
    kind_of,
)
from pbem.games.olympica.report.attacks import Attack, is_near_enemy, objective, worth_suggesting
from pbem.games.olympica.report.tips import tips_now
from pbem.games.olympica.rules.auto.approach import by_distance
from pbem.games.olympica.rules.auto.estimates import terrain_loss
from pbem.games.olympica.rules.deployment import DROP_SIZE, entries_left, entry_edge, unplaced
from pbem.games.olympica.rules.fire import firer_fault
from pbem.games.olympica.rules.forced_moves import STEPS, compel_fault, compulsions
from pbem.games.olympica.rules.movement import dash_fault, move_fault
from pbem.games.olympica.rules.strength import odds
from pbem.games.olympica.rules.tunnels import deep_tunnels
from pbem.games.olympica.state import Drop, Phase
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.report import dust_examples
from pbem.games.olympica.wording import NO_BREAK, group_of, id_ranges, some
from pbem.tabletop.choices import button, example
from pbem.tabletop.hexes import hex_name

_MORE = (
    "Add CHECK to try a mail without playing it. HELP and any word explains that word. "
    "Against the bot, SUGGEST writes a turn for you."
)
_AUTO_FIX = Example(
    "FIXES AUTO", "write this once: if you miscount, the judge does the nearest legal thing"
)
_STAND_OFF = 5
"""How far from the objective the example drop falls."""
_EXAMPLE_LIGHT_INFANTRY = 6
_COMPEL_CANDIDATES = 6
"""How many UN units, from the front, are tried for the example."""
_KIND_NAMES = {TANK: "Tanks", LIFTER: "Lifters", BOAR: "BOAR", STRONGPOINT: "Strongpoints"}


class Guide(NamedTuple):
    summary: str
    examples: list[Example]
    """Each is legal now. A guide with none is left out."""


def front_first(view: View, counters: Iterable[Counter]) -> list[Counter]:
    aim = objective(view)
    distance = view.board.distance
    return sorted(counters, key=lambda each: distance(each.spot, aim))


def vacant(view: View, spots: Iterable[Spot]) -> list[Spot]:
    """Those with no counter and no drop on its way, so that an example is never an assault."""
    falling = view.falling
    return [spot for spot in spots if spot not in view.stacks and spot not in falling]


def _free_to_leave(view: View, units: Iterable[Counter]) -> list[Counter]:
    """All but a unit that stands on the generator, which no example should take off it."""
    generator = view.counters.get("G")
    return [unit for unit in units if generator is None or unit.spot != generator.spot]


def orders_now(view: View, attacks: list[Attack]) -> list[Block]:
    phases = list(choices.phases_left(view))
    guides = []
    steps = []
    for phase, then in phases:
        guide = _fire(then, attacks) if phase.step == "fire" else _GUIDES[phase](then)
        if guide.examples:
            guides.append(guide)
            steps.append(phase.step)
    tips = tips_now(view, steps)
    summary = " ".join(guide.summary for guide in guides if guide.summary)
    examples = Examples(tuple(line for guide in guides for line in guide.examples))
    done = Example(choices.DONE.order, f"ends your {'turn' if view.turn else 'setup'}", True)
    blocks: list[Block] = [Paragraph(summary)] if summary else []
    if guides:
        blocks.append(examples)
    if not view.turn:
        last = Paragraph("When every counter is placed, send DONE on a line of its own.")
        return [*blocks, Examples((done,)) if choices.done(view) else last, *tips]
    short = [line for phase, then in phases for line in _for_everyone(then, phase)]
    start = "The short way, with no hexes to count:" if short else "To end your turn:"
    if guides:
        blocks.insert(0, Paragraph("Other orders", is_heading=True))
    if view.turn == 1 and view.standing[view.viewer].fixes == "ASK":
        short.insert(0, _AUTO_FIX)
    return [Paragraph(start), Examples((*short, done)), *blocks, Paragraph(_MORE, "quiet"), *tips]


def _for_everyone(view: View, phase: Phase) -> Iterator[Example]:
    """One phase's line of a short turn, in which the judge works out the details."""
    units = view.units(view.viewer)
    goal = spot_name(objective(view))
    movers = [unit for unit in units if unit.kind is not LIFTER and not move_fault(view, unit)]
    if phase is Phase.UN_DROP and choices.auto_drop_counts(view):
        yield Example(f"DROP ALL NEAR {goal}", "or TANKS")
    elif phase is Phase.WEB_REINFORCE and choices.entry_units(view):
        yield Example("ENTER ALL", "reinforcements")
    elif phase is Phase.UN_MOVE and movers:
        yield Example(f"MOVE ALL TOWARD {goal}", "each goes as far as is safe; or TANKS, H1-H6")
    elif phase is Phase.WEB_MOVE and (free := _free_to_leave(view, movers)):
        # Moving them all would turn up the counters that guard the generator.
        group = group_of(unit.id for unit in front_first(view, free)[-3:])
        yield Example(f"MOVE {group} TOWARD {goal}", "each goes as far as it can; or ALL")
    elif phase.step == "fire" and any(not firer_fault(view, unit) for unit in units):
        yield Example("FIRE AUTO", "every good attack")
    elif phase is Phase.UN_DASH and any(not dash_fault(view, unit) for unit in units):
        yield Example(f"DASH ALL TOWARD {goal}", "lights only")


def _web_setup(view: View) -> Guide:
    examples = [*_placements(view)]
    if unplaced(view):
        goal = spot_name(objective(view))
        examples.append(Example(f"PLACE ALL NEAR {goal}", "the judge picks free hexes"))
        examples.append(button(choices.PLACE_AUTO))
    if not view.counters and (swaps := choices.swaps(view)):
        examples.insert(0, example(swaps[0], "or STRONGPOINT: trade for more of that kind"))
    zone = some([hex_name(hex_) for hex_ in view.board.zone], 24)
    summary = (
        f"The generator goes in the zone ({zone}), and never leaves its hex. "
        "The rest go anywhere, one unit to a hex."
    )
    return Guide(summary, examples)


def _placements(view: View) -> Iterator[Example]:
    """One for each kind of counter that is left. Infantry shows how to place several at once."""
    aim = hex_of(objective(view))
    free = by_distance(view.board, vacant(view, view.board.grid.within(aim, 3)), aim)
    left = unplaced(view)
    for kind in dict.fromkeys(map(kind_of, left)):
        ids = [each for each in left if kind_of(each) is kind][: 3 if kind.move else 1]
        legal = [choice for hex_ in free if (choice := choices.placing(view, ids[0], hex_))]
        places = [choice.place for choice in legal[: len(ids)]]
        free = [hex_ for hex_ in free if hex_name(hex_) not in places]
        if len(places) > 1:
            order = f"PLACE {kind.letter} {' '.join(places)}"
            yield Example(order, f"the next {len(places)} {kind.name}")
        elif places:
            yield example(legal[0], f"{'the' if kind is GENERATOR else 'one'} {kind.name}")


def _compel(view: View) -> Guide:
    """The example crosses the most cliffs, or else ends farthest from the generator."""
    aim = objective(view)
    units = [unit for unit in front_first(view, view.units(UN)) if not compel_fault(view, unit)]
    paths = {unit: compulsions(view, unit) for unit in units[:_COMPEL_CANDIDATES]}
    ways = [
        (terrain_loss(view, unit.id, ends[end][1:]), view.board.distance(end, aim), unit, end)
        for unit, ends in paths.items()
        for end in vacant(view, ends)
    ]
    if not ways:
        return Guide("", [])
    *_, unit, end = max(ways, key=lambda way: way[:2])
    choice = choices.compel_ends(view, unit).choice_for(end)
    exception = ", but not the BOAR" if "B1" in view.counters else ""
    summary = f"First you may COMPEL one UN unit up to {STEPS} hexes{exception}."
    return Guide(summary, [example(choice, choice.note or "away from the generator")])


def _tunnel(view: View) -> Guide:
    aim = objective(view)
    mouths = choices.tunnels(view, "mouth")
    deep = choices.tunnels(view, "deep")
    mouth = by_distance(view.board, mouths.keys, aim)[:1]
    sites = by_distance(view.board, set(deep.keys).difference(mouth), aim)
    examples = []
    for hex_ in sites[:1]:
        choice = deep.choice_for(hex_)
        while going_below := choice.steps():
            choice = going_below[0]
        others = f"or {some(list(map(hex_name, sites[1:4])))}; " if sites[1:] else ""
        examples.append(example(choice, f"{others}BELOW takes counters down"))
    examples += [example(mouths.choice_for(hex_), "on an incline or cliff") for hex_ in mouth]
    left = counted(view.tunnels_left, "tunnel")
    return Guide(f"You have {left} to dig, never under a strongpoint.", examples)


def _reinforce(view: View) -> Guide:
    dead = choices.entry_units(view)
    if not dead:
        return Guide("", [])
    hexes = choices.entry_spots(view, dead[0])
    entry = hexes.choice_for(by_distance(view.board, hexes.keys, objective(view))[0])
    count = min(len(dead), entries_left(view))
    summary = f"Up to {count} of {id_ranges(dead)} may ENTER on the {entry_edge(view)} edge."
    return Guide(summary, [example(entry)])


def _drop(view: View) -> Guide:
    counts = choices.auto_drop_counts(view)
    examples = []
    if counts and (sample := next(_drops(view), None)):
        examples = [example(sample, "exactly there: three hexes that touch")]
        if not view.turn:
            near = f"DROP {group_of(in_order(view.reserve)[:DROP_SIZE])} NEAR {sample.place}"
            first = Example(near, "or TANKS, HEAVIES, ALL; the judge picks hexes")
            examples = [first, *examples, button(choices.DROP_AUTO, "the judge drops everyone")]
    if not view.turn and not view.drops and (mixes := choices.mixes(view)):
        mix = mixes.choice_for(_EXAMPLE_LIGHT_INFANTRY)
        examples.insert(0, example(mix, "change your infantry, before any drop"))
    summary = (
        f"You have {counted(len(counts), 'drop')} left, for now or a later turn. "
        "Units drop in threes: one or two left over stay in reserve."
    )
    return Guide(summary, examples)


def _drops(view: View) -> Iterator[Choice]:
    """Drops on empty, clear ground at some distance from the objective."""
    board = view.board
    aim = hex_of(objective(view))
    reserve = in_order(view.reserve)
    units = reserve[0], *reserve[len(reserve) // 2 :][:2]
    clear = set(vacant(view, board.grid.within(aim, _STAND_OFF))) - board.rough
    for hex_ in reversed(by_distance(view.board, clear, aim)):
        for hexes in board.grid.triangles(hex_):
            if clear.issuperset(hexes) and (choice := choices.drop(view, Drop(units, hexes))):
                yield choice


def _move(view: View) -> Guide:
    examples = [
        *map(example, choices.evacuations(view)[:1]),
        *_moves(view),
        *_flights(view),
        *_drilling(view),
    ]
    return Guide(_limits(view), examples)


def _limits(view: View) -> str:
    """How far each kind of unit that the viewer has can move and fire."""
    names: dict[str, Kind] = {
        "Infantry" if unit.kind.is_infantry else _KIND_NAMES[unit.kind]: unit.kind
        for unit in view.units(view.viewer)
    }
    sentences = [f"{name}: {_figures(kind)}." for name, kind in names.items()]
    if view.viewer == UN:
        sentences.append("A move stops at the first incline or cliff.")
    else:
        sentences.append("The generator never moves, and nothing can carry it.")
    return " ".join([*sentences, "One unit to a hex."])


def _figures(kind: Kind) -> str:
    figures = {"move": kind.move, "range": kind.range}
    return ", ".join(f"{name}{NO_BREAK}{hexes}" for name, hexes in figures.items() if hexes)


def _drilling(view: View) -> list[Example]:
    """DRILL if the BOAR is over a deep tunnel, or else the move that would take it to one."""
    if drills := choices.drilling(view):
        return [example(drills[0], "4–6 opens the tunnel under the BOAR")]
    boar = view.counters.get("B1")
    deep = deep_tunnels(view)
    if view.viewer != UN or boar is None or not deep or move_fault(view, boar):
        return []
    goal = hex_name(by_distance(view.board, deep, boar.spot)[0])
    return [Example(f"MOVE B1 TOWARD {goal}", "once it is over a deep tunnel, it can DRILL")]


def _dash(view: View) -> Guide:
    return Guide("", _moves(view, dash=True)[-1:])


def _moves(view: View, dash: bool = False) -> list[Example]:
    """One each, where there is one, of a plain move, a way underground and an assault."""
    found: dict[str, Example] = {}
    walkers = [unit for unit in view.units(view.viewer) if unit.kind is not LIFTER]
    for unit in front_first(view, _free_to_leave(view, walkers)):
        if "move" in found and ("assault" in found or not is_near_enemy(view, unit)):
            continue
        for sort, sample in _sample_moves(view, unit, dash):
            # A unit moves once, so no two examples share one.
            if sort not in found:
                found[sort] = sample
                break
    return [found[sort] for sort in ("move", "below", "assault") if sort in found]


def _sample_moves(view: View, unit: Counter, dash: bool) -> Iterator[tuple[str, Example]]:
    menu = choices.move_ends(view, unit, dash)
    ends = by_distance(view.board, menu.keys, objective(view))
    enemies = [end for end in ends if view.has_enemy(end, unit.side)]
    if enemies and unit.kind.is_infantry:
        yield "assault", example(menu.choice_for(enemies[0]), "a close assault")
    free = [end for end in vacant(view, ends) if end not in view.board.cliffs]
    for end in [end for end in free if not is_below(end)][:1]:
        yield "move", example(menu.choice_for(end), "exactly there")
    for end in [end for end in free if is_below(end)][:1]:
        yield "below", example(menu.choice_for(end), "into the tunnel")


def _flights(view: View) -> list[Example]:
    """The first lifter brings forward the farthest units, or else flies alone."""
    lifter = next(iter(choices.lifters(view)), None)
    if lifter is None:
        return []
    goal = spot_name(objective(view))
    if riders := front_first(view, _free_to_leave(view, choices.passengers(view, lifter)))[-2:]:
        order = f"FLY {lifter.id} WITH {group_of(unit.id for unit in riders)} TOWARD {goal}"
        return [Example(order, "picks them up, sets them down and lands")]
    return [Example(f"FLY {lifter.id} TOWARD {goal}", "flies empty")]


def _fire(view: View, attacks: list[Attack]) -> Guide:
    examples = []
    for attack in [each for each in attacks if each.units][:1]:
        if worth_suggesting(view, attack):
            column = odds(view, attack.units[0], attack.firers).column
            ratio = f"AT {column}" if column.endswith(":1") else "WITH ALL"
            note = "the judge picks firers that are in range"
            examples.append(Example(f"FIRE {attack.name} {ratio}", note))
        examples.append(Example(f"ODDS {attack.name} WITH ALL", "only asks"))
    note = "instead of firing, try to destroy its tunnel and step out"
    examples += [example(unit.steps()[0], note) for unit in choices.demolitions(view)[:1]]
    return Guide("", examples)


def _dust(view: View) -> Guide:
    return Guide("", dust_examples(view))


_GUIDES: dict[Phase, Callable[[View], Guide]] = {
    Phase.WEB_SETUP: _web_setup,
    Phase.UN_SETUP: _drop,
    Phase.WEB_COMPEL: _compel,
    Phase.WEB_TUNNEL: _tunnel,
    Phase.WEB_REINFORCE: _reinforce,
    Phase.WEB_MOVE: _move,
    Phase.WEB_DUST: _dust,
    Phase.UN_DROP: _drop,
    Phase.UN_MOVE: _move,
    Phase.UN_DUST: _dust,
    Phase.UN_DASH: _dash,
}
