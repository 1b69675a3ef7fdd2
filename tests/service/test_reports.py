"""What a report says first, what its subject says, and what it does not repeat."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest

from pbem.engine.dice import Roll
from pbem.engine.events import SPEECH, Event, Weight
from pbem.engine.registry import find_game, game_ids
from pbem.engine.report import Bullets, Paragraph
from pbem.engine.run import REFUSED, UNRUN
from pbem.mail.compose import File, compose
from pbem.service.delivery.render import render_letter
from pbem.service.delivery.sender import Sender
from pbem.service.delivery.size import room_for_picture
from pbem.service.drafts import Position
from pbem.service.replies.dice_audit import spell_rolls
from pbem.service.replies.position import messages, summarise, tell_by_phase
from pbem.store.tables import Outbox
from tests.games.conformance.recording import record
from tests.reports.mails import links_in, tap
from tests.service.office import write

OLYMPICA = find_game("olympica")


def act(kind, seat, actors="", targets="", weight=Weight.ROUTINE, text="Words.", places="01 02"):
    names = (tuple(each.split()) for each in (places, actors, targets))
    places, actors, targets = names
    return Event(text, None, kind, places, (), seat, actors, targets, weight)


def seen_by_un(events):
    view = OLYMPICA.view(record("olympica", 0).moments[0].match().state, "un")
    return replace(Position.of(OLYMPICA, view, events, with_tips=False), reader="un")


def in_order(mail, *parts):
    """Whether the plain text and the HTML both have these parts, in this order."""
    bodies = mail.flat, mail.part("text/html").partition("<h1")[2]
    starts = [[body.index(part) for part in parts] for body in bodies]
    return all(each == sorted(each) for each in starts)


def queue_without_sending(office, person, text):
    office.judge.receive(write(person.address, text, answering=person.last).as_bytes())
    office.judge.handle_waiting()
    return office.rows(Outbox, Outbox.state == "queued")


def test_a_summary_has_the_five_weightiest_lines_and_is_made_from_fields():
    events = [
        act("move", "un", "T1"),
        *(act("move", "web", f"W{n}") for n in range(1, 13)),
        act("fire", "web", "S1", "H1"),
        act("fire", "web", "S3", "H4"),
        act("death", "web", "S1", "H1", Weight.MAJOR),
        act("compel", "web", "", "T1", Weight.NOTABLE, places="0101 0102"),
        act("fire", "un", "H3", "W2"),
        act("death", "un", "H3", "W2", Weight.MAJOR),
        act("death", "web", "S2", "H2", Weight.MAJOR),
        act("convert", "web", "W1", "H2", Weight.NOTABLE),
    ]
    assert [line.text for line in summarise(seen_by_un(events)).lines] == [
        "The Web moved W1, W3, W4, W5, W6, W7, W8 and 4 more.",
        "The Web fired on H4.",
        "You lost H1 when the Web fired; H2 in\xa001.",
        "The Web compelled T1.",
        "The Web lost W2 when you fired.",
    ]


def test_a_summary_names_every_loss():
    deaths = [act("death", "web", "W1", f"H{n}", Weight.MAJOR) for n in range(1, 13)]
    assert summarise(seen_by_un(deaths)).lines[0].text.endswith("H11 and H12 in\xa001.")


def test_a_converted_unit_is_not_also_said_to_be_lost():
    deaths = [act("death", "web", "W1", unit, Weight.MAJOR) for unit in ("H1", "H2")]
    conversion = act("convert", "web", "W1", "H2", Weight.MAJOR)
    for told, lost in (deaths, ["You lost H1 in\xa001."]), (deaths[1:], []):
        lines = summarise(seen_by_un([*told, conversion])).lines
        assert [line.text for line in lines] == [*lost, "The Web converted H2."]


def test_only_other_peoples_speech_is_shown_first():
    events = [act(SPEECH, "un", "Ann", text="Mine"), act(SPEECH, "web", "Bob", text="Theirs")]
    assert [quote.text for quote in messages(seen_by_un(events))] == ["Theirs"]


def test_the_log_is_grouped_by_side_and_phase_and_moves_share_a_line():
    events = [
        act("turn", "web", text="Turn 1."),
        act("move", "web", "W1"),
        act("move", "web", "W2", weight=Weight.NOTABLE),
        act("reveal", "", "", "S1", text="S1 is seen."),
        replace(act("fire", "web", "S1", "H1", text="S1 fires."), rolls=(Roll("1", 6, 4),)),
        act("death", "web", "S1", "H1", text="H1 dies."),
        act("move", "un", "T1", text="T1 moves."),
    ]
    lines = [
        [f"{item.text} {item.aside}" for item in block.items]
        if isinstance(block, Bullets)
        else [block.text]
        for block in tell_by_phase(OLYMPICA, events)
    ]
    assert [" ".join(line.split()) for [line] in lines] == [
        "Turn 1.",
        "The Web: movement",
        "Moved: W1 01 to 02, W2 01 to 02. Now face up: W2.",
        "The Web: fire",
        "S1 in 01 turns face up. S1 fires. H1 dies. #1:d6=4",
        "The UN: movement",
        "T1 moves.",
    ]


@pytest.mark.parametrize("game_id", game_ids())
def test_the_log_of_a_whole_game_has_every_die(game_id):
    recording = record(game_id, 0)
    events = [event for moment in recording.moments for event in moment.events]
    events = [event for event in events if event.kind not in (REFUSED, UNRUN)]
    game = recording.game
    short = game.condense(events)
    rolls = [sorted(str(roll) for each in told for roll in each.rolls) for told in (events, short)]
    assert rolls[0] == rolls[1]
    shown = set()
    for block in tell_by_phase(game, events):
        if isinstance(block, Bullets):
            shown |= {item.aside for item in block.items}
        elif isinstance(block, Paragraph):
            shown.add(block.text.strip("[]"))
    assert {spell_rolls(event.rolls) for event in short if event.rolls} <= shown


def test_a_receipt_has_the_task_the_summary_the_map_the_orders_the_forces_and_the_log(office):
    office.to_un_turn()
    receipt = office.un.reply("Hello, what fine weather.\nMOVE H1 0221")
    parts = "still open", "You moved H1.", "The map:", "fine weather", "Your orders"
    assert in_order(receipt, *parts, "Your forces", "What happened", "H1 moves")
    assert "<a " in receipt.part("text/html").partition("<img")[0]


def test_mistakes_and_the_answers_to_questions_come_before_the_map(office):
    office.to_un_turn()
    wrong = [f"MOVE {unit} 1010" for unit in ("H1", "H2", "T1", "H98", "H99")]
    assert in_order(office.un.reply("\n".join(wrong)), *wrong, "The map:")
    assert in_order(office.un.reply("STATUS\nHELP move"), "MOVE unit", "The map:")


def test_a_subject_follows_a_moved_deadline_and_a_pause(office):
    report = office.to_un_turn()
    office.web.reply("EXTEND 2d")
    extended = office.un.reply("EXTEND 2d")
    assert extended.subject == "[red-dust] Turn 1: your move, due Sat 9 Jan 12:00 UTC"
    assert report.message["Message-ID"] in extended.message["References"]
    office.mod.reply("YES", office.mod.confirm("ADMIN PAUSE red-dust"))
    assert office.un.last.subject == office.web.last.subject == "[red-dust] Turn 1: paused"


def test_a_reopened_game_is_over_for_nobody(office):
    office.to_un_turn()
    office.un.reply("YES", office.un.reply("RESIGN red-dust"))
    assert "Game over" in office.un.last.subject
    office.mod.reply("YES", office.mod.confirm("ADMIN ROLLBACK red-dust 1"))
    assert office.web.last.subject.startswith("[red-dust] Turn 1: your move")
    assert office.un.last.subject == "[red-dust] Turn 1: waiting for the Web"


def test_a_report_that_goes_out_late_gives_the_deadline_as_it_then_is(office):
    office.to_un_turn()
    queue_without_sending(office, office.un, "DONE")
    office.now += timedelta(days=1)
    Sender(office.judge).send_queued()
    report = office.web.last
    assert report.subject == "[red-dust] Turn 2: your move, due Fri 8 Jan 12:00 UTC"
    assert "Due Fri 8 Jan 12:00 UTC" in report
    assert office.web.reply("STATUS").subject == report.subject


def test_a_reminder_does_not_repeat_the_report_but_offers_it(office):
    office.to_un_turn()
    office.wait(hours=49)
    reminder = office.un.last
    assert "Your move. Due Thu 7 Jan" in reminder and "Your forces" not in reminder
    assert "Your forces" in tap(office.un, links_in(reminder)["STATUS"])
    assert office.un.reply("DONE", reminder).result == "ran"


def test_a_tip_is_shown_once_when_its_subject_first_comes_up(office):
    writing = "Tip: Write one order a line"
    assert writing in office.to_un_turn()
    assert "Tip:" not in office.un.reply("STATUS")
    assert sum(writing in mail for mail in office.un.mails) == 1


def test_a_mail_that_is_tried_again_keeps_its_tips(office):
    office.start()
    rows = queue_without_sending(office, office.web, "PLACE AUTO\nDONE")
    [row] = [each for each in rows if each.to == office.un.address]
    first, second = (render_letter(office.judge, row).finish() for _ in range(2))
    assert "Tip:" in first.text and first == second


def test_a_letter_queued_by_the_first_release_is_sent_as_it_was_written(office):
    office.to_un_turn()
    [row] = queue_without_sending(office, office.un, "STATUS")
    view = json.loads(row.letter)["position"]["view"]
    chart = {"type": "chart", "text": "A map", "legend": ""}
    examples = {"type": "examples", "lines": [{"order": "DONE", "note": ""}]}
    sections = [{"title": "Old news", "blocks": [examples]}, {"title": "Map", "blocks": [chart]}]
    letter = {
        "report": {"headline": "Your move.", "sections": sections},
        "game": "olympica",
        "picture": {"game": "olympica", "view": view, "events": []},
    }
    row.letter = json.dumps(letter)
    mail = render_letter(office.judge, row).finish()
    assert mail.picture and mail.html.index("Old news") < mail.html.index("<img")
    assert "DONE" in mail.text and "Your forces" not in mail.text


@pytest.mark.parametrize("message", ["", "Привет! " * 1000], ids=["english", "russian"])
def test_a_picture_that_fills_its_room_leaves_the_report_just_under_its_usual_size(office, message):
    office.to_un_turn()
    row = office.rows(Outbox, Outbox.to == office.un.address)[-1]
    mail = render_letter(office.judge, row).finish()
    mail = replace(mail, text=mail.text + message, files=(File("a.gif", "image/gif", bytes(999)),))
    full = replace(mail, picture=bytes(int(room_for_picture(mail))))
    assert 190_000 < len(compose(full)) < 200_000
