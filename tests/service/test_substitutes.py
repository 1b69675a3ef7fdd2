"""Open seats, substitutes, and each player's record of turns on time."""

import pytest

from pbem.store.tables import Player
from tests.service.office import Person
from tests.service.test_admin import admin
from tests.service.test_club import console


def record_of(office, person):
    (player,) = office.rows(Player, Player.address == person.address)
    return player.turns_on_time, player.turns_late


def test_an_open_seat_stops_the_clocks_until_someone_takes_it(office):
    office.start()
    office.wait(hours=24)
    assert "JOIN red-dust" in admin(office, "REPLACE red-dust un OPEN")
    assert "offered your seat" in office.un.last
    assert "Your clock is stopped because a seat is open" in office.web.last
    assert "open already" in admin(office, "REPLACE red-dust un OPEN")
    office.wait(days=20)
    assert not office.web.unread()
    assert "red-dust: un" in console(office, "list")
    assert "red-dust olympica un (under way)" in office.other.send("LIST")
    assert "seen secrets" in office.un.confirm("JOIN red-dust")
    assert "already in" in office.web.reply("JOIN red-dust")
    assert "You take over" in office.other.reply("JOIN red-dust")
    assert "other (the UN) has taken the open seat" in office.web.last
    assert "Due Wed 27 Jan 12:00" in office.web.last
    assert "under way)" not in office.un.send("LIST")
    office.web.reply("PLACE AUTO\nDROPS NEVER\nDONE")
    assert "your move" in office.other.last.subject


def test_a_game_with_an_open_seat_can_be_played_rolled_back_and_ended(office):
    office.start()
    console(office, "replace red-dust un open")
    assert office.web.reply("PLACE AUTO\nDROPS NEVER\nDONE").result == "ran"
    console(office, "rollback red-dust 0")
    assert "web (the Web) wins, and it is not rated" in console(office, "end red-dust WINNER web")
    assert "you have won" in office.web.last


def test_a_moderator_who_has_seen_the_secrets_cannot_take_the_seat(office):
    office.start()
    admin(office, "HISTORY red-dust")
    admin(office, "REPLACE red-dust un OPEN")
    assert "seen secrets" in office.mod.reply("JOIN red-dust")
    assert "seen this game's secrets" in admin(office, "REPLACE red-dust un mod@example.org")


def test_a_timeout_can_open_the_seat_in_place_of_a_forfeit(office):
    office.start("scenario=intro on_timeout=replace")
    office.other.confirm("WATCH red-dust")
    office.wait(hours=73)
    assert "the seat is offered to another player" in office.web.last
    office.wait(hours=24)
    assert "You have lost your seat" in office.web.last.subject
    assert "web (the Web) has run out of time. No clock runs" in office.un.last
    assert office.record().status == "playing"
    assert record_of(office, office.web) == (0, 1)
    taken = office.other.reply("JOIN red-dust\nPLACE G 1312")
    assert taken.result == "ran"
    assert "Due Mon 11 Jan 13:00" in taken


def test_a_named_substitute_may_decline_until_they_send_orders(office):
    office.start()
    admin(office, "REPLACE red-dust web other@example.org")
    assert "DECLINE" in office.other.last
    assert "given up your seat" in office.other.reply("DECLINE")
    assert "has declined" in office.un.last
    assert "ADMIN REPLACE red-dust web" in office.mod.last
    assert "web (under way)" in office.un.send("LIST")
    console(office, "replace red-dust web web@example.org")
    office.web.reply("PLACE G 1312")
    assert "RESIGN red-dust" in office.web.reply("DECLINE")


def test_a_stranger_who_was_named_and_sends_stop_leaves_the_seat_open(office):
    office.start()
    console(office, "replace red-dust web cy@example.org")
    Person(office, "cy@example.org").reply("STOP")
    assert "has declined" in office.un.last


def test_an_invitation_shows_each_players_turns_on_time(office):
    office.start()
    office.web.reply("PLACE AUTO")
    assert record_of(office, office.web) == (0, 0)
    office.web.reply("DROPS NEVER\nDONE")
    office.wait(hours=80)
    office.un.reply("DROP H1 0222 H2 0223 T1 0323\nDONE")
    console(office, "force red-dust")
    assert record_of(office, office.web) == (1, 0)
    assert record_of(office, office.un) == (0, 1)
    records = "un has 0 of 1 turn on time and web has 1 of 1 turn on time"
    assert records in office.un.confirm("NEW love-bytes VS web@example.org")
    assert records in office.web.last


def test_turns_against_the_bot_do_not_count(office):
    office.web.confirm("NEW olympica AS web VS BOT scenario=intro bot=random")
    assert office.web.reply("PLACE AUTO\nDROPS NEVER\nDONE").result == "ran"
    assert record_of(office, office.web) == (0, 0)


@pytest.mark.parametrize("line", ["INVITE BOT", "Invite the bot, please"])
def test_a_host_can_give_an_open_seat_to_the_bot(office, line):
    assert "INVITE BOT" in office.un.confirm("NEW olympica NAMED red-dust AS un scenario=intro")
    assert "1 open seat, and you named 2" in office.un.reply("INVITE BOT BOT")
    assert "your move" in office.un.reply(line).subject
    assert "no longer waiting" in office.un.reply("INVITE web@example.org")


def test_only_a_seated_player_can_invite_to_an_open_seat(office):
    office.un.confirm("NEW xj7128 NAMED red-dust scenario=campaign")
    office.un.reply("Invite your friends too!\nINVITE web@example.org")
    assert "un invites you" in office.web.last.subject
    assert "First send: JOIN red-dust" in office.web.reply("INVITE BOT")
    office.other.confirm("WATCH red-dust")
    assert office.other.reply("INVITE BOT").result == "refused"
    office.web.reply("JOIN")
    office.web.reply("INVITE BOT")
    assert office.record().status == "playing"


@pytest.mark.parametrize(
    ("guest", "holder"), [("", "BOT"), ("VS web@example.org", "other@example.org")]
)
def test_a_moderator_can_fill_a_seat_before_the_start(office, guest, holder):
    office.un.confirm(f"NEW olympica NAMED red-dust AS web {guest} scenario=intro")
    assert "only fill a seat that is free" in admin(office, f"REPLACE red-dust web {holder}")
    assert admin(office, f"REPLACE red-dust un {holder}").result == "ran"
    assert "your move" in office.un.last.subject
    if guest:
        assert "given your seat" in office.web.last
        assert "DECLINE" in office.other.last
