"""A picture's palette, worked out from its shapes, which is far quicker than from its pixels."""

import math
from collections.abc import Iterable, Sequence
from functools import partial

from PIL import Image

from pbem.engine.scene import Label, Scene, Shape, Stroke

_MOST_COLOURS = 255
"""A GIF needs one more, for "unchanged"."""
_MOST_WITH_BLENDS = 190
"""A palette this long gets no more blends, which leaves room for the shapes' own colours."""

Pair = tuple[str, str]
"""A colour, and one that it probably borders."""


class Palette:
    """Numbers each colour that it is asked for. Once it is full, it gives the nearest."""

    def __init__(self, image: Image.Image | None = None) -> None:
        """Begin with the colours of a paletted image, under the numbers that they have there."""
        levels = bytes(image.getpalette() or ()) if image else b""
        self._colours = [levels[at : at + 3] for at in range(0, len(levels), 3)]
        self._coarse = list(map(_coarse, self._colours))
        self._indexes = {f"#{colour.hex()}": at for at, colour in enumerate(self._colours)}
        self._blends: dict[tuple[int, int], tuple[int, int]] = {}

    def __bytes__(self) -> bytes:
        return b"".join(self._colours)

    def index(self, colour: str) -> int:
        if colour not in self._indexes:
            self._indexes[colour] = self._add(bytes.fromhex(colour[1:]), _MOST_COLOURS)
        return self._indexes[colour]

    def blends(self, start: int, end: int) -> tuple[int, int]:
        """The colours that are one third, and two thirds, of the way from one to another."""
        if (start, end) not in self._blends:
            blend = partial(self._blend, start, end)
            self._blends[start, end] = blend(1 / 3), blend(2 / 3)
        return self._blends[start, end]

    def _blend(self, start: int, end: int, share: float) -> int:
        levels = zip(self._colours[start], self._colours[end], strict=True)
        blend = bytes(round(a + (b - a) * share) for a, b in levels)
        # A colour very like another would enlarge the file and look no better.
        if _coarse(blend) in self._coarse:
            return self._coarse.index(_coarse(blend))
        return self._add(blend, _MOST_WITH_BLENDS)

    def _add(self, colour: bytes, most: int) -> int:
        if len(self._colours) >= most:
            return self._colours.index(min(self._colours, key=partial(math.dist, colour)))
        self._colours.append(colour)
        self._coarse.append(_coarse(colour))
        return len(self._colours) - 1


def palette_for(
    scenes: Sequence[Scene], extra: Iterable[Pair] = (), *, blends: bool = True
) -> Image.Image:
    """Each colour exactly, then the blends that smooth the edges between them."""
    pairs = set(extra)
    for backdrop in {scene.backdrop for scene in scenes}:
        pairs |= _pairs(backdrop.shapes, backdrop.colour)
    for scene in scenes:
        pairs |= _pairs(scene.shapes, scene.backdrop.colour)
    palette = Palette()
    ends = [(palette.index(one), palette.index(other)) for one, other in sorted(pairs)]
    if blends:
        for one, other in ends:
            palette.blends(one, other)
    image = Image.new("P", (1, 1))
    image.putpalette(bytes(palette))
    return image


def _pairs(shapes: Sequence[Shape], ground: str) -> set[Pair]:
    pairs = {(ground, ground)}
    under = ground
    for shape in shapes:
        if isinstance(shape, Label | Stroke):
            pairs.add((shape.colour, shape.halo or under))
        else:
            under = shape.fill or under
            pairs |= {(shape.stroke or under, under), (shape.stroke or under, ground)}
    return pairs


def _coarse(colour: bytes) -> tuple[int, int, int]:
    red, green, blue = colour
    return red // 24, green // 24, blue // 24
