"""A report's sections: the table, the orders, the situation and the figures."""

from collections.abc import Iterator
from itertools import islice

from pbem.engine.report import Bullets, Chart, Item, Paragraph, Section, Table
from pbem.engine.wording import capital, counted, listed
from pbem.games.infected.choices import fire_note, melee_note
from pbem.games.infected.figures import Figure
from pbem.games.infected.forces import GANG, INCHES, INFECTED, PETROCORP, ROLLS, SIDES, UCS
from pbem.games.infected.report.examples import your_orders
from pbem.games.infected.report.picture import arms_of, kind_of, notes_on
from pbem.games.infected.report.text_map import chart
from pbem.games.infected.rules.jumping import landing_by
from pbem.games.infected.rules.melee import can_attack
from pbem.games.infected.rules.readiness import enemies
from pbem.games.infected.rules.shooting import can_shoot
from pbem.games.infected.state import DEAD
from pbem.games.infected.view import View
from pbem.tabletop.squares import square_name
from pbem.tabletop.textmap import sightings

_LEGEND = (
    "A square is one inch, named column then row. B1 is Blue1, and so on. Dashed lines are your "
    "shortest lines of sight, with their ranges."
)
_GOALS = {
    PETROCORP: "Kill every bug, and let none escape. A token may be a bug or a civilian until one "
    f"of your troopers sees it. It takes a wound of {ROLLS.bug_toughness} to kill a bug, so bring "
    "the heavy guns. A bug that is about to leave gives you one move to stop it.",
    INFECTED: "Kill or infect every human, your own civilians too, to win in full. Or get one bug "
    "to an edge and EXIT, for a partial win. Others cannot tell your tokens apart until a trooper "
    "sees them, so move civilians as you would bugs.",
    UCS: "Get your client to an edge and EXIT it, alive, infected or not. You order it only in a "
    f"turn that starts with a bodyguard within {INCHES.escort} inches of it.",
    GANG: "Be alive when the last bug dies: PetroCorp then goes home, and you both win.",
}
_TARGETS_SHOWN = 2
_LAST_STANDING = "The last side left wins. Wild bugs attack everyone, and the judge moves them."


def spell_goal(view: View) -> str:
    return _GOALS.get(view.viewer, "") if view.options.sweep else _LAST_STANDING


def describe(view: View) -> list[Section]:
    goal = spell_goal(view)
    aim = (Paragraph(goal, "quiet"),) if goal and not view.outcome else ()
    own = [
        figure
        for figure in view.figures.values()
        if view.viewer in (figure.side, view.commander(figure))
    ]
    others = [figure for figure in view.figures.values() if figure not in own]
    sections = [
        Section("The table", (Chart(chart(view), _LEGEND),)),
        Section("The situation", (Bullets(tuple(map(Item, _standing(view)))), *aim)),
    ]
    if view.viewer == view.acting:
        sections.insert(1, your_orders(view))
    if own or view.reserve:
        sections.append(Section("Your figures", (_own(view, [*own, *view.reserve], others),)))
    if view.turn and not view.outcome and (attacks := tuple(_attacks(view, own))):
        table = Table(("Figure", "Target", "Range and chance"), attacks)
        note = Paragraph("These are the nearest. MAP and a figure's name lists them all.", "quiet")
        sections.append(Section("Attacks from where you stand", (table, note)))
    if others:
        sections.append(Section("Others" if own else "On the table", (_others(others),)))
    return sections


def _standing(view: View) -> Iterator[str]:
    options = view.options
    when = f"Turn {view.turn} of {options.turns}" if view.turn else "Setup"
    order = ", then ".join(SIDES[side] for side in view.to_act)
    yield f"{when}. Still to act: {order}." if view.acting else f"{when}."
    if options.sweep and view.figures:
        bugs = sum(figure.is_bug and not figure.hidden for figure in view.figures.values())
        tokens = sum(figure.hidden for figure in view.figures.values())
        among = f", and {view.hidden_bugs} among {counted(tokens, 'token')}" if tokens else ""
        yield f"{counted(bugs, 'bug')} revealed{among}. Escaped: {view.escaped or 'none'}."
    if options.sweep and view.turn < options.exit_turn:
        yield f"Nobody may EXIT before turn {options.exit_turn}."
    if options.firepower and not view.outcome:
        yield f"Every gun adds {options.firepower} to its damage."
    if client := view.figures.get(view.client):
        obeys = f", and obeys {SIDES[view.commander(client)]} this turn" if view.turn else ""
        yield f"The client is {client.name}, at {square_name(client.square)}{obeys}."
    for cloud in view.clouds:
        yield f"Smoke covers {square_name(cloud.square)} until turn {cloud.last_turn}."
    if dead := [name for name, fate in view.gone.items() if fate == DEAD]:
        yield f"Dead: {listed(dead)}."


def _own(view: View, own: list[Figure], others: list[Figure]) -> Table:
    names = {figure.square: figure.name for figure in others}
    moving = view.turn and view.viewer == view.acting
    rows = tuple(
        (
            figure.name,
            square_name(figure.square) if figure.square else "–",
            str(figure.ap) if moving else "–",
            ", ".join([arms_of(figure), *notes_on(view, figure)]),
            sightings(view.sight, figure.square, names, len(names)) if figure.square else "",
        )
        for figure in own
    )
    return Table(("Name", "At", "AP", "What", "Sees"), rows)


def _others(others: list[Figure]) -> Table:
    groups: dict[str, list[str]] = {}
    for figure in others:
        kind = kind_of(figure)
        notes = [figure.kit.gun] if figure.gun and figure.role not in ("trooper", "ganger") else []
        if figure.role == "hatchling":
            notes.append("infected")
        if figure.exiting:
            notes.append("LEAVING")
        entry = f"{figure.name} {square_name(figure.square)}"
        if notes:
            entry += f" ({', '.join(notes)})"
        group = figure.squad if figure.gun else f"{kind}s"
        groups.setdefault(capital(group), []).append(entry)
    return Table(("Who", "Where"), tuple((who, ", ".join(at)) for who, at in groups.items()))


def _attacks(view: View, own: list[Figure]) -> Iterator[tuple[str, str, str]]:
    """List the attacks that each figure could make from where it stands, on its nearest enemies."""
    for figure in own:
        notes = ((foe, _attack_note(view, figure, foe)) for foe in enemies(view, figure))
        possible = ((figure.name, foe.name, note) for foe, note in notes if note)
        yield from islice(possible, _TARGETS_SHOWN)


def _attack_note(view: View, figure: Figure, foe: Figure) -> str:
    notes = []
    if figure.gun and can_shoot(view, figure, foe):
        notes.append(f"Fire: {fire_note(view, figure, foe)}.")
    if not figure.is_civilian and can_attack(view, figure, figure.square, foe):
        notes.append(f"Melee: {melee_note(figure, foe)}.")
    elif figure.is_bug and landing_by(view, figure.square, foe):
        notes.append(f"Jump: {melee_note(figure, foe)}.")
    return " ".join(notes)
