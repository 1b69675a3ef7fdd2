"""The random bot. It picks among the choices, and prefers those that use a rare rule."""

from collections.abc import Callable, Sequence
from random import Random

from pbem.engine.choices import random_choice
from pbem.engine.game import Prompt
from pbem.games.olympica import choices
from pbem.games.olympica.board import BELOW, Spot, Tunnel, hex_of
from pbem.games.olympica.bots.planning import dig_tunnel, enter, evacuation_hexes, lift
from pbem.games.olympica.counters import BOAR, LIFTER, LIGHT, UN, WEB, Counter
from pbem.games.olympica.lines import move_line
from pbem.games.olympica.rules.auto.estimates import presumed_generator, ranges
from pbem.games.olympica.rules.deployment import DROP_SIZE, assume_landed, entries_left, unplaced
from pbem.games.olympica.rules.flight import ride_fault
from pbem.games.olympica.rules.movement import move_fault
from pbem.games.olympica.rules.sequence import as_in_phase
from pbem.games.olympica.state import AskShift, Drop, Phase, Question
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.bots import random_convert, random_dust_phase, untried_units
from pbem.games.olympica.webmind.placing import pending_units
from pbem.games.olympica.webmind.state import AskConvert

_MOVE_CHANCE = 0.95
_ASSAULT_CHANCE = 0.15
"""That a unit assaults when it can. It is three times as likely to assault a lifter."""
_ADVANCE_CHANCE = 0.15
"""That a unit heads for the generator."""
_FIRE_CHANCE = 0.5
"""That a target is fired on."""
_DROP_TRIES = 8


def random_bot(view: View, prompt: Prompt, rng: Random) -> list[str]:
    """The rest of the turn, as far as the first dice that later orders would depend on."""
    if view.question:
        return [_answer(view, view.question, rng)]
    if view.phase is Phase.WEB_SETUP:
        return _web_setup(view, rng)
    if view.phase is Phase.UN_SETUP:
        return _un_setup(view, rng)
    assume_landed(view)
    mail: list[str] = []
    for phase in _STILL_TO_PLAY[view.phase]:
        lines = [] if _is_played(view, phase) else _WRITERS[phase](view, rng)
        mail += lines
        if lines and _must_see_results(view, phase):
            return mail
    return [*mail, "DONE"]


def _must_see_results(view: View, phase: Phase) -> bool:
    """Whether orders for this phase may change what the rest of the turn can do."""
    if phase.step in ("move", "fire"):
        return bool(view.ledger.assaulted or pending_units(view)) or phase is Phase.UN_FIRE
    return phase in (Phase.WEB_COMPEL, Phase.UN_DROP, Phase.UN_DUST)


def _is_played(view: View, phase: Phase) -> bool:
    """A turn waits in its first phase. It reaches any other through an order for that phase."""
    if phase is Phase.UN_MOVE and not view.ledger.moved:
        return False
    return phase is view.phase and phase not in (Phase.WEB_COMPEL, Phase.UN_DROP)


def _answer(view: View, question: Question, rng: Random) -> str:
    if isinstance(question, AskConvert):
        return random_convert(question, rng)
    if isinstance(question, AskShift) and rng.random() < 0.3:
        return choices.LAND.order
    return random_choice(choices.answers(view), rng).order


def _standing_orders(view: View, rng: Random) -> list[str]:
    """It leaves FIXES alone, which could only hide its own mistakes."""
    verbs = [each for each in choices.standing_orders(view) if each.verb != "FIXES"]
    return [rng.choice(verb.steps()).order for verb in verbs if rng.random() < 0.3]


def _web_setup(view: View, rng: Random) -> list[str]:
    if not view.counters and (swaps := choices.swaps(view)) and rng.random() < 0.7:
        return [rng.choice(swaps).order]
    board = view.board
    lines = _standing_orders(view, rng)
    near = [
        *board.grid.within(presumed_generator(view), 6),
        *(mouth + BELOW for mouth in view.tunnels),
    ]
    left = unplaced(view)
    for counter in left:
        spot = rng.choice(board.zone if counter == "G" else near)
        if choice := choices.placing(view, counter, spot):
            view.put(Counter(counter, WEB, spot, hidden=True))
            lines.append(choice.order)
    if any(each not in view.counters for each in left):
        lines.append(choices.PLACE_AUTO.order)
    return [*lines, "DONE"]


def _un_setup(view: View, rng: Random) -> list[str]:
    if (
        view.options.swaps
        and not view.drops
        and rng.random() < 0.5
        and (mixes := choices.mixes(view))
    ):
        return [mixes.choice_for(rng.randint(2, 8)).order]
    return [*_standing_orders(view, rng), *_drop(view, rng), "DONE"]


def _drop(view: View, rng: Random) -> list[str]:
    counts = choices.auto_drop_counts(view)
    if not counts:
        return []
    if rng.random() < 0.05:
        return [counts[0].order]
    reserve = list(view.reserve)
    rng.shuffle(reserve)
    grid = view.board.grid
    near = grid.within(presumed_generator(view), 7)
    lines = []
    for first in range(0, DROP_SIZE * min(rng.randint(0, 15), len(counts)), DROP_SIZE):
        for _ in range(_DROP_TRIES):
            hexes = rng.choice(grid.triangles(rng.choice(near)) or [()])
            drop = Drop(tuple(reserve[first : first + DROP_SIZE]), hexes)
            if hexes and (choice := choices.drop(view, drop)):
                view.drops.append(drop)
                lines.append(choice.order)
                break
    return lines


def _compel(view: View, rng: Random) -> list[str]:
    units = view.units(UN)
    ends = choices.compel_ends(view, rng.choice(units)) if units else ()
    return [rng.choice(ends).order] if ends else []


def _tunnel(view: View, rng: Random) -> list[str]:
    """Dig under a counter where possible, since those are the tunnels that come into play."""
    if not view.tunnels_left or rng.random() < 0.3:
        return []
    kind: Tunnel = "deep" if rng.random() < 0.7 else "mouth"
    sites = choices.tunnels(view, kind).keys
    occupied = [hex_ for hex_ in sites if hex_ in view.stacks]
    preferred = occupied if occupied and rng.random() < 0.5 else sites
    return [dig_tunnel(view, rng.choice(preferred), kind)] if sites else []


def _reinforce(view: View, rng: Random) -> list[str]:
    units = choices.entry_units(view)[: rng.randint(0, entries_left(view))]
    hexes = choices.entry_spots(view, units[0]).keys if units else []
    return enter(view, units, rng.sample(hexes, min(len(units), len(hexes))))


def _web_move(view: View, rng: Random) -> list[str]:
    hidden = choices.reveals(view) if rng.random() < 0.1 else ()
    reveal = [rng.choice(hidden).order] if hidden else []
    return reveal + _moves(view, view.units(WEB), rng)


def _un_move(view: View, rng: Random) -> list[str]:
    if evacuations := choices.evacuations(view):
        return [evacuations[0].order]
    drill = [each.order for each in choices.drilling(view)]
    units = [unit for unit in view.units(UN) if not (drill and unit.kind is BOAR)]
    return drill + _moves(view, units, rng)


def _dash(view: View, rng: Random) -> list[str]:
    if not any(unit.kind is LIGHT for unit in view.units(UN)):
        return []
    view = as_in_phase(view, Phase.UN_DASH)
    return _moves(view, [unit for unit in view.units(UN) if unit.kind is LIGHT], rng, dash=True)


def _moves(view: View, units: list[Counter], rng: Random, dash: bool = False) -> list[str]:
    """Assaults go last, so that their dice spoil no other move."""
    lines: list[str] = []
    assaults: dict[Spot, str] = {}
    posts = _posts(view) if view.viewer == UN else set()
    moved = view.ledger.dashed if dash else view.ledger.moved
    for unit in units:
        kind = unit.kind
        if not kind.move or unit.spot in posts or rng.random() > _MOVE_CHANCE:
            continue
        if unit.id in view.ledger.rode:
            continue
        if kind is LIFTER:
            lines += _fly(view, unit, rng, assaults)
            continue
        ends = choices.move_ends(view, unit, dash)
        if not ends.keys or (end := _pick(view, unit, ends.keys, rng)) in assaults:
            continue
        # Building a Choice for every move would slow a whole game by a few percent.
        line = move_line("DASH" if dash else "MOVE", unit, end)
        if rng.random() < 0.02 and (ways := ends.choice_for(end).steps()):
            line = rng.choice(ways).order
        if end in view.stacks and view.has_enemy(end, unit.side):
            assaults[end] = line
        else:
            view.put(Counter(unit.id, unit.side, end))
            moved.append(unit.id)
            lines.append(line)
    view.ledger.assaulted |= {enemy.id: view.phase for spot in assaults for enemy in view.at(spot)}
    return lines + list(assaults.values())


def _posts(view: View) -> set[Spot]:
    """Where a UN unit stays: on the generator, or beside a unit that it may win back."""
    posts = {view.counters["G"].spot} if "G" in view.counters else set()
    for unit in untried_units(view):
        if unit.kind is not LIFTER:
            posts.update(view.board.grid.neighbours[hex_of(unit.spot)])
    return posts


def _pick(view: View, unit: Counter, ends: Sequence[Spot], rng: Random) -> Spot:
    roll = rng.random()
    if roll < 3 * _ASSAULT_CHANCE and (occupied := list(filter(view.stacks.__contains__, ends))):
        lifters = [spot for spot in occupied if view.at(spot)[0].kind is LIFTER]
        if lifters or roll < _ASSAULT_CHANCE:
            return rng.choice(lifters or occupied)
    if unit.kind is BOAR:
        return rng.choice([spot for spot in ends if view.tunnels.get(spot) == "deep"] or ends)
    if roll > 1 - _ADVANCE_CHANCE:
        away = ranges(view.board, presumed_generator(view))
        return min(rng.choices(ends, k=6), key=lambda spot: away[spot % BELOW])
    return rng.choice(ends)


def _fly(view: View, lifter: Counter, rng: Random, assaults: dict[Spot, str]) -> list[str]:
    """Fly a short way, or to the generator once it is held, with a passenger if possible."""
    landings = evacuation_hexes(view) if lifter.side == UN else []
    if lifter.spot in landings or move_fault(view, lifter):
        return []
    board = view.board
    end = rng.choice(landings or board.grid.within(lifter.spot, 4))
    if end in assaults or end in board.rough or end == lifter.spot:
        return []
    riders = rng.choices(view.units(lifter.side), k=3)
    rider = min(riders, key=lambda unit: board.distance(unit.spot, lifter.spot))
    landing = rng.choice(board.grid.neighbours[end])
    quiet = not (assaults or view.at(end) or view.at(landing))
    if (
        quiet
        and not ride_fault(view, lifter, rider)
        and (lines := lift(view, lifter, rider, landing, end))
    ):
        return lines
    choice = choices.flight(view, lifter, [end])
    if choice is None:
        return []
    if view.has_enemy(end, lifter.side):
        assaults[end] = choice.order
        return []
    view.put(lifter._replace(spot=end))
    return [choice.order]


def _fire(view: View, rng: Random) -> list[str]:
    busy: set[str] = set()
    demolition = []
    if (units := choices.demolitions(view)) and rng.random() < 0.5:
        unit = rng.choice(units)
        busy.add(unit.piece)
        demolition.append(rng.choice(unit.steps()).order)
    attacks = [attack for attack in choices.open_attacks(view) if rng.random() < _FIRE_CHANCE]
    rng.shuffle(attacks)
    lines = []
    for spot, able, _, _ in attacks:
        if free := [unit for unit in able if unit.id not in busy]:
            attack = choices.PlannedAttack(spot, able, tuple(free[: 1 + int(3 * rng.random())]))
            busy.update([unit.id for unit in attack.firers])
            if rng.random() < 0.1 and (clauses := choices.attack_clauses(view, attack)):
                lines.append(random_choice(clauses, rng).order)
            else:
                lines.append(choices.attack_order(view, attack))
    return lines + demolition


_WRITERS: dict[Phase, Callable[[View, Random], list[str]]] = {
    Phase.WEB_COMPEL: _compel,
    Phase.WEB_TUNNEL: _tunnel,
    Phase.WEB_REINFORCE: _reinforce,
    Phase.WEB_MOVE: _web_move,
    Phase.WEB_FIRE: _fire,
    Phase.WEB_DUST: random_dust_phase,
    Phase.UN_DROP: _drop,
    Phase.UN_MOVE: _un_move,
    Phase.UN_FIRE: _fire,
    Phase.UN_DUST: random_dust_phase,
    Phase.UN_DASH: _dash,
}


_STILL_TO_PLAY = {
    now: [phase for phase in _WRITERS if phase.side == now.side and phase >= now] for now in Phase
}
