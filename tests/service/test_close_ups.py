"""MAP with a name."""

import pytest


@pytest.fixture
def un(office):
    office.to_un_turn()
    office.un.unread()
    return office.un


@pytest.mark.pictures
def test_a_close_up_has_its_own_picture_and_says_what_it_shows(un):
    whole = un.reply("MAP")
    near = un.reply("Map 1312 please")
    assert near.result == "ran"
    assert "Hex 1312" in near and "Your forces" in whole and "Your forces" not in near
    assert near.part("image/png") != whole.part("image/png")


def test_a_face_down_counter_is_answered_like_one_that_does_not_exist(un):
    for name in "G", "W77", "9999":
        assert "you know of no such piece or place" in un.reply(f"MAP {name}")


@pytest.mark.parametrize("line", ["Map looks great", "Map arrived", "map is hard to read"])
def test_talk_about_the_map_is_not_a_command(un, line):
    assert un.reply(line).result == "nothing"


def test_odds_in_a_game_that_has_none_sends_the_attackers_close_up(office):
    office.un.confirm("NEW xj7128 budget=0 VS BOT")
    odds = office.un.reply("ODDS S2 WITH S1")
    assert odds.result == "ran"
    assert "== S1 in 1204" in odds
    assert office.un.reply("Odds are that I lose with honour").result == "nothing"


def test_a_games_own_odds_are_the_only_ones(office):
    office.to_un_turn()
    assert office.un.reply("ODDS nothing WITH H1").result == "refused"
    assert "ODDS target WITH piece" not in office.un.reply("HELP")
