"""Mail as people and robots send it."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pbem.service.commands.help import COMMANDS
from pbem.service.inbound.mail_worker import grammar
from pbem.store.tables import Inbox
from tests.service.office import write


def test_prose_is_listed_as_ignored_and_orders_run_however_they_are_typed(office):
    office.start()
    receipt = office.web.reply(
        "Hi Bob, sorry I'm late\nGame on!\nWatch out\n1. place g at 1312.\n"
        "• PLACE S1 – 505; Place S2 606 # the towers\nDone for now, I think\nEND\nPLACE W1 0707"
    )
    assert office.orders_run() == ["place g at 1312.", "PLACE S1 - 505", "Place S2 606"]
    assert (receipt.result, office.record().turn) == ("ran", 1)
    assert receipt.flat.index("Your turn is still open") < 150
    for prose in ("sorry I'm late", "Game on!", "Watch out", "Done for now", "0707 (after END)"):
        assert prose in receipt


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("MVOE H1 0221", "Did you mean: MOVE H1 0221"),
        ("MOVE H1", "stops too soon"),
        ("H1 0221", "Did you mean: MOVE H1 0221"),
        ("ATTACK 0221 WITH H1", "FIRE"),
        ("RESIGN", "needs the game's name"),
        ("PRESS\nhello", "no ENDPRESS"),
    ],
)
def test_an_unreadable_line_stops_the_whole_mail(office, line, advice):
    office.to_un_turn()
    before = office.record().saved
    answer = office.un.reply(f"MOVE H2 0123\n{line}\nDONE")
    assert advice in answer
    assert answer.result == "refused"
    assert office.record().saved == before


def test_the_subject_and_an_attachment_are_read_only_when_the_body_has_no_order(office):
    assert "How to play" in office.other.send("", subject="help")
    assert "How to play" not in office.other.send("LIST", subject="help")
    assert office.other.send("Thanks", subject="Re: help").result == "nothing"
    report = office.start()
    for body, order in (("See the file.", "PLACE G 1312"), ("PLACE S2 0606", "PLACE S1 0505")):
        message = write(office.web.address, body, answering=report)
        message.add_attachment(f"\ufeff{order}\r\n".encode(), "text", "plain", filename="Turn.TXT")
        office.web.post(message)
    assert office.orders_run() == ["PLACE G 1312", "PLACE S2 0606"]


def test_a_report_quoted_without_marks_is_not_run_but_orders_below_it_are(office):
    report = office.start()
    header = "-----Original Message-----\nFrom: judge@localhost\nSent: Monday\nSubject: x\n\n"
    to = report.message["Reply-To"]
    assert office.web.send(header + report.text, to=to).result == "nothing"
    office.web.send(f"{header}{report.text}\nPLACE G 1312\n", to=to)
    assert office.orders_run() == ["PLACE G 1312"]


def test_orders_in_a_signature_are_pointed_out(office):
    office.start()
    assert "PLACE S1 0505" in office.web.reply("PLACE G 1312\n-- \nPLACE S1 0505")
    assert office.orders_run() == ["PLACE G 1312"]


def test_a_mail_delivered_twice_acts_once(office):
    raw = write(office.web.address, "PLACE W 0505", answering=office.start()).as_bytes()
    assert office.web.post(raw)
    assert office.web.post(b"Received: by another route\n" + raw) is None
    assert len(office.orders_run()) == 1


@pytest.mark.parametrize(
    "mark", [{"Auto_Submitted": "auto-replied"}, {"Precedence": "auto_reply"}, {"X_Autoreply": "1"}]
)
def test_robots_are_neither_obeyed_nor_answered(office, mark):
    office.start()
    assert office.web.reply("PLACE G 1312", **mark) is None
    assert not office.orders_run()


def test_the_judges_own_mail_is_known_by_its_header(office):
    report = office.start()
    assert office.web.post(report.raw.replace(b"judge@localhost>", b"web@example.org>", 1)) is None


def test_an_unmarked_robot_is_answered_three_times(office):
    office.start()
    answers = [office.web.reply("I will read this on Monday.") for _ in range(5)]
    assert [bool(answer) for answer in answers] == [True, True, True, False, False]
    assert office.web.reply("STATUS")
    assert office.web.reply("Thanks")


def test_limits_are_refused_in_words(open_office):
    office = open_office(mails_per_hour=5)
    report = office.start()
    assert "2,000" in office.web.reply("STATUS\n" * 2001)
    huge = write(office.web.address, "STATUS", answering=report).as_bytes() + b"x" * 11_000_000
    assert "10 MB" in office.web.post(huge)
    assert office.web.reply("PLACE G 1312 # " + "long " * 5000).result == "ran"
    for _ in range(6):
        office.web.send("LIST")  # Forged mail does not use up the hour.
    assert office.web.reply("STATUS", report).result == "ran"
    assert "5 mails an hour" in office.web.reply("STATUS", report)
    office.wait(minutes=61)
    assert office.web.reply("STATUS", report).result == "ran"


def bounce_of(message_id):
    return (
        "From: MAILER-DAEMON@example.org\nTo: judge@localhost\nSubject: Undelivered Mail\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        "Final-Recipient: rfc822; web@example.org\nAction: failed\nStatus: 5.1.1\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {message_id}\n\n--b--\n"
    ).encode()


def test_a_hard_bounce_pauses_mail_and_the_clock_for_up_to_a_week(office):
    report = office.start()
    office.deliver(bounce_of("<made-up@localhost>"))
    assert not office.mod.unread()
    office.deliver(bounce_of(report.message["Message-ID"].strip()))
    assert "web@example.org is paused" in office.mod.last
    assert report.token not in office.mod.last
    office.un.reply("SAY Are you there?")
    office.wait(days=10, hours=23)
    assert not office.web.unread()
    assert office.record().turn == 1
    office.wait(hours=2)
    assert office.record().turn == 2
    office.web.reply("STATUS", report)
    assert any("Are you there?" in mail for mail in office.web.mails)


def test_names_and_messages_stay_text(office):
    office.start()
    office.web.reply("NAME <b>{{7*7}}</b>'")
    office.web.reply("PRESS\n<script>x</script> {% raw %}\nDONE\nRESIGN red-dust\nENDPRESS")
    told = office.un.last
    assert "<b>{{7*7}}</b>'" in told
    assert "<script>" not in told.part("text/html")
    assert "<b>{{" not in told.part("text/html")
    assert "| DONE" in told.text
    assert office.un.send(told.text, to=told.message["Reply-To"]).result == "nothing"
    assert not office.orders_run()


def test_a_message_keeps_its_punctuation_but_not_the_orders_behind_it(office):
    office.start()
    office.web.reply("SAY You are #1; really; PLACE G 1312")
    assert "You are #1; really" in office.un.last
    assert "1312" not in office.un.last
    assert office.orders_run() == ["PLACE G 1312"]


WORDS = sorted({word for kind in COMMANDS for line in kind.examples for word in line.split()})
LINES = st.lists(st.sampled_from([*WORDS, "olympica", ";", "="]) | st.text(max_size=6), max_size=6)
MANGLED = st.tuples(st.sampled_from([line for kind in COMMANDS for line in kind.examples]), LINES)


def test_no_text_makes_the_judge_set_a_mail_aside(open_office):
    office = open_office(mails_per_hour=10_000, moderators=["web@example.org"])
    office.start()
    office.web.reply("SET FORMAT TEXT")
    report = office.web.last

    @settings(max_examples=120, deadline=None, derandomize=True, suppress_health_check=HealthCheck)
    @given(MANGLED, st.integers(1, 4))
    def send(mangled, kept):
        example, noise = mangled
        line = " ".join([*example.split()[:kept], *noise])
        office.judge.receive(write(office.web.address, line, answering=report).as_bytes())
        office.judge.handle_waiting()
        assert not office.rows(Inbox, Inbox.state == "aside")

    send()


def test_talk_that_starts_with_a_commands_name_is_not_run(office):
    office.other.confirm("NEW olympica NAMED on")
    office.start()
    receipt = office.web.reply("Dispute that if you like!\nName your price\nGame on!\nPLACE G 1312")
    assert (receipt.result, office.orders_run()) == ("ran", ["PLACE G 1312"])
    assert "web (the Web)" in receipt
    assert "reddust" in office.web.reply("resign reddust")
    assert "write DONE" in office.web.reply("END ROUND")


def test_forged_mail_neither_silences_the_judge_nor_ends_a_bounces_pause(office):
    report = office.start()
    for _ in range(12):
        office.web.send("hello")
    assert "Did you mean" in office.web.reply("PLCAE G 1312", report)
    office.deliver(bounce_of(report.message["Message-ID"].strip()))
    assert office.web.send("HELP") is None
    assert office.web.reply("HELP", report)


@pytest.mark.parametrize(
    ("game", "line", "read"),
    [
        ("olympica", "shoot h6 with s4", 1),
        ("olympica", "dig a tunnel at 1112 deep", 1),
        ("olympica", "H1 moves to 1210", 1),
        ("olympica", "retreat ask, losses ask", 2),
        ("olympica", "move h1, 1210, then move h2 1211 pls", 2),
        ("olympica", "move h1 1210, done", "does not belong"),
        ("olympica", "Your T1 really made a mess of my W3", 0),
        ("olympica", "Can you help me with H1", 0),
        ("love-bytes", "yellow shoots r1", 1),
    ],
)
def test_careless_lines(game, line, read):
    lines = list(grammar(game).read_lines([line]))
    faults = " ".join(line.fault for line in lines)
    if isinstance(read, str):
        assert read in faults
    else:
        assert (sum(bool(line.phrase) for line in lines), faults.strip()) == (read, "")


def test_undo_below_an_order_is_ambiguous(office):
    office.start()
    assert "Put it first" in office.web.reply("PLACE G 1312\nUNDO")


def test_a_wrapped_sentence_does_not_end_the_reading(office):
    office.start()
    office.web.reply(f"I am sure that you will find{' it' * 12} in the\nend.\nPLACE G 1312")
    assert office.orders_run() == ["PLACE G 1312"]


def test_the_receipt_shows_how_everyday_words_were_read(office):
    office.start()
    assert "PLACE G 1312" in office.web.reply("generator to 1312\nCHECK")
    assert '"put the generator on 1312": PLACE G 1312' in office.web.reply(
        "put the generator on 1312"
    )
    assert office.orders_run() == ["PLACE G 1312"]


def test_a_question_about_the_game_is_offered_the_rules_that_may_answer_it(office):
    office.start()
    answer = office.web.reply("How do tunnels work?\nCan I see the rules?\nHow are you?")
    assert answer.result == "nothing"
    offered = [line for line in answer.text.splitlines() if line.startswith(("HELP", "RULES"))]
    assert offered == ["HELP tunnels", "RULES"]


def test_a_mail_with_no_orders_is_offered_done_above_the_map(office):
    office.to_un_turn()
    answer = office.un.reply("I'm done.")
    assert answer.result == "nothing"
    assert answer.text.index("\nDONE") < answer.text.index("== The map")


def test_the_headline_names_each_topic_of_help(office):
    office.start()
    assert "Help on tunnels, and on cliffs." in office.web.reply("HELP tunnels\nHELP cliffs").flat
