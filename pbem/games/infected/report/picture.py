"""The table as a picture."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.engine.events import Event
from pbem.engine.scene import Scene
from pbem.engine.wording import counted, listed
from pbem.games.infected.events import upgrade_events
from pbem.games.infected.figures import Figure, label_of
from pbem.games.infected.forces import GANG, PETROCORP, UCS, WILD
from pbem.games.infected.rules.placing import zone
from pbem.games.infected.rules.readiness import enemies
from pbem.games.infected.view import View
from pbem.tabletop.areas import Piece
from pbem.tabletop.picture import (
    Look,
    Marker,
    Overlay,
    Tint,
    draw_table,
    fits_close_up,
    sight_lines,
    with_events,
)
from pbem.tabletop.squares import Square

LOOKS = {
    "PetroCorp": (0, "P"),
    "bug": (1, "X"),
    "wild bug": (1, "X"),
    "token": (2, "?"),
    "civilian": (3, "c"),
    "UCS": (4, "U"),
    "gang": (4, "G"),
    "chipped bug": (5, "Z"),
    "hidden bug": (5, "x"),
}
"""For each kind of figure: its index in `_MARKERS`, and its letter on the text map."""
_MARKERS = (
    Look("#1c5fb8", 0, 0, 1),
    Look("#e8590c", 4, 45, 1.25),
    Look("#6b727c", 4, 0, 1.25),
    Look("#0b7285", 6, 30, 1.1),
    Look("#7a4a21", 3, 0, 1.45),
    Look("#a86400", 5, 0, 1.15),
    Look("#c22f2f", 0, 0, 1),
    Look("#247a3d", 0, 0, 1),
    Look("#7b3fb0", 0, 0, 1),
)
"""PetroCorp's squads are discs of the colour that names them, which nothing else has."""
_SQUADS = {"Blue": 0, "Red": 6, "Green": 7, "Purple": 8}
_MOST_SIGHTS = 8


def kind_of(figure: Figure) -> str:
    if figure.is_bug:
        kinds = {PETROCORP: "chipped bug", WILD: "wild bug"}
        return "hidden bug" if figure.hidden else kinds.get(figure.side, "bug")
    troopers = {PETROCORP: "PetroCorp", UCS: "UCS", GANG: "gang"}
    return troopers.get(figure.side, figure.kit.nature)


def on_table(view: View) -> list[Figure]:
    return [figure for figure in (*view.figures.values(), *view.reserve) if figure.square]


def overlay_of(view: View) -> Overlay:
    """The position alone, with no events and no lines of sight."""
    figures = on_table(view)
    looks = [_look_of(figure) for figure in figures]
    return Overlay(
        markers=[
            Marker(figure.square, label_of(figure.name), look, figure.exiting)
            for figure, (look, _) in zip(figures, looks, strict=True)
        ],
        sides=dict(sorted(looks)),
        tints=_tints(view),
        ring="leaving" if any(figure.exiting for figure in figures) else "",
        looks=_MARKERS,
        pieces=[Piece(figure.name, [figure.square], _about(view, figure)) for figure in figures],
    )


def arms_of(figure: Figure) -> str:
    what = figure.kit.gun or figure.kit.nature
    return what if figure.kit.grade == "Average" else f"{figure.kit.grade} {what}"


def notes_on(view: View, figure: Figure) -> list[str]:
    notes = {
        "hidden": figure.hidden,
        "the client": figure.name == view.client,
        "smoke": figure.kit.smoke and not figure.thrown,
        "in cover": bool(figure.square) and view.table.cover(figure.square),
        "cannot act": figure.idle or figure.routed,
        "LEAVING": figure.exiting,
    }
    return [note for note, holds in notes.items() if holds]


def _about(view: View, figure: Figure) -> str:
    if figure.role == "token":
        return f"{figure.name}: a token, which may be a bug or a civilian"
    facts = [arms_of(figure)]
    if figure.gun:
        facts.append(f'range {figure.gun.reach}"')
    if view.turn and view.viewer == view.acting == view.commander(figure):
        facts.append(f"{figure.ap} AP")
    return f"{figure.name}: {', '.join([*facts, *notes_on(view, figure)])}"


def _look_of(figure: Figure) -> tuple[int, str]:
    """Which of `_MARKERS` it has, and what the key calls that."""
    kind = kind_of(figure)
    if kind == "PetroCorp" and figure.squad in _SQUADS:
        return _SQUADS[figure.squad], f"{figure.squad} squad"
    return LOOKS[kind][0], kind


def draw(view: View, events: Sequence[Event]) -> Scene:
    figures = on_table(view)
    kinds = [kind_of(figure) for figure in figures]
    overlay = with_events(replace(overlay_of(view), sights=_sights(view)), upgrade_events(events))
    counts = listed(f"{kinds.count(kind)} × {kind}" for kind in LOOKS if kind in kinds)
    alt = f"{view.table.name}, with {counted(len(figures), 'figure')}. {counts}".strip()
    return draw_table(view.table, overlay, alt, _focus(view, overlay))


def _focus(view: View, overlay: Overlay) -> list[Square]:
    """Every known bug, and then as many lines of sight or of fire as fit with them.

    Before there are any, it is the tokens and the reader's own figures.
    """
    figures = on_table(view)
    focus = [figure.square for figure in figures if figure.is_bug]
    for line in overlay.sights or overlay.shots:
        if fits_close_up(view.table, [*focus, *line]):
            focus += line
    own = view.command(view.viewer)
    return focus or [figure.square for figure in figures if figure.hidden or figure in own]


def _sights(view: View) -> list[tuple[Square, Square]]:
    """Find the shortest line from the reader's side to each of the nearest enemies in sight."""
    opponents: dict[Square, list[Square]] = {}
    for figure in view.command(view.viewer):
        for enemy in enemies(view, figure):
            opponents.setdefault(enemy.square, []).append(figure.square)
    groups = ((own, [enemy]) for enemy, own in opponents.items())
    return sight_lines(view.sight, groups)[:_MOST_SIGHTS]


def _tints(view: View) -> list[Tint]:
    if not view.turn and view.acting == view.viewer:
        return [Tint(zone(view, view.viewer)[0], "#0b7285", "set up here")]
    return [Tint(view.smoke, "#6b5b95", "smoke")] if view.clouds else []
