"""A referee and two players, by mail."""

import re
import textwrap

import pytest

from pbem.games.xj7128 import GAME
from tests.service.office import Office, write


@pytest.mark.slow
def test_a_campaign_from_characters_to_a_ship_battle(tmp_path):
    office = Office(tmp_path)
    referee, one, two = office.mod, office.un, office.web
    people = {"referee": referee, "p1": one, "p2": two}

    def table():
        return office.look()[1].state.table

    def play_a_round():
        for seat in table().unsealed:
            assert "Sealed" in people[seat].reply(office.bot_orders(seat, kind="standard"))

    guests = f"VS {one.address} VS {two.address}"
    referee.confirm(f"NEW xj7128 NAMED red-dust scenario=campaign rounds=2 AS referee {guests}")
    one.reply("JOIN")
    two.reply("JOIN")
    assert "The beacon at Poldos has been silent" in referee.reply("ADVENTURE beacon")
    assert "Mira rolls Mental Status again" in one.reply("character mira\nreroll\ndone")
    assert "You are Cole" in two.reply("CHARACTER Cole\nDONE")

    referee.reply("CHAPTER errand\nNARRATE FINISH red-dust; TRAVEL Gloth")
    assert "FINISH red-dust; TRAVEL Gloth" in two.last
    assert (table().ending, table().story.star) == (None, "Heloth")
    one.reply("ACT I pack a torch; DONE")
    assert "I pack a torch; DONE" in referee.last

    referee.reply("CHAPTER tower")
    assert "from Heloth to Poldos: 15 days" in two.last
    assert "tapping on a pipe" in one.last
    assert "Day 15. The party is at the beacon tower, Poldos." in one.last
    assert "Start with p1 (Mira) or p2 (Cole)" in referee.reply("whisper un You hear steps")

    referee.reply("SHEET Zathox STRUCTURE 1 VITALITY 100\nFIGHT PARTY VS Zathox")
    while table().fight:
        play_a_round()
    assert "The fight is over" in two.last

    referee.reply("CHAPTER squadron")
    assert "Round 1 of 2. The sides are not at war" in two.last
    assert "CREW AIM" in two.last
    assert "Cole's duty on S1 is now to evade" in two.reply("crew evade")
    assert "It can steer" in one.reply("steer 6 speed 1")
    one.reply("hail s2")
    assert "in place of all the earlier orders" in one.reply("steer 1, speed 2\ndefend")
    assert "S1 will steer 1" in referee.reply("DONE")
    assert "heading 1 at speed 2" in two.last
    assert "Cole tries to evade, needing under 70" in two.last
    play_a_round()
    assert "The battle is a draw" in two.last
    for secret in ("tapping on a pipe", "S1 will", "S2 will", "rocket ×"):
        assert not any(secret in mail for mail in two.mails)

    referee.reply("CHAPTER lamp\nFINISH the-silent-beacon")
    assert "the-silent-beacon is finished" in one.last


def test_a_mistyped_order_is_refused_and_a_silent_seat_coasts(tmp_path):
    office = Office(tmp_path)
    office.un.confirm(f"NEW xj7128 budget=0 NAMED red-dust VS {office.web.address}")
    office.web.reply("JOIN")
    assert "from 1 to 12" in office.un.reply("s1 steer 14")
    office.un.reply("steer 6 speed 3")
    for _ in range(5):
        if office.look()[1].state.table.battle.round == 1:
            office.wait(days=2)
    assert "S2 stays in 1334" in office.un.last


def test_an_order_under_a_long_whisper_is_not_passed_on(tmp_path):
    office = Office(tmp_path)
    office.un.confirm(f"NEW xj7128 budget=0 NAMED red-dust VS {office.web.address}")
    office.web.reply("JOIN")
    whisper = "WHISPER p2 I think that we should make a run for it as soon as they turn"
    assert "This may be an order" in office.un.reply(f"{whisper}\nsteer 6 speed 3")
    office.un.reply(f"{whisper}\nfor home")
    assert "they turn for home" in office.web.last
    assert not any("steer 6 speed 3" in mail for mail in office.web.mails)


def test_a_duel_with_the_bot_from_the_shipyard_to_a_suggested_round(tmp_path):
    office = Office(tmp_path)
    assert "Choose your fleet with BUY" in office.un.confirm("NEW xj7128 NAMED red-dust VS BOT")
    assert "That makes 2 ships for 135" in office.un.reply("buy a station and a cruiser")
    assert "p1 launches clipper S1 and flight cruiser S2" in office.un.reply("buy clipper, cruiser")
    assert "p1 (you) 160 of 160 53" in office.un.last
    suggested = office.un.reply("SUGGEST")
    assert suggested.result == "held"
    assert all(line in suggested for line in office.bot_orders("p1", kind="standard").split("\n"))
    assert office.un.reply("YES").result == "ran"
    assert office.look()[1].state.table.battle.round == 2


def start_campaign(office):
    office.mod.confirm(
        "NEW xj7128 NAMED red-dust scenario=campaign AS referee VS un@example.org VS BOT"
    )
    office.un.reply("JOIN")


def test_a_long_narration_arrives_in_paragraphs_even_from_a_mended_draft(tmp_path):
    office = Office(tmp_path)
    start_campaign(office)
    filler = "\n".join(["The wind blows over the plain, and nothing else moves at all today."] * 80)
    story = f"NARRATE\nNight falls.\n\nTRAVEL Gloth\nThanks\n\n{filler}\nEND NARRATE"
    assert office.mod.reply(f"{story}\nTRAVEL Floxx").result == "refused"
    assert office.mod.reply("FIX TRAVEL Flox").result == "ran"
    said = [line.strip("| ") for line in office.un.last.text.splitlines()]
    start = said.index("Night falls.")
    assert said[start : start + 5] == ["Night falls.", "", "TRAVEL Gloth", "Thanks", ""]
    assert 80 <= office.un.last.flat.count("The wind blows") < 90  # The log has only its start.
    assert office.look()[1].state.table.story.star == "Flox"


def test_a_referee_attaches_the_manuals_adventure_and_no_player_sees_what_is_to_come(tmp_path):
    office = Office(tmp_path)
    start_campaign(office)
    manual = GAME.pages[0].read_text()
    sample = textwrap.dedent(re.search(r'(?s)    title = .*?log book"', manual)[0])

    def attach(text):
        mail = write(office.mod.address, "ADVENTURE", answering=office.mod.last)
        mail.add_attachment(text.encode(), "application", "octet-stream", filename="wreck.toml")
        return office.mod.post(mail)

    assert "exactly one file" in office.mod.reply("ADVENTURE")
    assert 'leads to "hold"' in attach(sample.replace('name = "hold"', 'name = "bay"'))
    assert "CHAPTER hatch" in attach(sample.replace("\n", "\r\n"))
    office.mod.reply("CHAPTER hatch")
    assert "The hatch is rusted shut" in office.un.last
    assert "ACT We cut through the hull" in office.un.last
    for secret in ("For the referee", "log book", "The Wreck"):
        assert not any(secret in mail for mail in office.un.mails)


@pytest.mark.slow
def test_a_newcomer_referees_for_bots_from_help_to_a_halted_fight(tmp_path):
    office = Office(tmp_path)
    referee = office.un
    waiting = referee.confirm("NEW xj7128 NAMED red-dust VS BOT scenario=campaign")
    assert "INVITE BOT" in waiting
    helped = referee.reply("HELP xj7128")
    assert (
        helped.text.index("NEW xj7128 VS BOT")
        < helped.text.index("bot cannot")
        < helped.text.index("STEER")
    )
    assert "Ironstone " in referee.reply("INVITE BOT")
    assert "Start the story with CHAPTER" in referee.reply("ADVENTURE beacon")
    referee.reply("CHAPTER errand")
    tower = referee.reply("item Zan: a crowbar\nitem zan: a rope\nchapter tower")
    assert "Zan now has: a crowbar" in tower
    assert "so write it in capitals" in tower
    assert tower.text.index("plain of blue frost") < tower.text.index("Days from Poldos")
    assert "As in your first report: Ironstone" in tower
    assert "STAR New Hope" not in tower
    assert "It prefers to stun" in referee.reply("CHAPTER deserter")
    halted = referee.reply("HALT")
    assert "Continue the story with CHAPTER" in halted
    assert "It prefers to stun" not in halted


@pytest.mark.parametrize("rest", GAME.starts)
def test_each_start_that_help_offers_fills_every_seat(tmp_path, rest):
    answer = Office(tmp_path).un.confirm(f"NEW xj7128 {rest}")
    assert answer.result == "ran"
    assert "Anyone can take the seat" not in answer
