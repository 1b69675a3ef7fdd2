"""A picture's palette, worked out from its shapes, which is far quicker than from its pixels."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from PIL import Image

from pbem.engine.scene import Backdrop, Label, Scene, Shape, Stroke

_MOST_COLOURS = 255
"""A GIF needs one more, for "unchanged"."""

Pair = tuple[str, str]
"""A colour, and one that it probably borders."""


def palette_for(
    scenes: Sequence[Scene], extra: Iterable[Pair] = (), *, blends: bool = True
) -> Image.Image:
    """Each colour exactly, then the blends that smooth the edges between them."""
    pairs = set(extra)
    for scene in scenes:
        pairs |= _backdrop_pairs(scene.backdrop) | _pairs(scene.shapes, scene.backdrop.colour)
    if not blends:
        pairs = {(colour, colour) for pair in pairs for colour in pair}
    return _palette(frozenset(pairs))


@lru_cache(maxsize=4)
def _backdrop_pairs(backdrop: Backdrop) -> frozenset[Pair]:
    return _pairs(backdrop.shapes, backdrop.colour)


def _pairs(shapes: Sequence[Shape], ground: str) -> frozenset[Pair]:
    pairs = {(ground, ground)}
    under = ground
    for shape in shapes:
        if isinstance(shape, Label | Stroke):
            pairs.add((shape.colour, shape.halo or under))
        else:
            under = shape.fill or under
            pairs |= {(shape.stroke or under, under), (shape.stroke or under, ground)}
    return frozenset(pairs)


@lru_cache(maxsize=2)  # Pillow gives each a table of half a megabyte.
def _palette(pairs: frozenset[Pair]) -> Image.Image:
    ends = [(bytes.fromhex(one[1:]), bytes.fromhex(other[1:])) for one, other in sorted(pairs)]
    colours = dict.fromkeys(colour for pair in ends for colour in pair)
    taken = {_coarse(colour) for colour in colours}
    for one, other in ends:
        for share in 1 / 3, 2 / 3:
            blend = bytes(round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
            # A colour very like another would enlarge the file and look no better.
            if _coarse(blend) not in taken:
                taken.add(_coarse(blend))
                colours[blend] = None
    image = Image.new("P", (1, 1))
    image.putpalette(b"".join(list(colours)[:_MOST_COLOURS]))
    return image


def _coarse(colour: bytes) -> bytes:
    return bytes(level // 24 for level in colour)
