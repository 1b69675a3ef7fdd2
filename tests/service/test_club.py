"""The moderator's week: the list, the digest, matches and disputes."""

import pytest

from pbem.engine.orders import Refused
from pbem.reports.text import render_text
from pbem.service.inbound.mail_worker import Typed, parse
from pbem.service.ops.console import run_admin
from pbem.service.replies.dice_audit import _rolls as read_rolls
from pbem.store.tables import Audit, Entry, GameRecord, Message, Player, Tournament
from tests.service.office import START, Person
from tests.service.test_admin import admin

PAIR = "web@example.org un@example.org"


def console(office, line):
    """Run a command as `pbem admin` does, and give what it prints, unwrapped."""
    report = run_admin(office.judge, line.split(" "))
    office.wait(seconds=0)
    return " ".join(render_text(report, top="", bottom="").split())


def digests(office):
    office.mod.collect()
    return [mail for mail in office.mod.mails if mail.subject.startswith("The week")]


def test_the_list_puts_trouble_first_in_a_fixed_order(office):
    ann, bob = Person(office, "ann@example.org"), Person(office, "bob@example.org")
    console(office, f"match olympica {PAIR} named late scenario=intro deadline=1h")
    console(office, f"match olympica {PAIR} named lapsed scenario=intro deadline=1h grace=0")
    office.un.confirm("NEW love-bytes NAMED asked VS other@example.org")
    ann.confirm("NEW love-bytes NAMED argued VS bob@example.org")
    bob.reply("JOIN")
    bob.reply("DISPUTE That is wrong.")
    ann.reply("AWAY UNTIL 9 Jan")
    console(office, "match olympica cy@example.org BOT named calm scenario=intro")
    with office.judge.desk() as tx:
        tx.first(Player, Player.address == bob.address).bounced_at = tx.now
    office.wait(hours=2)
    listed = admin(office, "LIST")
    expected = [
        "Unfinished games: 5. 4 games need a look.",
        "late: web@example.org (web) was due Mon 4 Jan 13:00",
        "DISPUTED: 1",
        "argued: ann@example.org (p1) is away until Sat 9 Jan 23:59",
        "argued: bob@example.org (p2) has bounced since",
        "lapsed: web@example.org (web) timed out Mon 4 Jan 14:00",
        "asked: other@example.org (p2) was invited Mon 4 Jan 12:00",
        "last active Mon 4 Jan 14:00",
        "calm",
    ]
    places = [listed.flat.upper().index(words.upper()) for words in expected]
    assert places == sorted(places)
    console(office, "resume argued")
    assert "disputed" not in console(office, "list").lower()


def test_the_digest_comes_once_a_week_and_only_with_something_to_say(office):
    office.start("scenario=intro deadline=60d")
    office.wait(seconds=0)
    office.wait(days=7)
    office.wait(hours=1)
    assert not digests(office)
    console(office, "end red-dust WINNER web@example.org")
    office.un.confirm("NEW love-bytes NAMED asked VS other@example.org")
    office.wait(days=6)
    assert not digests(office)
    office.wait(days=1)
    office.wait(hours=1)
    (digest,) = digests(office)
    assert "web@example.org (web) won against un@example.org (un)" in digest
    assert "asked: other@example.org (p2) was invited" in digest
    console(office, "end asked")
    office.wait(days=7)
    assert len(digests(office)) == 1


def test_the_digest_names_games_and_tournaments_that_have_waited_a_week(office):
    office.un.confirm("NEW love-bytes NAMED lonely")
    console(office, "tournament new cup love-bytes format=swiss")
    console(office, "tournament add cup web@example.org")
    office.wait(days=6)
    assert "No trouble" in console(office, "list")
    office.wait(days=1)
    (digest,) = digests(office)
    assert "1 game and 1 tournament need a look" in digest
    assert "lonely: p2 has been open since Mon 4 Jan" in digest
    assert "cup: 0 joined, 1 yet to answer, open since Mon 4 Jan" in digest


def test_a_tournament_that_cannot_go_on_heads_the_list_until_it_is_restarted(office):
    console(office, "tournament new cup love-bytes format=round-robin")
    for person in (office.un, office.web):
        person.confirm("JOIN cup")
    with office.judge.desk() as tx:
        tx.first(Tournament).options = {"colour": "blue"}
    console(office, "tournament start cup")
    listed = console(office, "list")
    assert "1 tournament needs a look" in listed
    assert "cup: A game could not start" in listed
    with office.judge.desk() as tx:
        tx.first(Tournament).options = {}
    console(office, "tournament start cup")
    assert "Unfinished games: 1. No trouble." in console(office, "list")


@pytest.mark.parametrize("command", ["MEMBER ADD", "TOURNAMENT ADD cup"])
@pytest.mark.parametrize(
    "pasted",
    [
        "\nann@x.org\nbob@x.org\ncy@x.org",
        " ann@x.org,\nbob@x.org, and cy@x.org",
        ":\n- ann@x.org<mailto:ann@x.org>\n2. Bob Gray\tBob@x.org\ncy@x.org",
        ' "Lee, Ann" <ann@x.org>; bob gray <bob@x.org>; Cy\n<cy@x.org>',
        "\nAnn Lee <ann@x.org>\nBob <bob@x.org>\nCy Young (cy@x.org)",
    ],
)
@pytest.mark.parametrize("end", ["Not dan@x.org, though.", "ADMIN BAN <dan@x.org>", "Thanks All"])
def test_a_pasted_list_of_addresses_is_read_to_its_end(command, pasted, end):
    parsed = parse(Typed(f"ADMIN {command}{pasted}\n{end}".splitlines()), "", START)
    assert parsed.lines == [f"ADMIN {command} ann@x.org bob@x.org cy@x.org", end]


def test_an_address_in_the_signature_is_no_part_of_a_pasted_list(office):
    office.mod.confirm("ADMIN MEMBER ADD\nann@x.org\n\nbob@x.org\n\nRegards\nchair@x.org")
    assert [each.address for each in office.rows(Player, Player.member)] == [
        "ann@x.org",
        "bob@x.org",
    ]


def test_results_say_who_won_and_whether_it_was_rated(office):
    for name, result in (("one", "WINNER p2"), ("two", "abandoned")):
        console(office, f"match love-bytes {PAIR} named {name}")
        console(office, f"end {name} {result}")
        office.wait(hours=1)
    results = admin(office, "RESULTS")
    assert "Finished games: 2." in results
    assert (
        "two (love-bytes): abandoned. Played by web@example.org (p1) and un@example.org (p2). "
        "[Mon 4 Jan 13:00 UTC, not rated] - one (love-bytes): un@example.org (p2) won against "
        "web@example.org (p1). [Mon 4 Jan 12:00 UTC, rated]"
    ) in results


def test_a_match_starts_at_once_and_shows_the_moderator_nothing_of_it(office):
    receipt = admin(office, f"MATCH olympica {PAIR} NAMED red-dust scenario=intro deadline=48h")
    assert "Seat web: web@example.org Seat un: un@example.org" in receipt
    assert "Setup: your move, due Wed 6 Jan" in office.web.last.subject
    assert "The moderator has started it" in office.un.last
    office.web.reply("PLACE AUTO\nDROPS NEVER\nDONE")
    assert office.mod.last is receipt
    assert not any("Dice seed" in mail or "[red-dust]" in mail.subject for mail in office.mod.mails)
    assert office.rows(Audit)[-1].command.startswith("MATCH olympica web@example.org")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("olympica un@example.org", "It takes game address address"),
        ("olympica un@example.org deadline=2d", "Name one for each seat"),
        ("olympica un@example.org un@example.org", "cannot take two seats"),
        ("olympica un@example.org mod@example.org", "between other people"),
        ("olympica BOT BOT", "between other people"),
        ("olympica un@example.org bob", '"bob" is not a mail address'),
        (f"olympia {PAIR}", "Did you mean olympica"),
        (f"olympica {PAIR} deadlin=2d", "deadline"),
    ],
)
def test_a_bad_match_changes_nothing(office, line, words):
    refusal = admin(office, f"MATCH {line}")
    assert refusal.result == "refused"
    assert words in refusal
    assert "ADMIN ROLLBACK" not in refusal
    assert not office.rows(GameRecord)
    assert not office.rows(Audit)
    assert not office.un.unread()


def test_a_dispute_from_its_history_to_the_ruling(office):
    office.to_un_turn()
    office.un.reply("MOVE H1 0221\nSAY Here I come.")
    office.web.reply("DISPUTE H1 went too far.")
    assert "ADMIN HISTORY red-dust" in office.mod.last
    history = admin(office, "HISTORY red-dust")
    _, match = office.look()
    steps = ("PLACE AUTO", "DROP H1 0222", "MOVE H1 0221", "Here I come.", "H1 went too far.")
    places = [history.flat.index(words) for words in steps]
    assert places == sorted(places)
    assert match.dice.seed not in history
    assert "secrets included" in office.un.last
    assert "PLACE AUTO" not in console(office, "history red-dust 1")

    receipt = admin(office, "TELL red-dust The move was legal.\n\nJoin me in playing on.")
    assert "ADMIN RESUME red-dust" in receipt
    for player in (office.un, office.web):
        assert "| The move was legal. | | Join me in playing on." in player.last
    own = office.un.reply("HISTORY")
    assert "Here I come." in own
    assert "The moderator, Mon 4 Jan 12:00 UTC: | The move was legal." in own
    assert "too far" not in own
    assert "too far" in office.web.reply("HISTORY")


def test_the_history_has_every_roll_and_marks_what_was_rolled_back(office):
    console(office, f"match love-bytes {PAIR} named red-dust")
    while not any(entry.rolls for entry in office.rows(Entry)):
        office.play_one_mail()
    office.play_one_mail()
    rolls = " ".join(entry.rolls for entry in office.rows(Entry)).split()
    console(office, "rollback red-dust 0")
    history = console(office, "history red-dust")
    assert set(map(str, read_rolls(history))) == set(rolls)
    assert "(rolled back)" in history


def test_a_moderator_with_a_seat_may_not_read_the_history_or_rule(open_office):
    office = open_office(moderators=["un@example.org"])
    office.start()
    for command in ("HISTORY red-dust", "TELL red-dust I am right.", "REPLACE red-dust web OPEN"):
        assert "only pause and resume" in admin(office, command, office.un)


def test_reasons_reach_the_players_and_are_kept(office):
    office.start()
    for line, reason in (
        ("pause red-dust", "The club is on holiday."),
        ("rollback red-dust turn 0,", "The map was wrong."),
        ("end red-dust WINNER un", "Web has moved abroad."),
    ):
        console(office, f"{line} {reason}")
        assert reason in office.un.last
        assert reason in office.web.last
        assert office.rows(Audit)[-1].command.endswith(reason)
    kept = [message.text for message in office.rows(Message)]
    assert kept == ["The club is on holiday.", "The map was wrong."]


@pytest.mark.parametrize("text", ["web forfeits", "WINNER web forfeits", "WINNER web has resigned"])
def test_a_result_that_could_mean_the_opposite_is_asked_about(office, text):
    office.start()
    with pytest.raises(Refused, match="does not say clearly who wins"):
        console(office, f"end red-dust {text}")
    assert office.record().status == "playing"
