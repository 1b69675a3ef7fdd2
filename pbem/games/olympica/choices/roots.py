"""The first steps of every order that a seat can give now, phase by phase."""

from collections.abc import Callable, Iterator, Sequence

from pbem.engine.choices import Choice
from pbem.games.olympica.choices.conditions import conditions
from pbem.games.olympica.choices.deploying import (
    after_landing,
    drop_phase,
    dust_phase,
    reinforce_phase,
    setup_phase,
    tunnel_phase,
)
from pbem.games.olympica.choices.firing import (
    fire_phase,
    odds_query,
)
from pbem.games.olympica.choices.groups import group_orders
from pbem.games.olympica.choices.moving import compel_phase, dash_phase, move_phase
from pbem.games.olympica.choices.questions import answers, standing_orders
from pbem.games.olympica.counters import ENEMY
from pbem.games.olympica.rules.deployment import (
    unplaced,
)
from pbem.games.olympica.rules.sequence import as_in_phase
from pbem.games.olympica.state import Phase
from pbem.games.olympica.view import View
from pbem.tabletop.choices import seldom

DONE = Choice("DONE", "Done", "DONE", note="ends your turn or setup")


_PHASES: dict[str, Callable[[View], Sequence[Choice]]] = {
    "setup": setup_phase,
    "compel": compel_phase,
    "tunnel": tunnel_phase,
    "reinforce": reinforce_phase,
    "drop": drop_phase,
    "move": move_phase,
    "fire": fire_phase,
    "dust": dust_phase,
    "dash": dash_phase,
}


def all_choices(view: View) -> list[Choice]:
    if view.viewer not in ENEMY or view.outcome:
        return []
    roots: list[Choice] = []
    if view.question:
        roots += answers(view)
    elif view.phase.side == view.viewer:
        for phase, then in phases_left(view):
            roots += _PHASES[phase.step](then)
            roots += group_orders(then, phase)
        roots += conditions(view, list(roots))
        roots += done(view)
    return [*roots, *seldom([*odds_query(view), *standing_orders(view)])]


def phases_left(view: View) -> Iterator[tuple[Phase, View]]:
    """Each phase that still takes orders this turn, with the view that its orders would meet."""
    yield view.phase, view
    if not view.turn:
        return
    landed = after_landing(view)
    for phase in Phase:
        if phase > view.phase and phase.side == view.phase.side:
            yield phase, as_in_phase(landed, phase)


def done(view: View) -> list[Choice]:
    return [] if view.phase is Phase.WEB_SETUP and unplaced(view) else [DONE]
