"""Every game's close-ups, in recorded games."""

import pytest

from pbem.engine.events import WATCHER
from pbem.engine.registry import find_game
from pbem.engine.scene import Stroke
from pbem.engine.seat import check
from tests.games.conformance.recording import record
from tests.games.olympica.profile import staged


@pytest.mark.parametrize("kind", ["olympica", "infected", "robot-factory", "xj7128", "love-bytes"])
def test_close_ups_show_reach_offer_legal_attacks_and_leave_the_view_alone(kind):
    game = find_game(kind)
    recording = record(kind, 0)
    moments = recording.moments[1:-1]
    reached = 0
    for moment in moments[:: max(1, len(moments) // 6)]:
        match = moment.match()
        seat = game.owed(match.state)[0].seat
        roots = game.choices(game.view(match.state, seat))
        pieces = list(dict.fromkeys(root.piece.upper() for root in roots if root.piece))
        for viewer in *recording.seats, WATCHER:
            view = game.view(match.state, viewer)
            for name in *pieces[:2], *pieces[-1:], "0101", "0000", "NOBODY":
                if found := game.close_up(view, name):
                    assert name not in ("0000", "NOBODY") and found.section().blocks
                    reached += len(found.reach)
                    for order in [each.order for each in found.targets if each.order][:2]:
                        assert not check(game, match, viewer, [order]).mistakes
            assert view == game.view(match.state, viewer)
    assert reached


def test_an_olympica_close_up_is_centred_and_names_dangers_and_targets():
    game = find_game("olympica")
    lines = "turn 2 un move; unit H1 1312; unit W1 1313; unit W2 1314; terrain cliff 1311"
    found = game.close_up(game.view(staged(lines), "un"), "H1")
    notes = {each.place: each.note for each in found.reach}
    assert notes["1311"] == "cliff: it dies on a 6"
    assert notes["1313"].startswith("a close assault on W1: ")
    assert [each.order for each in found.targets] == ["FIRE W1 WITH H1", "FIRE W2 WITH H1"]
    left, top, right, bottom = found.scene.close_up
    assert found.scene.shapes[-1].centre == ((left + right) / 2, (top + bottom) / 2)
    assert not any(isinstance(shape, Stroke) and shape.arrow for shape in found.scene.shapes)


def test_the_tunnels_are_drawn_without_the_surface():
    game = find_game("olympica")
    lines = "turn 2 un move; tunnel mouth 1009; unit W1 1009U; unit H1 1009"
    found = game.close_up(game.view(staged(lines), "un"), "TUNNELS")
    labels = {getattr(shape, "text", "") for shape in found.scene.shapes}
    assert "W1" in labels and "H1" not in labels
