"""Turns a scene into what the page draws: SVG, and the areas that can be tapped."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from pbem.engine.events import SPEECH, Event
from pbem.engine.game import AnyGame
from pbem.engine.scene import Area, Backdrop, Scene
from pbem.reports.svg import backdrop_svg, path_of, shapes_svg
from pbem.service.replies.dice_audit import spell_rolls


def picture(scene: Scene, known_backdrop: str) -> dict[str, object]:
    """The backdrop is left out if the page has it already."""
    backdrop = _backdrop(scene.backdrop)
    return {
        "backdrop": None if backdrop["key"] == known_backdrop else backdrop,
        "svg": shapes_svg(scene.shapes),
        "alt": scene.alt,
        "closeUp": scene.close_up,
        "places": _areas(scene.places),
        "pieces": _areas(scene.pieces),
    }


def step(game: AnyGame, seat: str, view: Any, plain: Scene, event: Event) -> dict[str, object]:
    """One event, with the shapes that it adds to the plain picture."""
    known = set(plain.shapes)
    shapes = game.draw(view, [event]).shapes if event.places else ()
    return {
        "text": f"{event.speaker}: {event.text}" if event.kind == SPEECH else event.text,
        "dice": spell_rolls(event.rolls),
        "isOthers": event.seat not in ("", seat),
        "weight": event.weight,
        "svg": shapes_svg(shape for shape in shapes if shape not in known),
        "places": [] if event.kind == SPEECH else list(map(str, event.places)),
        "pieces": [*event.actors, *event.targets],
    }


@lru_cache(maxsize=4)
def _backdrop(backdrop: Backdrop) -> dict[str, object]:
    svg = backdrop_svg(backdrop)
    return {
        "key": hashlib.sha256(svg.encode()).hexdigest()[:16],
        "width": backdrop.width,
        "height": backdrop.height,
        "colour": backdrop.colour,
        "svg": svg,
        "places": _areas(backdrop.places),
    }


def _areas(areas: Iterable[Area]) -> list[tuple[str, str, str]]:
    return [(area.name, path_of(area.outline), area.about) for area in areas]
