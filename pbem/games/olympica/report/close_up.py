"""Close-ups: a unit with its reach and targets, a hex, or the tunnels alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pbem.engine.choices import Choice
from pbem.engine.close_up import CloseUp
from pbem.engine.report import Chart
from pbem.engine.scene import Box, Disc, Label, Point, Polygon, Scene, Shape
from pbem.engine.wording import listed
from pbem.games.olympica import choices
from pbem.games.olympica.board import BELOW, Spot, hex_of, is_below, read_spot, spot_name
from pbem.games.olympica.counters import LIFTER, Counter, read_id
from pbem.games.olympica.report import colours
from pbem.games.olympica.report.attacks import best_attack_on, outlook, worth_suggesting
from pbem.games.olympica.report.framing import frame_around
from pbem.games.olympica.report.picture import draw
from pbem.games.olympica.report.pieces import PIECE_OFFSET
from pbem.games.olympica.report.terrain import sheet_of
from pbem.games.olympica.report.text_map import text_map
from pbem.games.olympica.rules.fire import targets
from pbem.games.olympica.rules.movement import move_fault
from pbem.games.olympica.state import PHASES, Ledger
from pbem.games.olympica.view import View
from pbem.games.olympica.wording import TUNNEL_NAMES, id_ranges, states_of, with_kind
from pbem.tabletop.hexes import hex_name

_LEGEND = (
    "A black frame marks the subject. Green dot: it can move there (U: underground). "
    "Yellow triangle: it can, at a risk. Red ring: it can fire there."
)


def close_up(view: View, name: str) -> CloseUp | None:
    if name in ("TUNNELS", "TUNNEL"):
        return _tunnels(view)
    counter = view.counters.get(read_id(name) or "")
    spot = counter.spot if counter else read_spot(name)
    if spot is None or hex_of(spot) not in view.board.grid:
        return None
    here = [counter] if counter else view.at(spot)
    unit = next((each for each in here if each.kind.is_unit), None)
    facts = [_contents(view, hex_of(spot))]
    reach: list[Choice] = []
    attacks: list[Choice] = []
    if unit:
        if not _is_acting(view, unit.side):
            facts.append(f"This is what {unit.id} could do in its turn, as things stand now.")
        moving = _at_step(view, unit.side, "move")
        if moving is None:
            facts.append("The move phase is over.")
        elif fault := move_fault(moving, unit):
            facts.append(fault.reason)
        else:
            reach = _reach(moving, unit)
        attacks = _attacks_by(view, unit)
        if not attacks:
            facts.append(f"{unit.id} can fire on nothing from there.")
    scene = _scene(view, spot, reach, attacks)
    title = f"{with_kind(counter.id)} in {spot_name(spot)}" if counter else f"Hex {spot_name(spot)}"
    chart = Chart(text_map(view), _LEGEND)
    return CloseUp(title, scene, chart, facts, reach, attacks + _attack_on(view, spot))


def _is_acting(view: View, side: str) -> bool:
    is_open = view.turn > 0 and not (view.question or view.outcome)
    return is_open and side == view.viewer == view.phase.side


def _at_step(view: View, side: str, step: str) -> View | None:
    """The view in one phase of a side's turn, or None if the viewer has passed that phase."""
    if _is_acting(view, side):
        phases = choices.phases_left(view)
        return next((then for phase, then in phases if phase.step == step), None)
    return replace(view.copy(), viewer=side, phase=PHASES[side, step], ledger=Ledger(), agenda=[])


def _contents(view: View, hex_: Spot) -> str:
    zone = ", in the zone" if hex_ in view.board.zone else ""
    text = f"{hex_name(hex_)}: {view.board.terrain[hex_]}{zone}"
    if tunnel := view.tunnels.get(hex_):
        text += f", with {TUNNEL_NAMES[tunnel]}"
    levels = {"On the surface": view.at(hex_), "Underground": view.at(hex_ + BELOW)}
    held = (f" {level}: {listed(map(_named, it))}." for level, it in levels.items() if it)
    return f"{text}.{''.join(held)}"


def _named(counter: Counter) -> str:
    notes = ", ".join(states_of(counter))
    return f"{counter.label} ({notes})" if notes else counter.label


def _reach(view: View, unit: Counter) -> list[Choice]:
    """A choice has a note only if it is risky. Places with the same risk get the same note."""
    ends = choices.flight_ends(view, unit) if unit.kind is LIFTER else choices.move_ends(view, unit)
    return [replace(each, note=each.note.replace(f" in {each.place}", "")) for each in ends]


def _attacks_by(view: View, unit: Counter) -> list[Choice]:
    firing = _at_step(view, unit.side, "fire")
    in_range = targets(firing, unit.side).items() if firing else ()
    return [
        _attack(view, firing, spot, able, unit)
        for spot, able in in_range
        if firing and any(each.id == unit.id for each in able)
    ]


def _attack_on(view: View, spot: Spot) -> list[Choice]:
    """The viewer's best attack on this spot, if it is the viewer's turn."""
    firing = _at_step(view, view.viewer, "fire") if _is_acting(view, view.viewer) else None
    able = targets(firing, view.viewer).get(spot) if firing else None
    return [_attack(view, firing, spot, able, None)] if firing and able else []


def _attack(
    view: View, firing: View, spot: Spot, able: list[Counter], first: Counter | None
) -> Choice:
    """The best attack on a spot, with `first` in it unless that adds nothing."""
    attack = best_attack_on(firing, spot, able, {first.id: -1} if first else {})
    is_ready = _is_acting(view, firing.viewer) and worth_suggesting(firing, attack)
    label = f"On {attack.name}, with {id_ranges(each.id for each in attack.firers)}"
    order = attack.order if is_ready else ""
    return Choice("FIRE", label, order, place=spot_name(spot), note=outlook(firing, attack))


def _scene(view: View, spot: Spot, reach: Sequence[Choice], attacks: Sequence[Choice]) -> Scene:
    sheet = sheet_of(view.board)
    plain = draw(view, ())
    marks: dict[Shape, None] = {}
    shown = [sheet.centres[hex_of(spot)]]
    for choice in (*reach, *attacks):
        end = read_spot(choice.place)
        assert end is not None
        at = sheet.centres[hex_of(end)]
        shown.append(at)
        if choice.verb == "FIRE":
            marks[Disc((at[0], at[1] + 1), 17, None, colours.FIRE, 2)] = None
        else:
            marks |= dict.fromkeys(_reach_mark(view, end, at, is_risky=bool(choice.note)))
    subject = Box(shown[0], (32, 35), None, colours.TEXT, 2.5, 4)
    shapes = (*plain.shapes, *marks, subject)
    alt = f"A close-up of {spot_name(spot)}. The text below says what it shows."
    return Scene(plain.backdrop, shapes, alt, frame_around(sheet, shown[0], shown))


def _reach_mark(view: View, end: Spot, at: Point, *, is_risky: bool) -> Iterator[Shape]:
    """In the middle of an empty hex, or else on its number: the left for the tunnel."""
    hex_ = hex_of(end)
    x, y = at[0], at[1] + PIECE_OFFSET
    if hex_ in view.tunnels or view.at(hex_):
        x += -9 if is_below(end) else 9
        y -= 15
    if is_risky:
        yield Polygon(((x, y - 7), (x + 7, y + 5), (x - 7, y + 5)), colours.GOLD, colours.TEXT)
        yield Label((x, y + 1), "U" if is_below(end) else "!", 8, colours.TEXT, bold=True)
        return
    yield Disc((x, y), 5, colours.REACH, colours.WHITE)
    if is_below(end):
        yield Label((x, y), "U", 7, colours.WHITE, bold=True)


def _tunnels(view: View) -> CloseUp:
    below = {name: each for name, each in view.counters.items() if is_below(each.spot)}
    scene = draw(replace(view, counters=below, drops=[]), ())
    sheet = sheet_of(view.board)
    facts = [_contents(view, hex_) for hex_ in sorted(view.tunnels)] or ["There are no tunnels."]
    if points := [sheet.centres[hex_] for hex_ in view.tunnels]:
        xs, ys = zip(*points, strict=True)
        middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        scene = replace(scene, close_up=frame_around(sheet, middle, points))
    scene = replace(scene, alt="The tunnels. The text below says what is in each.")
    chart = Chart(text_map(view), "The picture shows only the counters that are underground.")
    return CloseUp("The tunnels", scene, chart, facts)
