"""Carrying out the answer to the open question, whether a player or the judge gave it."""

from collections.abc import Sequence

from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.olympica import happenings
from pbem.games.olympica.agenda import AskConvert, Landing
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import UN, Counter, in_order
from pbem.games.olympica.phases import Phase
from pbem.games.olympica.position import State
from pbem.games.olympica.resolve.casualties import destroy
from pbem.games.olympica.resolve.travel import tell_path, travel
from pbem.games.olympica.rules.drops import Shift
from pbem.games.olympica.rules.movement import Path
from pbem.games.olympica.webmind.conversion import convert
from pbem.games.olympica.wording import drop_text, spot_list


def answer_retreat(state: State, unit: Counter, path: Path, play: Play) -> None:
    """8.1 to 8.3."""
    del state.agenda[0]
    state.ledger.retreated.append(unit.id)
    play.upset(unit.id, spot_name(path[0]), spot_name(path[-1]))
    tell_path(unit, "retreats", path, happenings.RETREAT, play)
    travel(state, unit, path[1:], happenings.RETREAT, play)


def answer_losses(state: State, lost: Sequence[str], play: Play) -> None:
    """6.4."""
    del state.agenda[0]
    for unit_id in in_order(lost):
        destroy(state, state.counters[unit_id], play)


def answer_convert(state: State, attempt: AskConvert, tries: bool, play: Play) -> None:
    """Webmind 1.3."""
    del state.agenda[0]
    if tries:
        convert(state, attempt, play)
    else:
        play.announce(f"The Web does not try to convert {attempt.unit}.", happenings.NOTE)


def answer_shift(state: State, shift: Shift | None, play: Play) -> None:
    """9.3, then 9.2."""
    del state.agenda[0]
    if shift:
        old, new = shift
        state.drops[state.drops.index(old)] = new
        text = f"The Web shifts the drop of {listed(old.units)} from {spot_list(old.hexes)}"
        places = [spot_name(old.hexes[0]), spot_name(new.hexes[0])]
        play.announce(f"{text} to {spot_list(new.hexes)}.", happenings.SHIFT, places)
        play.hand_back(UN)
    landings = []
    for drop in state.drops:
        play.announce(
            f"A drop lands: {drop_text(drop)}.", happenings.LAND, map(spot_name, drop.hexes)
        )
        for unit_id, hex_ in zip(drop.units, drop.hexes, strict=True):
            state.put(Counter(unit_id, UN, hex_))
            state.ledger.dropped.append(unit_id)
            landings.append(Landing(unit_id, hex_))
    state.drops.clear()
    state.agenda[:0] = landings
    if state.phase is Phase.UN_DROP:
        state.phase = Phase.UN_MOVE
