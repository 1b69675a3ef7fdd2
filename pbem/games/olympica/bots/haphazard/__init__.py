"""The random bot. It plays badly on purpose, but leans toward whatever exercises a rare rule."""

from collections.abc import Callable
from random import Random

from pbem.engine.game import Prompt
from pbem.games.olympica.bots.dropping import land
from pbem.games.olympica.bots.haphazard import answers, fighting, moving, opening
from pbem.games.olympica.phases import Phase
from pbem.games.olympica.position import View

_WRITERS: dict[Phase, Callable[[View, Random], list[str]]] = {
    Phase.WEB_COMPEL: moving.compel,
    Phase.WEB_TUNNEL: opening.tunnel,
    Phase.WEB_REINFORCE: opening.reinforce,
    Phase.WEB_MOVE: moving.web_move,
    Phase.WEB_FIRE: fighting.fire,
    Phase.WEB_DUST: fighting.place,
    Phase.UN_DROP: opening.drop,
    Phase.UN_MOVE: moving.un_move,
    Phase.UN_FIRE: fighting.fire,
    Phase.UN_DUST: fighting.recover,
    Phase.UN_DASH: moving.dash,
}
_STILL_TO_PLAY = {
    now: [phase for phase in _WRITERS if phase.side == now.side and phase >= now] for now in Phase
}


def random_bot(view: View, prompt: Prompt, rng: Random) -> list[str]:
    """The rest of the turn, as far as the first dice that later orders would depend on."""
    if view.question:
        return [answers.answer(view, view.question, rng)]
    if view.phase is Phase.WEB_SETUP:
        return opening.web_setup(view, rng)
    if view.phase is Phase.UN_SETUP:
        return opening.un_setup(view, rng)
    land(view)
    mail: list[str] = []
    for phase in _STILL_TO_PLAY[view.phase]:
        lines = [] if _is_played(view, phase) else _WRITERS[phase](view, rng)
        mail += lines
        if lines and _is_worth_a_look(view, phase):
            return mail
    return [*mail, "DONE"]


def _is_worth_a_look(view: View, phase: Phase) -> bool:
    """Whether orders for this phase may change what the rest of the turn can do."""
    if phase.step in ("move", "fire"):
        return bool(view.ledger.assaulted or view.victims.pending) or phase is Phase.UN_FIRE
    return phase in (Phase.WEB_COMPEL, Phase.UN_DROP, Phase.UN_DUST)


def _is_played(view: View, phase: Phase) -> bool:
    """A turn waits in its first phase. It reaches any other through an order for that phase."""
    if phase is Phase.UN_MOVE and not view.ledger.moved:
        return False
    return phase is view.phase and phase not in (Phase.WEB_COMPEL, Phase.UN_DROP)
