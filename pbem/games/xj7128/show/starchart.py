"""The chart of the Out Land."""

from collections.abc import Iterator
from functools import cache

from pbem.engine.scene import Backdrop, Disc, Label, Scene, Shape, Stroke
from pbem.games.xj7128.catalogue import REGIONS, STARS
from pbem.games.xj7128.rules.travel import DAYS_PER_IDPU, journeys
from pbem.games.xj7128.show import ink
from pbem.games.xj7128.state import Story

_WIDTH, _HEIGHT = 720, 900


def draw_chart(story: Story) -> Scene:
    shapes: list[Shape] = [Stroke((STARS[a], STARS[b]), "#44588c", 2) for a, b, _ in story.routes]
    if story.journey:
        shapes.append(Stroke(tuple(STARS[star] for star in story.journey), ink.GOLD, 5))
    for one, other, length in story.routes:
        (x1, y1), (x2, y2) = STARS[one], STARS[other]
        middle = (x1 + x2) / 2, (y1 + y2) / 2
        shapes.append(Label(middle, f"{length:g}", 21, ink.SIDES[0], halo=ink.NIGHT))
    for star in STARS:
        shapes += _star(star, here=star == story.star)
    alt = f"The star chart. The party is at {story.star}, on day {story.day:g}."
    return Scene(_backdrop(), tuple(shapes), alt)


def _star(name: str, *, here: bool) -> Iterator[Shape]:
    x, y = STARS[name]
    colour = ink.GOLD if here else ink.PALE
    yield Disc((x, y), 18 if here else 12, ink.RULE, ink.GOLD if here else None, 3)
    yield Disc((x, y), 7, colour)
    yield Label((x, y - (36 if here else 28)), name, 24, colour, bold=here, halo=ink.NIGHT)


@cache
def _backdrop() -> Backdrop:
    shapes = ink.dust(_WIDTH, _HEIGHT)
    shapes += [Label(at, name.upper(), 19, "#a98fd6") for name, at in REGIONS.items()]
    key = f"The ring is the party. Routes are in IDPU, of {DAYS_PER_IDPU} days each."
    shapes.append(Label((_WIDTH / 2, _HEIGHT - 26), key, 20, ink.DIM))
    return Backdrop(_WIDTH, _HEIGHT, ink.NIGHT, tuple(shapes))


def text_chart(story: Story) -> str:
    trips = [f"{star} {days:g}" for star, (days, _) in journeys(story).items()]
    rows = ("".join(f"{trip:22}" for trip in trips[at : at + 3]) for at in range(0, len(trips), 3))
    return "\n".join([f"Days from {story.star}:", *(row.rstrip() for row in rows)])
