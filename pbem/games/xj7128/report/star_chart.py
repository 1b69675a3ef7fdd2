"""The picture of the star chart."""

from collections.abc import Iterator
from functools import cache

from pbem.engine.scene import Area, Backdrop, Disc, Label, Point, Scene, Shape, Stroke, rectangle
from pbem.games.xj7128.catalogue import REGIONS
from pbem.games.xj7128.events import star_place
from pbem.games.xj7128.report.sky import (
    BOLD_GRID,
    DIM,
    GOLD,
    NIGHT,
    PALE,
    SIDES,
    far_stars,
)
from pbem.games.xj7128.rules.travel import DAYS_PER_IDPU, journeys
from pbem.games.xj7128.state import Story

_CHART_WIDTH = 720
_CHART_HEIGHT = 900


def draw_chart(story: Story) -> Scene:
    stars = story.stars
    shapes: list[Shape] = [Stroke((stars[a], stars[b]), "#44588c", 2) for a, b, _ in story.routes]
    if story.journey:
        shapes.append(Stroke(tuple(stars[star] for star in story.journey), GOLD, 5))
    for one, other, length in story.routes:
        (x1, y1), (x2, y2) = stars[one], stars[other]
        middle = (x1 + x2) / 2, (y1 + y2) / 2
        shapes.append(Label(middle, f"{length:g}", 21, SIDES[0], halo=NIGHT))
    for star, at in stars.items():
        shapes += _star(star, at, here=star == story.star)
    alt = f"The star chart. The party is at {story.star}, on day {story.day:g}."
    return Scene(_chart_backdrop(), tuple(shapes), alt, places=tuple(_areas(story)))


def _areas(story: Story) -> Iterator[Area]:
    away = {star: f"{days:g} days away" for star, (days, _) in journeys(story).items()}
    away[story.star] = "the party is here"
    for star, (x, y) in story.stars.items():
        about = ", ".join([away.get(star, "no route leads there"), *story.places.get(star, [])])
        yield Area(star_place(star), rectangle((x, y - 10), (90, 70)), f"{star}: {about}")


def _star(name: str, at: Point, *, here: bool) -> Iterator[Shape]:
    x, y = at
    colour = GOLD if here else PALE
    yield Disc((x, y), 18 if here else 12, BOLD_GRID, GOLD if here else None, 3)
    yield Disc((x, y), 7, colour)
    yield Label((x, y - (36 if here else 28)), name, 24, colour, bold=here, halo=NIGHT)


@cache
def _chart_backdrop() -> Backdrop:
    shapes = far_stars(_CHART_WIDTH, _CHART_HEIGHT)
    shapes += [Label(at, name.upper(), 19, "#a98fd6") for name, at in REGIONS.items()]
    key = f"The ring is the party. Routes are in IDPU, of {DAYS_PER_IDPU} days each."
    shapes.append(Label((_CHART_WIDTH / 2, _CHART_HEIGHT - 26), key, 20, DIM))
    return Backdrop(_CHART_WIDTH, _CHART_HEIGHT, NIGHT, tuple(shapes))
