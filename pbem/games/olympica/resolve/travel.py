"""A unit goes along a path: by its own move, compelled, retreating or dropped (5, 8.3, 9.5)."""

from collections.abc import Sequence

from pbem.engine.play import Play
from pbem.games.olympica import happenings
from pbem.games.olympica.board import Spot, is_below, spot_name
from pbem.games.olympica.counters import HEAVY, LIGHT, TANK, Counter
from pbem.games.olympica.position import State
from pbem.games.olympica.resolve.assault import assault
from pbem.games.olympica.resolve.casualties import kill
from pbem.games.olympica.rules.movement import FRAGILE, Path
from pbem.games.olympica.rules.victory import note_hold
from pbem.games.olympica.wording import with_kind

_AVALANCHE = 6


def tell_path(unit: Counter, verb: str, path: Path, kind: str, play: Play) -> None:
    places = [spot_name(spot) for spot in path]
    who = f"{with_kind(unit.id)} turns face up and" if unit.hidden else unit.id
    via = f" via {' '.join(places[1:-1])}" if len(path) > 2 else ""
    play.announce(f"{who} {verb} from {places[0]} to {places[-1]}{via}.", kind, places)


def travel(state: State, unit: Counter, steps: Sequence[Spot], kind: str, play: Play) -> None:
    """Enter each spot in turn, and assault in the last if an enemy is there. `kind` says how."""
    dusted = unit.dusted and kind != happenings.RETREAT and not any(map(is_below, steps))
    rough = () if kind == happenings.FLY else state.board.rough
    for spot in steps:
        if spot in rough and not _survives(state, _arrived(unit, spot, dusted), play):
            return
        if spot in state.stacks and not state.has_enemy(spot, unit.side):
            note_hold(state, unit, spot, play)
    unit = state.put(_arrived(unit, steps[-1], dusted))
    if state.has_enemy(unit.spot, unit.side):
        assault(state, unit, play, counts=kind in (happenings.MOVE, happenings.FLY))


def _arrived(unit: Counter, spot: Spot, dusted: bool) -> Counter:
    """Face up, having moved (4.2)."""
    return Counter(unit.id, unit.side, spot, False, dusted)


def _survives(state: State, unit: Counter, play: Play) -> bool:
    """Rough wrecks a lifter or BOAR (5.5), and a cliff may bury the UN's other kinds (5.4)."""
    name = spot_name(unit.spot)
    if unit.kind in FRAGILE:
        text = f"{with_kind(unit.id)} is wrecked on the rough ground of {name}."
        kill(state, state.put(unit), text, play)
        return False
    if unit.spot not in state.board.cliffs or unit.kind not in (HEAVY, LIGHT, TANK):
        return True
    state.put(unit)
    die = play.roll()
    fate = "an avalanche" if die == _AVALANCHE else "safe, since only a 6 is an avalanche"
    text = f"{unit.id} rolls {die} on the cliff in {name}: {fate}."
    play.announce(text, happenings.AVALANCHE, [name])
    if die == _AVALANCHE:
        kill(state, unit, f"{with_kind(unit.id)} is buried in {name}.", play)
    return die != _AVALANCHE
