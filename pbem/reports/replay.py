"""A finished game, turn by turn: an animated GIF, and a page to step through."""

import base64
import gzip
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from PIL import Image

from pbem.engine.scene import Backdrop, Label, Scene, Shape
from pbem.reports.geometry import Form, at_origin, form_of
from pbem.reports.marks import blend_marks, marks_of
from pbem.reports.palette import palette_for
from pbem.reports.picture import paint
from pbem.reports.svg import shape_svg
from pbem.reports.templating import template

GIF_FRAMES = 20
GIF_BYTES = 56_000
PAGE_FRAMES = 120
_GIF_SIZE = 546, 800
_FEWEST_FRAMES = 4
_CAPTION = 28
_INK, _BAND = "#ffffff", "#1e2228"


@dataclass(frozen=True)
class Frame:
    title: str
    scene: Scene
    lines: tuple[str, ...] = ()
    """What happened since the frame before."""


def render_gif(frames: Sequence[Frame]) -> bytes:
    """A loop that pauses on the last frame. Frames are dropped evenly to fit GIF_BYTES."""
    if not frames:
        raise ValueError("A replay needs at least one frame.")
    count = min(GIF_FRAMES, len(frames))
    while len(gif := _animated(_thinned(frames, count))) > GIF_BYTES and count > _FEWEST_FRAMES:
        count = max(_FEWEST_FRAMES, count * GIF_BYTES // len(gif))
    return gif


def render_page(title: str, tracks: Mapping[str, Sequence[Frame]]) -> str:
    """A page that needs nothing else. Each track is the same game as one viewer saw it."""
    lengths = {len(frames) for frames in tracks.values()}
    if len(lengths) != 1 or 0 in lengths:
        raise ValueError("A replay needs tracks of one length, with at least one frame.")
    shared = _SharedParts()
    packed = [list(map(shared.pack, _thinned(frames, PAGE_FRAMES))) for frames in tracks.values()]
    game = {"svg": shared.svg(), "tracks": packed, "words": list(shared.words)}
    squeezed = gzip.compress(json.dumps(game, separators=(",", ":")).encode(), mtime=0)
    return template("replay.html").render(
        title=title, views=list(tracks), game=base64.encodebytes(squeezed).decode()
    )


def _thinned(frames: Sequence[Frame], most: int) -> Sequence[Frame]:
    """Keep the first, the last and an even spread. A dropped frame's lines go to the next kept."""
    if len(frames) <= most:
        return frames
    kept = [round(step * (len(frames) - 1) / (most - 1)) for step in range(most)]
    return [
        replace(frames[at], lines=tuple(x for f in frames[before + 1 : at + 1] for x in f.lines))
        for before, at in pairwise([-1, *kept])
    ]


def _animated(frames: Sequence[Frame]) -> bytes:
    """Crisp edges and few colours, since GIF compresses shades badly."""
    palette = palette_for([frame.scene for frame in frames], [(_INK, _BAND)], blends=False)
    width = max(frame.scene.backdrop.width for frame in frames)
    height = max(frame.scene.backdrop.height for frame in frames)
    scale = min(1, _GIF_SIZE[0] / width, _GIF_SIZE[1] / height)
    size = round(width * scale), round(height * scale) + _CAPTION
    # Pillow keeps a copy of each still, so ours are made one at a time.
    stills = (
        _still(frame, size, scale).quantize(palette=palette, dither=Image.Dither.NONE)
        for frame in frames
    )
    pauses = [1200] * (len(frames) - 1) + [4000]
    file = io.BytesIO()
    next(stills).save(file, "GIF", save_all=True, append_images=stills, duration=pauses, loop=0)
    return file.getvalue()


def _still(frame: Frame, size: tuple[int, int], scale: float) -> Image.Image:
    still = Image.new("RGB", size, _BAND)
    still.paste(paint(frame.scene, scale, crisp=True), (0, _CAPTION))
    caption = Label((10, _CAPTION / 2), frame.title, 15, _INK, bold=True, align="left")
    blend_marks(still, marks_of([caption], size, 1, (0, 0), crisp=True))
    return still


class _SharedParts:
    """Frames have most of their shapes and words in common, so each is kept once, by number."""

    def __init__(self) -> None:
        self.figures: dict[Form, int] = {}
        self.backdrops: dict[Backdrop, int] = {}
        self.elements: dict[str, int] = {}
        self.words: dict[str, int] = {}

    def pack(self, frame: Frame) -> list[object]:
        scene = frame.scene
        return [
            self.backdrops.setdefault(scene.backdrop, len(self.backdrops)),
            _runs(self.elements, map(self._placed, scene.shapes)),
            _runs(self.words, (frame.title, scene.alt, *frame.lines)),
        ]

    def _placed(self, shape: Shape) -> str:
        """A reference to a figure, which is written once however many places it is in."""
        if isinstance(shape, Label):
            return shape_svg(shape)
        (x, y), figure = form_of(shape)
        number = self.figures.setdefault(figure, len(self.figures))
        return f"<use href=#f{number} x={round(x, 1):g} y={round(y, 1):g} />"

    def svg(self) -> str:
        """All that the frames packed so far refer to."""
        backdrops = [(each, "".join(map(self._placed, each.shapes))) for each in self.backdrops]
        return template("replay-board.html").render(
            figures=[shape_svg(at_origin(figure)) for figure in self.figures],
            backdrops=backdrops,
            elements="".join(self.elements),
        )


def _runs(numbers: dict[str, int], things: Iterable[str]) -> str:
    """Number the things, and write 4 5 6 9 as "4+2 9"."""
    runs: list[list[int]] = []
    for thing in things:
        number = numbers.setdefault(thing, len(numbers))
        if runs and number == sum(runs[-1]) + 1:
            runs[-1][1] += 1
        else:
            runs.append([number, 0])
    return " ".join(f"{first}+{more}" if more else str(first) for first, more in runs)
