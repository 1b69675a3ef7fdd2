"""Passing through the phases of one side's turn (3.3, 13.3)."""

from typing import TypeVar

from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.games.olympica import happenings
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import in_order
from pbem.games.olympica.phases import PHASES, Phase
from pbem.games.olympica.position import Position
from pbem.games.olympica.webmind.placing import place_the_rest

P = TypeVar("P", bound=Position)


def foresee(position: P, phase: Phase) -> P:
    """The position as an order for that later phase would find it, once drops have landed.

    It is a copy if the way there changes anything, so that a refused order passes no phase.
    """
    if position.phase is phase or not position.phase <= PHASES[phase.side, "dust"] <= phase:
        return position
    ahead = position.copy()
    advance(ahead, phase, Play(None))
    return ahead


def advance(position: Position, phase: Phase, play: Play) -> None:
    """Go on to a later phase of the same side. Only a dust phase does anything by itself."""
    dust = PHASES[phase.side, "dust"]
    if position.phase < dust <= phase:
        clear_dust(position, phase.side, play)
    if position.phase <= dust < phase:
        place_the_rest(position, phase.side, play)
    position.phase = phase


def finish_phases(position: Position, play: Play) -> None:
    """Pass through whatever is left of this side's turn."""
    side = position.phase.side
    dust = PHASES[side, "dust"]
    if position.phase <= dust:
        advance(position, dust, play)
        place_the_rest(position, side, play)


def clear_dust(position: Position, side: str, play: Play) -> None:
    dusted = in_order(unit.id for unit in position.units(side) if unit.dusted)
    if dusted:
        units = [position.put(position.counters[each]._replace(dusted=False)) for each in dusted]
        position.ledger.undusted += dusted
        places = [spot_name(unit.spot) for unit in units]
        play.announce(f"The DUST clears from {listed(dusted)}.", happenings.DUST, places)
