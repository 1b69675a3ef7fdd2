"""The roster, bans, broadcasts and reserved names."""

import textwrap

import pytest

from pbem.engine.orders import Refused
from pbem.service import names, players
from pbem.store.tables import Audit, Domain, Player
from tests.service.office import Person
from tests.service.test_admin import admin
from tests.service.test_club import console


def test_with_members_only_others_cannot_start_join_or_watch(open_office):
    office = open_office(members_only=True)
    ann = Person(office, "ann@club.example")
    assert "only for the club's members" in office.un.confirm("NEW love-bytes")
    admin(office, "MEMBER ADD un@example.org, @club.example")
    assert "made you a member" in office.un.last
    assert "web@example.org is not one" in office.un.reply("NEW love-bytes VS web@example.org")
    assert office.un.reply("NEW love-bytes NAMED red-dust").result == "ran"
    assert "is not one" in office.web.confirm("JOIN red-dust")
    assert "is not one" in office.web.reply("WATCH red-dust")
    assert ann.confirm("JOIN red-dust").result == "ran"
    assert "ADMIN MEMBER ADD web@" in admin(office, "REPLACE red-dust p2 web@example.org")
    console(office, "replace red-dust p1 open")
    assert "is not one" in office.web.reply("JOIN red-dust")
    roster = admin(office, "MEMBERS")
    assert "Members: 2." in roster
    assert "ann@club.example plays as ann" in roster
    console(office, "member remove @club.example")
    assert "taken you off" in ann.last
    assert "is not one" in ann.reply("NEW love-bytes")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("member add un@example.org bob", '"bob" is not a mail address'),
        ("member add example.org", "@example.org for a whole domain"),
        ("member drop un@example.org", "ADD or REMOVE"),
        ("member remove un@example.org", "does not name un@example.org"),
        ("player un@example.org", "does not know un@example.org"),
        ("unban @example.org", "is not banned"),
        ("ban @", "not a mail address"),
        ("broadcast TO MEMBERS Hello", "roster is empty"),
    ],
)
def test_bad_input_changes_nothing(office, line, words):
    with pytest.raises(Refused, match=words):
        console(office, line)
    assert not (office.rows(Player) or office.rows(Domain) or office.rows(Audit))


def test_one_players_page(office):
    office.start()
    office.web.reply("NAME Spider\nPLACE AUTO\nDROPS NEVER\nDONE")
    console(office, "end red-dust WINNER web")
    page = admin(office, "PLAYER Web@Example.org")
    for words in ("plays as Spider", "Not a member", "1 of 1 turn on time", "1516", "web, won"):
        assert words in page


def test_a_domains_ban_spares_moderators_and_listed_members(office):
    report = office.start()
    console(office, "member add un@example.org")
    assert "web@example.org sits in red-dust" in admin(office, "BAN @example.org")
    assert "has banned web" in office.un.last
    assert office.web.reply("STATUS", report) is None
    assert office.other.send("HELP") is None
    assert Person(office, "ann@notexample.org").send("HELP")
    assert "may not write to other@" in office.un.reply("NEW love-bytes VS other@example.org")
    assert "still shut out" in console(office, "unban web@example.org")
    console(office, "ban spam@example.net")
    assert "Bans: 2. - @example.org - spam@example.net" in admin(office, "BANS")
    console(office, "unban @example.org")
    assert "lifted the ban" in office.web.last
    assert office.other.send("HELP")


def test_a_moderator_cannot_ban_an_opponent_by_their_domain(open_office):
    office = open_office(moderators=["un@example.org"])
    office.start()
    assert "You share a game with web@example.org" in admin(office, "BAN @example.org", office.un)
    assert not office.rows(Domain)


@pytest.mark.parametrize("is_reply", [True, False])
def test_a_broadcast_keeps_its_paragraphs_and_runs_none_of_them(office, is_reply):
    office.start()
    console(office, "member add other@example.org un@example.org")
    long = "The spring league starts on Friday, and everyone who finished a game last year is in."
    body = f"{textwrap.fill(long, 72)}\n\nHelp wanted\n\nTo enter, send:\nJOIN spring"
    mail = f"ADMIN BROADCAST TO MEMBERS\n{body}\nADMIN BANS"
    office.web.unread()
    office.mod.send("HELP")
    receipt = office.mod.reply(mail) if is_reply else office.mod.confirm(mail)
    assert receipt.result == "ran"
    assert "Members written to: 2." in receipt
    assert "Bans: 0." in receipt
    expected = f"| {long}<br>| <br>| Help wanted<br>| To enter, send:<br>| JOIN spring<br>"
    assert expected in office.other.last.part("text/html")
    assert "BANS" not in office.other.last
    assert not office.web.unread()


def test_a_command_in_capitals_or_an_order_ends_a_broadcast(open_office):
    office = open_office(moderators=["web@example.org"])
    office.start()
    assert office.web.reply("ADMIN BROADCAST Down on Sunday.\nplace g 1312").result == "ran"
    assert office.orders_run() == ["place g 1312"]
    assert "Your games".upper() in office.web.reply("ADMIN BROADCAST Up.\nGAMES").flat.upper()
    assert not any("1312" in mail for mail in office.un.unread())


def test_names_that_pass_for_the_judge_or_a_moderator(open_office):
    office = open_office(moderators=["sam@example.org"], name="Ares Post")
    taken = (
        *("Judge", "The Judge", "GameJudge", "the moderator", "M o d e r a t o r", "Ann (admin)"),
        *("Mоderator", "Jüdge", "M0derat0r", "ｊｕｄｇｅ", "rnoderator", "Judge2", "the bot"),
        *("Ares Post", "SAM", "sam@example.org", "judge@localhost", "Big Sam", "Club mod"),
    )
    free = ("Badminton", "Modesty", "Samantha", "Talbot", "Red Leader", "Иван", "Ares", "!!")
    with office.judge.desk() as tx:
        (sam,) = players.moderators(tx)
        sam.name = "Big Sam"
        ann = players.player_at(tx, "ann@example.org")
        refused = [name for name in (*taken, *free) if names.passes_for_official(tx, ann, name)]
        assert refused == list(taken)
        assert not names.passes_for_official(tx, sam, "Sam")
    assert "could pass for" in office.un.confirm("NAME The Moderator")
    Person(office, "moderator@example.net").confirm("NEW love-bytes VS un@example.org")
    assert "Player 4 invites you" in office.un.last.subject
