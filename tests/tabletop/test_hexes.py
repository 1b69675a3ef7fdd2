import math
from itertools import combinations

import pytest

from pbem.tabletop.hexes import Grid, hex_at, hex_name, read_hex
from pbem.tabletop.paths import spread

LAYOUTS = ["even-low", "odd-low", "slanted"]


def grid(layout="even-low"):
    return Grid([hex_at(column, row) for column in range(1, 10) for row in range(1, 10)], layout)


@pytest.mark.parametrize(
    ("layout", "hex_", "around"),
    [
        ("even-low", 505, {504, 506, 404, 405, 604, 605}),
        ("even-low", 405, {404, 406, 305, 306, 505, 506}),
        ("odd-low", 505, {504, 506, 405, 406, 605, 606}),
        ("odd-low", 405, {404, 406, 304, 305, 504, 505}),
        ("slanted", 505, {504, 506, 405, 406, 604, 605}),
        ("slanted", 405, {404, 406, 305, 306, 504, 505}),
        ("even-low", 101, {102, 201}),
    ],
)
def test_neighbours(layout, hex_, around):
    assert set(grid(layout).neighbours[hex_]) == around


@pytest.mark.parametrize("layout", LAYOUTS)
def test_distance_is_the_length_of_a_shortest_path(layout):
    board = grid(layout)
    paths = spread(304, 99, board.neighbours)
    assert all(board.distance(304, hex_) == len(paths[hex_]) - 1 for hex_ in board.hexes)
    assert set(board.within(304, 3)) == {hex_ for hex_ in paths if len(paths[hex_]) <= 4}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_neighbours_are_drawn_touching(layout):
    board = grid(layout)
    gaps = [math.dist(board.centre(505), board.centre(hex_)) for hex_ in board.neighbours[505]]
    assert gaps == pytest.approx([math.sqrt(3)] * 6)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_triangle_slides_unturned(layout):
    board = grid(layout)
    assert len(board.triangles(505)) == 6
    for triangle in board.triangles(505):
        slid = [board.slide(hex_, 505, 603) for hex_ in triangle]
        assert all(board.distance(*pair) == 1 for pair in combinations(slid, 2))
    assert board.slide(101, 505, 504) is None


def test_a_path_may_end_at_a_halt_but_not_pass_it():
    paths = spread(101, 3, grid().neighbours, halts={102, 201})
    assert paths == {101: (101,), 102: (101, 102), 201: (101, 201)}


def test_names():
    assert [read_hex(word) for word in ("915", "0915", "15", "１２１０")] == [915, 915, None, None]
    assert hex_name(915) == "0915"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_beeline_is_the_path_that_a_search_finds(layout):
    board, avoid = grid(layout), {404, 506, 605, 707, 303}
    paths = spread(505, 99, board.neighbours, avoid)
    lines = {hex_: board.beeline(505, hex_, avoid) for hex_ in board.hexes}
    assert all(line is None or (505, *line) == paths[hex_] for hex_, line in lines.items())
    assert lines[507] is None and lines[503] == (504, 503)
