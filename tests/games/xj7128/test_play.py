from pbem.engine.report import Examples
from pbem.engine.run import resign
from pbem.engine.selfplay import play_game
from pbem.engine.trial import try_orders
from pbem.games.xj7128 import GAME
from tests.games.conformance.recording import recordings


def offered(view):
    sections = [each for each in GAME.describe(view) if "adventure" not in each.title]
    blocks = [block for each in sections for block in each.blocks if isinstance(block, Examples)]
    return [line.order for block in blocks for line in block.lines]


def test_every_example_in_a_report_is_legal():
    tried = 0
    for recording in recordings(GAME.id):
        for moment in recording.sample(10):
            for seat in recording.seats:
                view = GAME.view(moment.match().state, seat)
                for line in offered(view):
                    tried += 1
                    assert try_orders(GAME, view, seat, GAME.written([line])).mistakes == []
    assert tried > 100


def test_a_pirate_who_resigns_leaves_the_ship_to_the_other():
    match = recordings(GAME.id)[1].moments[0].match()
    resign(GAME, match, "p2")
    assert [track.id for track in match.state.table.battle.fleet("p3")] == ["S2", "S3"]


def test_flying_well_beats_only_shooting_well():
    kinds, options = {"p1": "standard", "p2": "gunner"}, GAME.options_type()
    games = [play_game(GAME, options, ("p1", "p2"), kinds, str(seed)) for seed in range(12)]
    assert sum(each.outcome.result == "p1" for each in games) >= 9
