"""Draws a letter from the outbox. Whatever fails to draw is left out, and the text goes alone."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from pbem.engine.registry import find_game
from pbem.engine.report import Block, Chart, Examples, Paragraph, Report, Section
from pbem.engine.run import NOTES
from pbem.engine.scene import Scene
from pbem.mail.compose import PICTURE_CID, Outgoing
from pbem.mail.fence import BOTTOM, TOP
from pbem.reports.first_screen import Summary, lay_out, with_story
from pbem.reports.html import render_html
from pbem.reports.links import ReplyForm, with_links
from pbem.reports.picture import start_png
from pbem.reports.text import render_text
from pbem.service import players
from pbem.service.delivery.close_ups import with_close_ups
from pbem.service.delivery.replay import replay_files
from pbem.service.delivery.size import room_for_picture
from pbem.service.delivery.tips import without_old_tips
from pbem.service.drafts import LETTERS, Letter, Position, Result
from pbem.service.errors import FATAL_TRIES, catch_fault
from pbem.service.judge import Judge
from pbem.service.matches import clocks, game_faults
from pbem.service.replies.enqueue import write_replies
from pbem.service.replies.position import (
    LOG_TITLE,
    STORY_TITLE,
    describe,
    load_view,
    messages,
    summarise,
    tell,
    with_readings_late,
)
from pbem.service.times import spell_time
from pbem.store.tables import Outbox

T = TypeVar("T")

_NOT_DESCRIBED = Section(
    "The position",
    (
        Paragraph("The judge could not describe the position, and has told the moderator.", "bad"),
        Chart(""),
    ),
)


@dataclass(frozen=True)
class Rendered:
    """A mail, and its picture if it has one. Another thread may still be compressing that."""

    mail: Outgoing
    png: Future[bytes] | None = None

    def finish(self) -> Outgoing:
        """Wait for the picture, and give the whole mail."""
        if self.png is None:
            return self.mail
        picture = _or_none(self.png.result)
        return replace(self.mail, picture=picture) if picture else replace(self.mail, html=None)


def render_letter(judge: Judge, row: Outbox) -> Rendered:
    """Make the text, HTML, picture and attachments of an outbox row. No lock is held."""
    letter = LETTERS.validate_json(row.letter)
    subject = row.subject
    if due := _moved_deadline(judge, row, letter):
        subject = subject.replace(letter.due, due)
        headline = letter.report.headline.replace(letter.due, due)
        letter.report = replace(letter.report, headline=headline)
    report = _whole_report(judge, row, letter)
    scene = None
    if letter.close_ups and row.crashes < FATAL_TRIES:
        report, scene = with_close_ups(report, letter)
    templates = _or_none(lambda: find_game(letter.game).templates) if letter.game else None
    own_text = _or_none(lambda: render_text(report, top=TOP, bottom=BOTTOM, templates=templates))
    parent = letter.in_reply_to or letter.thread_root
    outgoing = Outgoing(
        sender=judge.settings.address,
        sender_name=judge.settings.name,
        to=row.to,
        subject=subject,
        message_id=row.message_id,
        date=row.created_at,
        text=own_text or render_text(report, top=TOP, bottom=BOTTOM),
        reply_to=letter.reply_to,
        in_reply_to=parent,
        references=tuple(dict.fromkeys(filter(None, (letter.thread_root, parent)))),
        is_answer=letter.is_answer,
        result=letter.result or "",
    )
    if row.crashes >= FATAL_TRIES:
        return Rendered(outgoing)  # Drawing may be what kills the process.
    if last := letter.replay_to:
        outgoing = replace(outgoing, files=_or_none(lambda: replay_files(judge, last)) or ())
    if letter.text_only:
        return Rendered(outgoing)
    with_html = _or_none(lambda: _with_html(outgoing, letter, report, templates, scene))
    return with_html or Rendered(outgoing)


def _moved_deadline(judge: Judge, row: Outbox, letter: Letter) -> str:
    """The reader's new deadline, if this report is going out so late that it moves."""
    if not letter.due:
        return ""
    with judge.reading() as tx:
        due = clocks.due_after_delay(tx, row)
        player = players.find_player(tx, row.to) if due else None
        return spell_time(due, player.timezone) if due and player else ""


def _whole_report(judge: Judge, row: Outbox, letter: Letter) -> Report:
    """Add the position to a letter's report, and put the parts in the order of reading."""
    report = letter.report
    position = letter.position
    if position is None or not position.needs_words:
        report = replace(report, lead=(*report.lead, *letter.notes))
    else:
        summary, sections = _describe(judge, row, position)
        may_end = position.needs_done and letter.result in (Result.RAN, Result.NOTHING)
        done = _done_button(sections) if may_end else []
        sections = without_old_tips(judge, row, sections)
        if sections and sections[0].title == STORY_TITLE:  # It has the messages and all the news.
            story, *sections = sections
            report = replace(report, lead=(*report.lead, *done))
            report = _arrange(report, letter, Summary(), sections, story)
        else:
            report = replace(report, lead=(*report.lead, *messages(position), *done))
            report = _arrange(report, letter, summary, sections)
            if letter.result == Result.RAN:
                report = replace(report, sections=with_readings_late(report.sections))
    return replace(report, sections=(*report.sections, *letter.closing))


def _arrange(
    report: Report,
    letter: Letter,
    summary: Summary,
    position: list[Section],
    story: Section | None = None,
) -> Report:
    """The map is on the first screen, unless mistakes or answers to questions need the room."""
    whole_lead = not (letter.is_turn_report or letter.result == Result.CHECKED)
    answers = report.sections if whole_lead and letter.result == Result.RAN else ()
    report = replace(report, sections=report.sections[len(answers) :])
    report = lay_out(report, summary, position, letter.notes, whole_lead=whole_lead)
    if story:
        report = with_story(report, story)
    return replace(report, sections=(*answers, *report.sections))


def _describe(judge: Judge, row: Outbox, position: Position) -> tuple[Summary, list[Section]]:
    """Have the game describe a position. If it cannot, say so and list the events."""
    if row.crashes < 2 * FATAL_TRIES:
        with catch_fault("A position could not be described") as caught:
            return summarise(position), describe(position)
        if caught.fault:
            with judge.writing() as tx:
                game_faults.note_game_fault(tx, position.game, "report", caught.fault)
                write_replies(tx)
    log = tuple(tell(position.events))
    return Summary(), [_NOT_DESCRIBED, Section(LOG_TITLE, log)] if log else [_NOT_DESCRIBED]


def _done_button(sections: list[Section]) -> list[Block]:
    """DONE for the first screen, if the game offers it now."""
    blocks = (block for section in sections for block in section.blocks)
    offered = (line for block in blocks if isinstance(block, Examples) for line in block.lines)
    done = [line for line in offered if line.complete and line.order == "DONE"]
    return [Examples((done[0],))] if done else []


def _with_html(
    outgoing: Outgoing,
    letter: Letter,
    report: Report,
    templates: Path | None,
    close_up: Scene | None,
) -> Rendered:
    scene = close_up
    if scene is None and (position := letter.plan or letter.position):
        events = [event for event in position.events if event.kind not in NOTES]
        scene = find_game(position.game).draw(load_view(position), events)
        if letter.replay_to:
            scene = replace(scene, close_up=None)  # The replay needs the room more.
    if letter.key:
        to = letter.reply_to or outgoing.sender
        report = with_links(report, ReplyForm(to, f"Re: {outgoing.subject}", f"KEY {letter.key}"))
    html = render_html(
        report,
        top=TOP,
        bottom=BOTTOM,
        picture_cid=PICTURE_CID if scene else None,
        alt=scene.alt if scene else "",
        templates=templates,
    )
    mail = replace(outgoing, html=html)
    return Rendered(mail, start_png(scene, room_for_picture(mail)) if scene else None)


def _or_none(draw: Callable[[], T]) -> T | None:
    """Call a function that draws. If it raises, log that and give None."""
    with catch_fault("Part of a mail could not be drawn"):
        return draw()
    return None
