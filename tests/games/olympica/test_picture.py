"""What the picture shows: tunnels, the close-up, and the end of an evacuation."""

import pytest

from pbem.engine.scene import Box, Label, Polygon
from pbem.engine.seat import submit
from pbem.games.olympica import GAME
from pbem.games.olympica.report import colours, draw
from pbem.games.olympica.report.terrain import sheet_of
from pbem.games.olympica.state import AskRetreat
from tests.games.olympica.test_generator_news import HELD, staged
from tests.games.olympica.test_report import text_of
from tests.games.olympica.test_report_positions import seen


def labels(scene):
    return {shape.text for shape in scene.shapes if isinstance(shape, Label)}


def fills(scene, kind):
    return [shape.fill for shape in scene.shapes if isinstance(shape, kind)]


def shows(view, hex_):
    left, top, right, bottom = draw(view, []).close_up
    x, y = sheet_of(view.board).centres[hex_]
    return left <= x - 14 and x + 14 <= right and top <= y - 16 and y + 16 <= bottom


@pytest.mark.parametrize(
    ("tunnel", "spot", "is_dark", "is_solid"),
    [
        ("deep", "1010", False, True),
        ("mouth", "1010U", True, True),
        ("deep", "1010U", True, False),
        ("drilled", "1010U", True, False),
    ],
)
def test_a_counter_shows_whether_it_is_underground_and_whether_fire_reaches_it(
    tunnel, spot, is_dark, is_solid
):
    scene = draw(seen(f"tunnel {tunnel} 1010; unit W1 {spot}"), [])
    assert spot in labels(scene)
    assert (colours.TUNNEL in fills(scene, Polygon)) == is_dark
    assert (colours.SIDES["web"] in fills(scene, Box)) == is_solid


def test_the_list_of_attacks_names_the_enemies_that_no_fire_reaches():
    units = "unit H1 1011; unit W1 1012; unit W2 1010U; unit W3 1110U hidden; unit W4 0910U"
    view = seen(f"turn 1 un fire; tunnel deep 1010 1110; tunnel mouth 0910; {units}")
    assert "which are underground: W2 and 1110U." in " ".join(text_of(view).split())


def test_the_close_up_holds_the_generator_and_the_fighting_before_idle_units():
    idle = "; ".join(f"unit H{row} 02{row:02}" for row in range(2, 12))
    view = seen(f"unit G 1312; unit H1 2220; unit W1 2221; unit T1 1209; unit W2 1210; {idle}")
    assert all(shows(view, hex_) for hex_ in (1312, 2220, 2221, 1209, 1210))


def test_the_close_up_is_thirteen_whole_columns_wide():
    assert all(shows(seen("unit G 0512; unit H1 1712"), hex_) for hex_ in (512, 1712))
    view = seen("unit G 0512; unit H1 1812")
    assert (shows(view, 512), shows(view, 1812)) == (True, False)


def test_the_close_up_grows_for_a_unit_close_behind_the_fighting_but_not_for_a_far_one():
    fighting = "unit G 1305; unit W1 1312; unit H1 1313"
    assert shows(seen(f"{fighting}; unit T1 1315"), 1315)
    assert not shows(seen(f"{fighting}; unit T1 1317"), 1317)


def test_the_close_up_keeps_the_generator_when_the_fighting_is_far_away():
    assert shows(seen("unit G 2312; unit H1 0202; unit W1 0203; unit W2 0303"), 2312)


def test_the_close_up_shows_everywhere_that_a_retreat_might_end():
    state = staged("turn 1 un fire; unit G 2312; unit H1 0505; unit W1 0506").state
    state.agenda.append(AskRetreat("un", "W1"))
    view = GAME.view(state, "un")
    assert all(shows(view, hex_) for hex_ in view.board.grid.disc(506, 2))


def test_an_empty_map_has_a_close_up_of_the_zone():
    view = seen("turn 0 web setup", "web")
    assert all(shows(view, hex_) for hex_ in view.board.zone)


def evacuated(lifters):
    match = staged(f"turn 3 un move; {HELD}; {lifters}")
    told = submit(GAME, match, "un", ["EVACUATE F2"]).events
    return GAME.view(match.state, "web"), told


def test_an_evacuated_generator_and_its_lifter_leave_the_map_and_the_lists():
    view, told = evacuated("unit F1 0101; unit F2 1311")
    for scene in draw(view, told), draw(view, []):
        assert labels(scene) & {"G", "F1", "F2", "H1"} == {"F1", "H1"}
    text = " ".join(text_of(view).split())
    assert "Flown off the map: G (generator) and F2 (lifter)." in text
    assert "G 1312" not in text and "F2 1311" not in text


def test_of_two_lifters_in_reach_the_picture_keeps_the_one_that_stayed():
    view, told = evacuated("unit F1 1313; unit F2 1311")
    assert labels(draw(view, told)) & {"G", "F1", "F2"} == {"F1"}
