from random import Random

import pytest

from pbem.engine.dice import HEADS, Dice
from pbem.engine.match import begin
from pbem.engine.play import Play
from pbem.games.love_bytes import GAME
from pbem.games.love_bytes.pieces import LETTERS, NAMED_ROOMS, RANGERS, ROOMS, SCENARIOS, SEATS
from pbem.games.love_bytes.rules import building
from pbem.games.love_bytes.rules.blips import deal
from pbem.games.love_bytes.station import Station


@pytest.mark.parametrize("seed", range(30))
def test_the_judge_builds_a_legal_station(seed):
    station = building.build(Random(seed))
    assert sorted(station.cells) == sorted(ROOMS)
    assert len(set(station.cells.values())) == len(station.ways(None).steps_from("Airlock")) == 13
    assert len(station.touching("Airlock")) == 1
    assert all(set(station.touching(room)).isdisjoint(NAMED_ROOMS) for room in NAMED_ROOMS)


def test_a_tile_is_refused_if_the_station_could_not_be_finished():
    """Eight plain rooms are rarely all blocked, so this test has only two."""
    station = Station(plain_rooms=2).with_tile("1", (1, 0))
    station = station.with_tile("2", (2, 0)).with_tile("Armory", (1, 1))
    assert "nowhere" in building.objection(station, "Medical", (3, 0))
    assert building.can_finish(
        Station(plain_rooms=2).with_tile("1", (1, 0)).with_tile("Armory", (1, 1))
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_deal_and_the_toss(seed):
    match, play = begin(GAME, GAME.options_type(), SEATS, Dice(str(seed)))
    state, board = match.state, match.state.board
    [neighbour] = board.station.touching("Airlock")
    assert board.rangers == dict.fromkeys(RANGERS, "Airlock")
    rooms = [room for room in ROOMS if room not in ("Airlock", neighbour)]
    assert board.blips == dict(zip(LETTERS, rooms, strict=True))
    assert sorted(state.kinds.values()) == sorted(SCENARIOS["full"].blips)
    assert state.backs["p1"] != state.backs["p2"]
    [coin] = play.rolls
    winner, loser = SEATS if coin.value == HEADS else SEATS[::-1]
    [prompt] = GAME.prompts(state)
    assert (prompt.seat, prompt.question) in ((loser, "first door"), (winner, ""))
    assert bool(prompt.question) == (len(board.station.door_places()) > 1)


def test_a_short_deal_draws_its_rooms_by_lot_and_letters_them_in_room_order():
    state, dice, used, kinds_of_a = GAME.stage(GAME.options_type(), []), Dice("deal"), set(), set()
    for _ in range(40):
        deal(state, ["panic", "robot", "baby"], Play(dice))
        rooms = [state.board.blips[letter] for letter in "ABC"]
        assert rooms == sorted(set(rooms), key=ROOMS.index)
        used.update(rooms)
        kinds_of_a.add(state.kinds["A"])
    assert used == set(ROOMS) - {"Airlock", "1"}
    assert kinds_of_a == {"panic", "robot", "baby"}
