"""Counters and tunnels as shapes. UN counters are square, and the Web's are round.

Each hex's counters and badges stay inside a box 28 wide and 32 high. Those boxes do not overlap,
so nothing lies on a neighbour.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from pbem.engine.scene import Box, Disc, Label, Point, Polygon, Shape, Stroke
from pbem.games.olympica.board import BELOW, Tunnel, is_below
from pbem.games.olympica.counters import STRONGPOINT, TANK, UN, UNKNOWN, WEB, Counter
from pbem.games.olympica.report import colours

_WIDTH = 26
_HEIGHT = 18
_HALF_HEIGHT = 11
_BADGE = 8
PIECE_OFFSET = 4
"""How far below a hex's centre its counter sits, to leave the number in sight."""
CORNERS = (-9, -16), (9, -16), (19, 0), (9, 16), (-9, 16), (-19, 0)
"""Of a hex, from its centre."""
_BELOW_NUMBER = (-15, -7), (15, -7), *CORNERS[2:]
_LOWER_ROW = (-17, 4), (17, 4), (14, 16), (-14, 16)


@lru_cache(maxsize=1024)
def hex_outline(at: Point) -> tuple[Point, ...]:
    return tuple((at[0] + across, at[1] + down) for across, down in CORNERS)


def topmost(stack: Sequence[Counter]) -> Counter:
    """The counter that stands for a stack: a unit before the generator, and that before a dummy."""
    return max(stack, key=lambda each: (each.kind.is_unit, each.id == "G"))


def hex_pieces(
    at: Point, stacks: Sequence[Sequence[Counter]], falling: str = "", *, is_sealed: bool = False
) -> Iterator[Shape]:
    """One hex: a unit that has not landed, then the surface, then the tunnel.

    If the tunnel `is_sealed` against fire, its counter is only an outline.
    """
    count = len(stacks) + bool(falling)
    height = _HEIGHT if count == 1 else _HALF_HEIGHT
    rows = {1: (PIECE_OFFSET,), 2: (-1, 10), 3: (-11, 0, 11)}[count]
    places = iter((at[0], at[1] + down) for down in rows)
    if falling:
        yield from _falling(next(places), falling, height)
    for stack in stacks:
        yield from _stack(next(places), tuple(stack), height, is_sealed and is_below(stack[0].spot))


def tunnel_mark(at: Point, tunnel: Tunnel) -> list[Shape]:
    """A mouth is open and a deep tunnel is not. The rim shows round any counter in the hex."""
    x, y = at
    rim = tuple((x + across, y + down) for across, down in (*CORNERS, CORNERS[0]))
    hole = Disc(
        (x, y + PIECE_OFFSET), 6, colours.TUNNEL_FLOOR if tunnel == "deep" else colours.TUNNEL
    )
    return [Stroke(rim, colours.TUNNEL, 1.5, dashed=tunnel == "deep"), hole]


@lru_cache(maxsize=64)
def tunnel_floor(at: Point, *, is_shared: bool) -> Polygon:
    """The dark ground of a counter underground: the lower row, if the surface has one too."""
    corners = _LOWER_ROW if is_shared else _BELOW_NUMBER
    return Polygon(
        tuple((at[0] + across, at[1] + down) for across, down in corners), colours.TUNNEL
    )


def key_pieces(places: Iterator[Point]) -> Iterator[tuple[str, list[Shape]]]:
    yield "UN, Web", _pair(next(places), Counter("H1", UN, 0), Counter("W1", WEB, 0))
    samples = {
        "Converted": Counter("H2", WEB, 0),
        "DUST": Counter("H3", UN, 0, dusted=True),
    }
    for name, counter in samples.items():
        yield name, [*_stack(next(places), (counter,), _HEIGHT)]
    stack = tuple(Counter(name, WEB, 0) for name in ("W1", "G", "D1"))
    yield "G and 1 more", [*_stack(next(places), stack, _HEIGHT)]
    above, below = [Counter("H1", UN, 0)], [Counter("W2", WEB, BELOW)]
    for name, stacks, is_sealed in (
        ("In a mouth", [below], False),
        ("Deep: no fire", [below], True),
        ("Above, below", [above, below], True),
    ):
        at = next(places)
        floor = tunnel_floor(at, is_shared=len(stacks) > 1)
        yield name, [floor, *hex_pieces(at, stacks, is_sealed=is_sealed)]
    unknown, own = (Counter(name, WEB, 0, hidden=True) for name in ("?", "W3"))
    yield "Face down", _pair(next(places), unknown, own)
    yield "Yet to land", [*_falling(next(places), "H4", _HEIGHT)]


def _pair(at: Point, upper: Counter, lower: Counter) -> list[Shape]:
    x, y = at
    return [*_stack((x - 9, y - 8), (upper,), _HEIGHT), *_stack((x + 6, y + 8), (lower,), _HEIGHT)]


_Badge = tuple[str, str, str]
"""Its text, its fill and its lettering."""


@lru_cache(maxsize=256)  # Most counters are the same in the next report.
def _stack(
    at: Point, stack: tuple[Counter, ...], height: int, is_outline: bool = False
) -> tuple[Shape, ...]:
    top = topmost(stack)
    is_pile = top.kind is UNKNOWN and len(stack) > 1
    rest = [] if is_pile else [each for each in stack if each is not top]
    badges: list[_Badge] = []
    if top.dusted:
        badges.append(("D", colours.DUST, colours.TEXT))
    if any(each.id == "G" for each in rest):
        badges.append(("G", colours.GOLD, colours.TEXT))
    if others := sum(each.id != "G" for each in rest):
        badges.append((f"+{others}" if height == _HEIGHT else "+", colours.WHITE, colours.TEXT))
    face, badge_shapes = _with_badges(at, height, badges)
    fill, text_colour = _colours(top)
    hollow = fill in (colours.WHITE, colours.CONVERTED)
    edge = colours.DUST if top.dusted else colours.SIDES[top.side] if hollow else text_colour
    width = 1.5 if hollow else 1
    if is_outline:
        fill = colours.TUNNEL
        edge = text_colour = _outline_colour(top)
        width = 1
    elif is_below(top.spot) and height == _HALF_HEIGHT:
        edge, width = colours.TUNNEL, 2  # A lower row leaves little of the dark ground in sight.
    radius = 2 if top.side == UN else face.size[1] / 2
    box = Box(face.centre, face.size, fill, edge, width, radius)
    name = _name(face, f"?×{len(stack)}" if is_pile else top.label, text_colour)
    return box, name, *badge_shapes


def _with_badges(at: Point, height: int, badges: Sequence[_Badge]) -> tuple[Box, list[Shape]]:
    """A counter's box, and its badges: below it, or at its right in a hex with two rows."""
    x, y = at
    widths = [_BADGE + 4 * (len(text) - 1) for text, _, _ in badges]
    total = sum(widths)
    if not badges:
        return Box(at, (_WIDTH, height)), []
    if height == _HEIGHT:
        face = Box((x, y - 3), (_WIDTH, 14))
        left, middle = x - total / 2, y + 8
    else:
        face = Box((x - total / 2, y), (_WIDTH + 2 - total, height))
        left, middle = x + _WIDTH / 2 + 1 - total, y
    shapes: list[Shape] = []
    for (text, fill, text_colour), width in zip(badges, widths, strict=True):
        centre = left + width / 2, middle
        shapes.append(Box(centre, (width, _BADGE), fill, colours.TEXT, 0.5, 1))
        shapes.append(Label(centre, text, 8, text_colour, bold=True))
        left += width
    return face, shapes


def _colours(counter: Counter) -> tuple[str, str]:
    """The fill and the lettering."""
    if counter.kind is UNKNOWN:
        return colours.FACE_DOWN, colours.WHITE
    if counter.converted:
        return colours.CONVERTED, colours.TEXT
    if counter.id == "G":
        return colours.GOLD, colours.TEXT
    if counter.hidden:
        return colours.WHITE, colours.SIDES[WEB]
    big_gun = counter.kind in (TANK, STRONGPOINT)
    return colours.SIDES[counter.side], colours.GOLD if big_gun else colours.WHITE


def _outline_colour(counter: Counter) -> str:
    if counter.id == "G":
        return colours.GOLD
    if counter.converted:
        return colours.CONVERTED
    return colours.WHITE if counter.hidden else colours.PALE_SIDES[counter.side]


def _falling(at: Point, unit: str, height: int) -> Iterator[Shape]:
    blue = colours.SIDES[UN]
    face, badges = _with_badges(at, height, [("↓", blue, colours.WHITE)])
    yield replace(face, fill=colours.WHITE, stroke=blue, width=1.5, radius=2)
    yield _name(face, unit, blue)
    yield from badges


def _name(face: Box, text: str, text_colour: str) -> Label:
    width, height = face.size
    size = {1: 14, 2: 12}.get(len(text), 9 if text[0] == "W" else 10)
    fitting = min(size, height - 1, 1.3 * width / len(text))
    return Label(face.centre, text, round(fitting), text_colour, bold=True)
