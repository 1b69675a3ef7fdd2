import io
from dataclasses import replace

import pytest
from PIL import Image

from pbem.engine.scene import Backdrop, Box, Disc, Label, Polygon, Scene, Stroke
from pbem.reports import picture
from pbem.reports.geometry import dashes
from pbem.reports.picture import render_png
from tests.reports.samples import BACKDROP, scene_at

BLUE, GROUND = (0x20, 0x50, 0xC0), (0xF0, 0xE8, 0xD8)


def pixels(scene):
    return Image.open(io.BytesIO(render_png(scene))).convert("RGB")


def test_shapes_are_where_the_scene_puts_them_in_their_own_colours():
    image = pixels(scene_at(150))
    assert image.size == (400, 300)
    assert image.getpixel((135, 150)) == BLUE
    assert image.getpixel((125, 150)) == GROUND
    assert image.getpixel((300, 60)) == (0x20, 0xA0, 0x40)
    assert image.getpixel((50, 55)) == (0xB0, 0x70, 0x40)


def test_the_edges_of_a_backdrop_are_smooth():
    disc = Scene(Backdrop(50, 50, "#ffffff", (Disc((25, 25), 20, "#000000"),)), (), "")
    assert len(pixels(disc).getcolors()) > 2


def test_lettering_is_blended_with_the_piece_under_it():
    piece = Box((25, 25), (50, 50), "#0000ff"), Label((25, 25), "W8", 20, "#ff0000")
    image = pixels(Scene(Backdrop(50, 50, "#ffffff"), piece, ""))
    colours = {colour for _, colour in image.getcolors()}
    assert colours == {(0, 0, 255), (85, 0, 170), (170, 0, 85), (255, 0, 0)}


@pytest.mark.parametrize("at", [(-8, 10), (28, 10), (10, -3), (10, 23)])
def test_lettering_whose_middle_is_off_the_edge_is_drawn(at):
    scene = Scene(Backdrop(20, 20, "#ffffff"), (Label(at, "WWW", 20),), "")
    assert (0, 0, 0) in {colour for _, colour in pixels(scene).getcolors()}


@pytest.mark.parametrize("end", [(50, 10), (50, 23), (50, 50), (390, 100), (300, 290)])
def test_a_line_thinner_than_a_pixel_has_no_gap(end):
    line = Stroke(((10, 10), end), "#000000", 0.3)
    image = pixels(Scene(Backdrop(400, 300, "#ffffff"), (line,), ""))
    columns = [image.crop((x, 0, x + 1, 300)) for x in range(11, end[0] - 1)]
    assert all(column.getextrema()[0][0] == 0 for column in columns)


def test_a_thin_outline_has_no_gap_and_is_no_wider_in_a_close_up():
    outline = Box((50, 25), (40, 30), None, "#000000", 0.1)
    image = pixels(Scene(Backdrop(300, 100, "#ffffff"), (outline,), "", (0, 0, 100, 50)))
    columns = [image.crop((x, 10, x + 1, 50)) for x in range(100, 200)]
    assert {column.convert("L").histogram()[0] for column in columns} <= {1, 2}


def test_a_piece_as_large_as_the_map_is_drawn():
    cover = Box((450, 450), (800, 800), "#2050c0", "#000000", 4)
    image = pixels(Scene(Backdrop(900, 900, "#f0e8d8"), (cover,), ""))
    assert [image.getpixel((x, 450)) for x in (20, 50, 450)] == [GROUND, (0, 0, 0), BLUE]


def test_pieces_past_the_last_colour_of_a_palette_get_the_nearest():
    colours = [(x, 0, blue) for blue in (0, 9) for x in range(200)]
    boxes = [Box((at * 4 + 2, 4), (4, 8), f"#{bytes(it).hex()}") for at, it in enumerate(colours)]
    image = pixels(Scene(Backdrop(1600, 8, "#ffffff"), tuple(boxes), ""))
    drawn = [image.getpixel((at * 4 + 2, 4)) for at in range(400)]
    assert drawn[:250] == colours[:250]
    assert drawn[300:] == colours[100:200]


def test_a_close_up_of_a_backdrop_too_large_to_keep_is_drawn_afresh():
    backdrop = Backdrop(2000, 2000, "#f0e8d8")
    close_up = 1000, 1000, 1500, 1100
    piece = Box((1100, 1050), (40, 40), "#2050c0")
    assert pixels(Scene(backdrop, (piece,), "", close_up)).getpixel((200, 100)) == BLUE
    assert pixels(Scene(backdrop, (), "", close_up)).getpixel((200, 100)) == GROUND


def test_a_picture_owes_nothing_to_those_drawn_before():
    first = render_png(scene_at(150, close_up=(0, 100, 200, 200)))
    assert render_png(scene_at(160, "W9", close_up=(50, 50, 250, 200))) != first
    assert render_png(scene_at(150, close_up=(0, 100, 200, 200))) == first


def test_a_backdrop_is_drawn_once(monkeypatch):
    backdrop = Backdrop(400, 300, "#ffffff", BACKDROP.shapes)
    marked = []
    monkeypatch.setattr(picture, "marks_of", lambda shapes, *_: marked.extend(shapes) or [])
    for _ in range(3):
        render_png(Scene(backdrop, (), ""))
    assert tuple(marked) == backdrop.shapes


def test_the_close_up_is_enlarged_above_the_whole():
    image = pixels(scene_at(150, close_up=(100, 100, 300, 200)))
    assert image.size == (400, 200 + 8 + 300)
    assert image.getpixel((70, 100)) == image.getpixel((135, 208 + 150)) == BLUE


def test_a_narrow_close_up_is_centred_in_a_frame_and_marked_on_the_whole():
    image = pixels(scene_at(150, close_up=(100, 100, 200, 200)))
    frame = 0x1E, 0x22, 0x28
    assert [image.getpixel((x, 5)) for x in (49, 50, 349, 350)] == [frame, GROUND, GROUND, frame]
    assert image.getpixel((200, 304)) == image.getpixel((110, 308 + 100)) == frame


def test_a_games_own_subclass_of_a_shape_is_drawn():
    class Piece(Box):
        pass

    scene = Scene(BACKDROP, (Piece((200, 200), (20, 20), "#2050c0"),), "")
    assert pixels(scene).getpixel((200, 200)) == BLUE


def test_lettering_too_small_to_read_is_left_out():
    scene = Scene(Backdrop(20, 20, "#ffffff"), (Label((10, 10), "W8", 6),), "")
    assert len(pixels(scene).getcolors()) == 1


def test_the_whole_map_leaves_out_only_the_details_that_its_close_up_shows():
    inside, outside = (Box((x, 150), (20, 20), "#2050c0") for x in (150, 350))
    scene = Scene(BACKDROP, (inside, outside), "", (100, 100, 300, 200), details=frozenset((0, 1)))
    image = pixels(scene)
    assert image.getpixel((100, 100)) == image.getpixel((350, 208 + 150)) == BLUE
    assert image.getpixel((150, 208 + 150)) != BLUE
    assert pixels(replace(scene, close_up=None)).getpixel((150, 150)) == BLUE


@pytest.mark.parametrize("box", [(0, 0, 400, 300), (500, 0, 600, 50), (10, 10, 10, 10)])
def test_a_close_up_that_would_show_nothing_more_is_left_out(box):
    assert render_png(scene_at(150, close_up=box)) == render_png(scene_at(150))


def test_a_huge_scene_is_shrunk_but_its_close_up_is_not():
    backdrop = Backdrop(2000, 2000, "#f0e8d8", (Box((1100, 1050), (40, 40), "#2050c0"),))
    image = pixels(Scene(backdrop, (), "", (1000, 1000, 1500, 1100)))
    assert image.size == (1000, 200 + 8 + 1000)
    assert image.getpixel((165, 100)) == image.getpixel((550, 208 + 525)) == BLUE


def test_shapes_with_no_size_or_off_the_edge_draw_nothing():
    shapes = (
        Label((9, 9), "", 12),
        Box((-500, 9), (9, 9), "#000000"),
        Polygon(((5, 5), (9, 9), (5, 9))),
        Stroke(((9, 9), (9, 9)), "#000000", dashed=True, arrow=True),
    )
    assert pixels(Scene(Backdrop(20, 20, "#ffffff"), shapes, "")).getcolors() == [(400, (255,) * 3)]


def test_a_dash_runs_on_round_a_corner():
    assert dashes(((0, 0), (10, 0), (10, 8)), 4, 4) == [
        ((0, 0), (4, 0)),
        ((8, 0), (10, 0)),
        ((10, 0), (10, 2)),
        ((10, 6), (10, 8)),
    ]


def test_a_picture_with_too_little_room_is_compressed_harder_and_looks_the_same():
    scene = scene_at(150, close_up=(100, 100, 300, 200))
    usual = render_png(scene)
    assert render_png(scene, room=100_000) == usual
    smaller = render_png(scene, room=len(usual) - 1)
    assert len(smaller) < len(usual)
    assert Image.open(io.BytesIO(smaller)).convert("RGB") == pixels(scene)


def test_no_trace_of_the_last_picture_is_left_in_the_next():
    first, second = (scene_at(x, close_up=(100, 100, 300, 200)) for x in (150, 250))
    picture.forget_backdrops()
    alone = render_png(second)
    render_png(first)
    assert render_png(second) == alone
