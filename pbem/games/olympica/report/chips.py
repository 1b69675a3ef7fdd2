"""Counters and tunnels as shapes. UN counters are square, and the Web's are round."""

from collections.abc import Iterator, Sequence

from pbem.engine.scene import Box, Disc, Label, Point, Shape
from pbem.games.olympica.board import BELOW, Tunnel, is_below
from pbem.games.olympica.counters import STRONGPOINT, TANK, UN, UNKNOWN, WEB, Counter
from pbem.games.olympica.report import colours

_WIDTH, _HEIGHT, _HALF_HEIGHT = 30, 21, 15


def topmost(stack: Sequence[Counter]) -> Counter:
    """The counter that stands for a stack: a unit before the generator, and that before a dummy."""
    return max(stack, key=lambda each: (each.kind.is_unit, each.id == "G"))


def chips(at: Point, stacks: Sequence[Sequence[Counter]], falling: str = "") -> Iterator[Shape]:
    """One hex: a unit yet to land, then the surface, then the tunnel. Its number stays in sight."""
    count = len(stacks) + bool(falling)
    height = _HEIGHT if count == 1 else _HALF_HEIGHT
    rows = {1: (5,), 2: (-1, 13), 3: (-12, 1, 14)}[count]
    places = iter((at[0], at[1] + down) for down in rows)
    if falling:
        yield from _falling(next(places), falling, height)
    for stack in stacks:
        yield from _stack(next(places), stack, height)


def tunnel_mark(at: Point, tunnel: Tunnel) -> list[Shape]:
    """A mouth is an open ring, and a deep tunnel a plain dot."""
    if tunnel == "deep":
        return [Disc(at, 7, colours.TUNNEL_FLOOR, colours.TUNNEL, 1.5)]
    return [Disc(at, 10, colours.WHITE, colours.TUNNEL, 2.5), Disc(at, 6, colours.TUNNEL)]


def key_chips(places: Iterator[Point]) -> Iterator[tuple[str, list[Shape]]]:
    samples = {
        "UN": Counter("H1", UN, 0),
        "Web": Counter("W1", WEB, 0),
        "Face down": Counter("?", WEB, 0, hidden=True),
        "Generator": Counter("G", WEB, 0),
        "Converted": Counter("H2", WEB, 0),
        "DUST": Counter("H3", UN, 0, dusted=True),
        "Underground": Counter("W2", WEB, BELOW),
    }
    for name, counter in samples.items():
        yield name, [*_stack(next(places), [counter], _HEIGHT)]
    yield "Yet to land", [*_falling(next(places), "H4", _HEIGHT)]
    yield "Web, unseen", [*_stack(next(places), [Counter("W3", WEB, 0, hidden=True)], _HEIGHT)]


def _stack(at: Point, stack: Sequence[Counter], height: int) -> Iterator[Shape]:
    top = topmost(stack)
    x, y = at
    if top.kind is UNKNOWN and len(stack) > 1:
        yield from _chip(at, top, f"?×{len(stack)}", height)
        rest = []
    else:
        yield from _chip(at, top, top.label, height)
        rest = [each for each in stack if each is not top]
    if any(each.id == "G" for each in rest):
        yield from _badge((x - 16, y - 6), "G", colours.GOLD, colours.INK)
    if others := sum(each.id != "G" for each in rest):
        yield from _badge((x - 16, y + 7), f"+{others}", colours.WHITE, colours.INK)
    if top.dusted:
        yield from _badge((x + 15, y - 8), "D", colours.DUST, colours.INK)
    if is_below(top.spot):
        yield from _badge((x + 16, y + height // 2 - 3), "U", colours.INK, colours.WHITE)


def _chip(at: Point, counter: Counter, text: str, height: int) -> Iterator[Shape]:
    fill, ink = _paints(counter)
    radius = 2 if counter.side == UN else height / 2
    if rim := colours.DUST if counter.dusted else colours.INK if is_below(counter.spot) else None:
        yield Box(at, (_WIDTH + 6, height + 6), rim, radius=radius + 3)
    hollow = fill in (colours.WHITE, colours.CONVERTED)
    edge = colours.SIDES[counter.side] if hollow else ink
    yield Box(at, (_WIDTH, height), fill, edge, 1.5 if hollow else 1, radius)
    yield _name(at, text, ink, height)


def _paints(counter: Counter) -> tuple[str, str]:
    """The fill and the lettering."""
    if counter.kind is UNKNOWN:
        return colours.FACE_DOWN, colours.WHITE
    if counter.converted:
        return colours.CONVERTED, colours.INK
    if counter.id == "G":
        return colours.GOLD, colours.INK
    if counter.hidden:
        return colours.WHITE, colours.SIDES[WEB]
    big_gun = counter.kind in (TANK, STRONGPOINT)
    return colours.SIDES[counter.side], colours.GOLD if big_gun else colours.WHITE


def _falling(at: Point, unit: str, height: int) -> Iterator[Shape]:
    blue = colours.SIDES[UN]
    yield Box(at, (_WIDTH, height), colours.WHITE, blue, 1.5, 2)
    yield _name(at, unit, blue, height)
    yield from _badge((at[0] + 16, at[1] - 7), "↓", blue, colours.WHITE)


def _name(at: Point, text: str, ink: str, height: int) -> Label:
    size = {1: 16, 2: 13}.get(len(text), 11 if text[0] != "W" else 10)
    return Label(at, text, min(size, height - 3), ink, bold=True)


def _badge(at: Point, text: str, fill: str, ink: str) -> Iterator[Shape]:
    yield Box(at, (6 + 5 * len(text), 11), fill, ink, 0.7, 5.5)
    yield Label(at, text, 8, ink, bold=True)
