"""What each viewer knows of the state."""

from dataclasses import dataclass, fields, replace
from random import Random

from pbem.engine.events import ALL_SEEING
from pbem.games.infected.figures import Figure, make_figures
from pbem.games.infected.forces import INFECTED, ROLLS, UCS
from pbem.games.infected.state import State


@dataclass
class View(State):
    """What one viewer knows. It has the state's fields, so that rules work on either."""

    viewer: str = ""
    hidden_bugs: int = 0
    """How many tokens are bugs. It is public, since it follows from those revealed so far."""


def view_of(state: State, viewer: str) -> View:
    sees_all = viewer == ALL_SEEING or state.outcome is not None
    knows_client = sees_all or viewer in (INFECTED, UCS)
    figures = {
        name: replace(figure) if sees_all else _as_seen(state, figure, viewer)
        for name, figure in state.figures.items()
    }
    return View(
        options=state.options,
        table_text=state.table_text,
        turn=state.turn,
        to_act=list(state.to_act),
        figures=figures,
        gone=dict(state.gone),
        escaped=state.escaped,
        clouds=list(state.clouds),
        resigned=list(state.resigned),
        outcome=state.outcome,
        reserve=[replace(each) for each in state.reserve if sees_all or each.side == viewer],
        client=state.client if knows_client else "",
        escorted=state.escorted and knows_client,
        outbreak_turn=state.outbreak_turn if sees_all or state.outbreak_turn <= state.turn else 0,
        viewer=viewer,
        hidden_bugs=sum(figure.hidden and figure.is_bug for figure in state.figures.values()),
    )


def _as_seen(state: State, figure: Figure, viewer: str) -> Figure:
    """Return what the viewer knows of a figure (1.4).

    Only its owner sees its AP and missed turns, because they would show which is the client.
    """
    if viewer == figure.side or (viewer == UCS and figure.name == state.client):
        return replace(figure)
    return Figure(
        name=figure.name,
        side=figure.side,
        squad=figure.squad,
        role="token" if figure.hidden else figure.role,
        square=figure.square,
        hidden=figure.hidden,
        exiting=figure.exiting,
        trail=figure.trail,
        thrown=figure.thrown,
    )


def imagine(view: View, rng: Random) -> State:
    state = State(**{each.name: getattr(view, each.name) for each in fields(State)})
    state.figures = {name: replace(figure) for name, figure in view.figures.items()}
    state.reserve = [replace(figure) for figure in view.reserve]
    state.to_act = list(view.to_act)
    state.clouds = list(view.clouds)
    state.gone = dict(view.gone)
    state.resigned = list(view.resigned)
    unknown = [figure for figure in state.figures.values() if figure.role == "token"]
    rng.shuffle(unknown)
    for number, figure in enumerate(unknown):
        figure.role = "bug" if number < view.hidden_bugs else "civilian"
    if not view.turn and view.acting and not view.reserve:
        state.reserve = make_figures(view.options, view.acting)
    civilians = [name for name, figure in state.figures.items() if figure.is_civilian]
    if view.options.ucs and not view.client and civilians:
        state.client = rng.choice(civilians)
    if view.options.scenario == "outbreak" and not view.outbreak_turn:
        state.outbreak_turn = rng.choice([at for at in ROLLS.outbreak_turns if at > view.turn])
    return state
