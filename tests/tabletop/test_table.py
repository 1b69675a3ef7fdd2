import math
from fractions import Fraction
from itertools import combinations, pairwise
from random import Random

import pytest

from pbem.engine.orders import Refused
from pbem.engine.scene import Disc, Label, Polygon
from pbem.reports.picture import render_png
from pbem.tabletop.naming import check_square, named, read_name
from pbem.tabletop.picture import Marker, Overlay, Tint, draw_table
from pbem.tabletop.routes import line_up, reach, route, toward
from pbem.tabletop.scenery import centre_of, inch
from pbem.tabletop.sight import Sight, by_range, crossed, pinches
from pbem.tabletop.squares import distance, read_square, square_at
from pbem.tabletop.table import Table, Terrain
from pbem.tabletop.tablefile import read_table
from pbem.tabletop.textmap import sightings, text_map

YARD = '''name = "Yard"
terrain = """
........
..#.....
.#..::..
....::..
.###=...
.#__....
"""
'''
TABLE = read_table(YARD)


def scattered(seed, width=9, depth=8):
    rng = Random(seed)
    squares = [square_at(x, y) for x in range(1, width + 1) for y in range(1, depth + 1)]
    return Table("", {square: rng.choices(list(Terrain), (8, 3, 1, 1, 2))[0] for square in squares})


def enters(start, end, square):
    """Clip the line to the square's inside, in exact fractions."""
    low, high = Fraction(0), Fraction(1)
    for a, b, middle in zip(*(divmod(each, 100) for each in (start, end, square)), strict=True):
        if a == b and a != middle:
            return False
        if a != b:
            cuts = sorted(Fraction(2 * (middle - a) + side, 2 * (b - a)) for side in (-1, 1))
            low, high = max(low, cuts[0]), min(high, cuts[1])
    return low < high


def slips(start, end, one, other):
    (ax, ay), (bx, by), (px, py), (qx, qy) = (divmod(s, 100) for s in (start, end, one, other))
    x, y = (px + qx) / 2, (py + qy) / 2
    return (bx - ax) * (y - ay) == (by - ay) * (x - ax) and min(ax, bx) < x < max(ax, bx)


def test_squares_are_named_and_measured():
    assert [read_square(word) for word in ("1812", "915", "12", "１８１２")] == [
        1812,
        915,
        None,
        None,
    ]
    assert [distance(101, other) for other in (202, 302, 303, 405)] == [1, 2, 3, 5]
    assert (TABLE.width, TABLE.depth, TABLE.centre) == (8, 6, 403)
    assert TABLE.within(101, 1) == (101, 102, 201, 202)
    assert [TABLE.cover(square) for square in (503, 306, 101)] == [True, True, False]


@pytest.mark.parametrize("seed", range(3))
def test_sight_agrees_with_exact_geometry_both_ways(seed):
    table = scattered(seed)
    corners = [(a, b) for a, b in combinations(sorted(table.walls), 2) if b - a in (99, 101)]
    for a, b in Random(seed).sample(list(combinations(sorted(table.standable), 2)), 300):
        blocked = any(enters(a, b, wall) for wall in table.walls)
        blocked |= any(slips(a, b, *pair) for pair in corners)
        assert table.sight.sees(a, b) == table.sight.sees(b, a) == (not blocked)


def test_a_line_grazes_one_corner_but_does_not_slip_between_two():
    assert Sight([201]).in_contact(101, 202)
    assert not TABLE.sight.in_contact(202, 303)
    assert crossed(101, 402) == [201, 302]
    assert pinches(101, 402) == [(301, 202)]


def test_smoke_blocks_lines_through_it_and_out_of_it():
    smoked = TABLE.smoked(frozenset({401}))
    assert TABLE.sight.sees(101, 801)
    assert [smoked.sees(*line) for line in ((101, 801), (401, 501), (501, 801))] == [0, 0, 1]


def test_nearest_is_in_sight_and_range_and_ties_go_to_the_lowest_square():
    assert by_range(603, [803, 601, 604]) == [604, 601, 803]
    assert TABLE.sight.nearest(101, [303, 601]) == 601
    assert TABLE.sight.nearest(101, [303, 601], reach=4) is None


def test_steps_cost_by_direction_and_terrain():
    costs = reach(TABLE, 403, 3)
    assert [costs[square] for square in (403, 402, 502, 503, 504)] == [0, 1, 1.5, 2, 3]
    assert route(TABLE, 202, 303).inches == 4.5
    assert route(TABLE, 101, 302) is None


@pytest.mark.parametrize("seed", range(5))
def test_routes_are_shortest_and_legal(seed):
    table = scattered(seed)
    start, *enemies = Random(seed).sample(sorted(table.standable), 6)
    costs = reach(table, start, math.inf, enemies)
    for goal in table.squares:
        found = route(table, start, goal, enemies)
        assert (found and found.inches) == costs.get(goal)
        part = toward(table, start, goal, 4, enemies)
        assert part.inches == sum(dict(table.steps[a])[b] for a, b in pairwise(part.squares)) / 2
        assert part.inches <= 4
        assert not set(part.squares) & set(enemies)


def test_toward_passes_friends_and_stops_short_of_whoever_is_there():
    assert toward(TABLE, 101, 801, 3, friends={201}).end == 401
    assert toward(TABLE, 101, 801, 3, friends={401}).end == 301
    assert toward(TABLE, 101, 401, 9, enemies={401}).end == 301
    assert toward(TABLE, 101, 306, 20, enemies={406}).end == 204


def test_toward_takes_the_shortest_path_that_gets_it_furthest():
    assert toward(TABLE, 401, 802, 1).end == 501
    assert toward(TABLE, 401, 802, 1.5).end == 502
    assert toward(TABLE, 401, 802, 1.5, friends={502}).end == 501


def test_a_squad_lines_up_on_its_own_side_of_a_wall():
    assert line_up(TABLE, 306, 3, lambda square: square != 406) == [306, 506, 606]


def test_a_file_reads_the_same_however_it_was_saved():
    saved = "\ufeff" + YARD.replace('"Yard"', "“Yard”").replace("...", "…").replace("\n", " \r\n")
    assert text_map(read_table(saved), {}) == text_map(TABLE, {})


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("..#.....", "..#....", "Row 2 has 7 signs"),
        ("..#.....", "..x.....", '0302 has the unknown sign "x"'),
        (".#__....", ".#__#...", "to 0306"),
        ("name", "title", 'no setting "title"'),
        ('"Yard"', "Yard", "not TOML"),
        (".#__....\n", "", "The least is 6"),
    ],
)
def test_a_faulty_file_is_explained(old, new, said):
    with pytest.raises(Refused, match=said):
        read_table(YARD.replace(old, new))


def test_orders_name_figures_squads_and_squares():
    squads = {"Blue1": "Blue", "Blue2": "Blue", "T4": ""}
    assert [named(word, squads) for word in ("BLUE", "t4", "X")] == [["Blue1", "Blue2"], ["T4"], []]
    assert [read_name(word) for word in ("BLUE", "TOWARD", "1812")] == ["BLUE", None, None]
    for square, said in ((901, "0101 to 0806"), (505, "is a low wall")):
        with pytest.raises(Refused, match=said):
            check_square(TABLE, square)


@pytest.mark.parametrize("width", [8, 36, 59, 60, 72, 96])
def test_the_text_map_fits_a_mail_and_shows_every_square(width):
    table = scattered(0, width, 6)
    text = text_map(table, dict.fromkeys(table.squares, "@"))
    assert max(map(len, text.splitlines())) <= 72
    assert text.count("@") == width * 6


def test_sightings_name_the_nearest_of_each():
    others = {301: "Red", 401: "Red", 601: "T1", 801: "T2", 306: "T3"}
    assert sightings(TABLE.sight, 101, others, most=2) == 'Red 2", T1 5" and 1 more'


def test_the_picture_has_each_figure_and_range_and_a_close_up():
    overlay = Overlay(
        [Marker(101, "B1", 0), Marker(601, "T4", 2, ringed=True)],
        {0: "Blue", 2: "tokens"},
        moves=[(102, 101)],
        shots=[(101, 601)],
        sights=[(101, 601)],
        tints=[Tint([303], "#888888", "smoke")],
    )
    scene = draw_table(scattered(0, 36, 36), overlay, "The yard", focus=[101, 601])
    assert {"B1", "T4", '5"', "smoke"} <= {getattr(shape, "text", "") for shape in scene.shapes}
    assert scene.close_up[:2] == (0, 0)
    assert render_png(scene).startswith(b"\x89PNG")


def test_a_squad_on_an_objective_hides_neither_it_nor_its_own_figures():
    flag = square_at(6, 2)
    squad = TABLE.within(flag, 1)
    markers = [Marker(square, "A", 0) for square in squad]
    shapes = draw_table(TABLE, Overlay(markers, {}, flags=[flag], squads=[squad]), "").shapes
    figures = [each for each in shapes if isinstance(each, Disc)]
    assert len(figures) == len(squad)
    assert all(2 * each.radius < inch(TABLE) for each in figures)
    last = max(at for at, each in enumerate(shapes) if isinstance(each, Label) and each.text == "A")
    star = shapes[last + 1]
    assert isinstance(star, Polygon)
    assert min(math.dist(centre_of(TABLE, flag), point) for point in star.points) < inch(TABLE) / 2
