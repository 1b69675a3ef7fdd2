"""Moves a unit along a path, through avalanches (5.4) and into a close assault (7)."""

from collections.abc import Sequence

from pbem.engine.events import Weight
from pbem.engine.play import Play
from pbem.games.olympica import events
from pbem.games.olympica.board import Spot, is_below, spot_name
from pbem.games.olympica.counters import ENEMY, WEB, Counter
from pbem.games.olympica.events import tell
from pbem.games.olympica.rules.casualties import destroy, force_retreat, kill, search
from pbem.games.olympica.rules.movement import FRAGILE, Path, perils
from pbem.games.olympica.rules.strength import TABLE, ignores_retreats
from pbem.games.olympica.rules.victory import note_hold
from pbem.games.olympica.state import Position, State
from pbem.games.olympica.webmind.conversion import Fight, assault_won
from pbem.games.olympica.wording import with_kind

_AVALANCHE = 6


def tell_path(unit: Counter, verb: str, path: Path, kind: str, play: Play) -> None:
    places = tuple(map(spot_name, path))
    who = f"{with_kind(unit.id)} turns face up and" if unit.hidden else unit.id
    via = f" via {' '.join(places[1:-1])}" if len(path) > 2 else ""
    text = f"{who} {verb} from {places[0]} to {places[-1]}{via}."
    if kind == events.COMPEL:
        play.announce(text, kind, places, seat=WEB, targets=[unit.id], weight=Weight.NOTABLE)
    elif unit.hidden or kind == events.RETREAT:
        play.announce(text, kind, places, seat=unit.side, actors=[unit.id], weight=Weight.NOTABLE)
    else:
        play.announce(text, kind, places, seat=unit.side, actors=[unit.id])


def travel(state: State, unit: Counter, steps: Sequence[Spot], kind: str, play: Play) -> None:
    """Enter each spot in turn, and assault in the last if an enemy is there. `kind` says how."""
    dusted = unit.dusted and kind != events.RETREAT and not any(map(is_below, steps))
    deadly = () if kind == events.FLY else perils(state.board, unit.kind)
    for spot in steps:
        if spot in deadly and not _survives(state, _arrived(unit, spot, dusted), play):
            return
        if spot in state.stacks and not state.has_enemy(spot, unit.side):
            note_hold(state, unit, spot, play)
    unit = state.put(_arrived(unit, steps[-1], dusted))
    if len(state.stacks[unit.spot]) > 1 and state.has_enemy(unit.spot, unit.side):
        assault(state, unit, play, counts=kind in (events.MOVE, events.FLY))


def _arrived(unit: Counter, spot: Spot, dusted: bool) -> Counter:
    """Face up, having moved (4.2)."""
    return Counter(unit.id, unit.side, spot, False, dusted)


def _survives(state: State, unit: Counter, play: Play) -> bool:
    """Rough wrecks a lifter or BOAR (5.5), and a cliff may bury the UN's other kinds (5.4)."""
    name = spot_name(unit.spot)
    if unit.kind in FRAGILE:
        text = f"{with_kind(unit.id)} is wrecked on {state.board.rough_kind(unit.spot)} in {name}."
        kill(state, state.put(unit), text, play)
        return False
    state.put(unit)
    die = play.roll()
    fate = "an avalanche" if die == _AVALANCHE else "safe (only a 6 kills)"
    text = f"{unit.id} rolls {die} on the cliff in {name}: {fate}."
    tell(play, text, events.AVALANCHE, [unit.spot], [unit])
    if die == _AVALANCHE:
        kill(state, unit, f"{with_kind(unit.id)} is buried in {name}.", play)
    return die != _AVALANCHE


def assault(state: State, assaulter: Counter, play: Play, *, counts: bool) -> None:
    """The assaulter has entered the hex. Only a move or a dash `counts` against another (7.3)."""
    spot = assaulter.spot
    name = spot_name(spot)
    search(state, spot, play)
    play.upset(name)
    defender = state.unit_at(spot, ENEMY[assaulter.side])
    if defender is None:
        tell(play, f"{assaulter.id} takes {name} unopposed.", events.ASSAULT, [spot], [assaulter])
        note_hold(state, assaulter, spot, play)
        return
    if counts:
        state.ledger.assaulted[defender.id] = state.phase
    first = state.options.assault_first
    roller, other = (defender, assaulter) if first == "defender" else (assaulter, defender)
    text = f"{assaulter.id} assaults {defender.id} in {name}, where each in turn rolls at 4:1."
    tell(play, text, events.ASSAULT, [spot], [assaulter], [defender], Weight.NOTABLE)
    while not (result := _roll(roller, other, play)):
        roller, other = other, roller
    if result == "DR2":
        force_retreat(state, [other], play)
    else:
        destroy(state, other, play, by=[roller])
        if result == "EX":
            destroy(state, roller, play, by=[other])
        assault_won(state, Fight(assaulter, defender, roller, exchange=result == "EX"), play)
    if result != "EX":
        note_hold(state, roller, spot, play)


def assault_chances(
    position: Position, assaulter: Counter, defender: Counter
) -> tuple[float, float, float]:
    """The chances that the assaulter wins the hex, that both die, and that it is beaten."""
    own, theirs = _results(defender), _results(assaulter._replace(spot=defender.spot))
    own_miss, their_miss = own.count("") / len(own), theirs.count("") / len(theirs)
    rounds = 1 / (1 - own_miss * their_miss)
    defender_first = position.options.assault_first == "defender"
    own_rolls = rounds * (their_miss if defender_first else 1)
    their_rolls = rounds * (1 if defender_first else own_miss)
    wins = own_rolls * (own.count("DE") + own.count("DR2")) / len(own)
    loses = their_rolls * (theirs.count("DE") + theirs.count("DR2")) / len(theirs)
    return wins, 1 - wins - loses, loses


def _results(target: Counter) -> list[str]:
    """What each face of the die does to a unit in an assault. It is "" for no effect."""
    harmless = ("DUST", "DR2") if ignores_retreats(target) else ("DUST",)
    return ["" if result in harmless else result for result in TABLE["4:1"]]


def _roll(roller: Counter, other: Counter, play: Play) -> str:
    """One roll on the 4:1 column (7.2). After "" the other unit rolls."""
    die = play.roll()
    result = TABLE["4:1"][die - 1]
    if result == "DUST":
        result = ""
        meaning = "no effect"
    elif result == "DR2" and ignores_retreats(other):
        result = ""
        meaning = f"no effect, since {other.id} ignores retreats"
    else:
        meaning = {
            "DR2": f"{other.id} must retreat (DR2)",
            "EX": "both die (EX)",
            "DE": f"{other.id} dies (DE)",
        }[result]
    text = f"{roller.id} rolls {die}: {meaning}."
    tell(play, text, events.ASSAULT, [roller.spot], [roller], [other])
    return result
