"""Shows the judge's letters, and any other report blocks, as pieces of a page."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.engine.report import Section
from pbem.engine.run import NOTES
from pbem.reports.templating import template
from pbem.service.drafts import LETTERS, Result
from pbem.service.replies.position import messages, summarise
from pbem.store.tables import Outbox

_FEW_ROLLS = 3
"""Of more than this, only the reader's own are shown without a tap."""


def sections_html(sections: Sequence[Section]) -> str:
    return template("web/sections.html").render(sections=sections).strip()


def notice(row: Outbox) -> dict[str, object] | None:
    """What a letter says beyond its position: the judge's words, a summary, and the dice."""
    if not row.letter:
        return None
    letter = LETTERS.validate_json(row.letter)
    report = letter.report
    position = letter.position if letter.position and letter.position.needs_words else None
    if position:
        position = replace(position, events=position.events[letter.old_events :])
    events = position.events if position else []
    rolled = [event for event in events if event.rolls and event.kind not in NOTES]
    reader = position.reader if position else ""
    shown = [event for event in rolled if event.seat == reader or len(rolled) <= _FEW_ROLLS]
    is_plain_report = position is not None and letter.result in (None, Result.RAN)
    html = template("web/notice.html").render(
        headline="" if is_plain_report else report.headline,
        blocks=(*report.lead, *letter.notes, *(messages(position) if position else ())),
        summary=summarise(position).lines if position else (),
        shown_rolls=shown,
        other_rolls=[event for event in rolled if event not in shown],
        sections=(*report.sections, *(letter.closing if letter.is_answer else ())),
    )
    return {"number": row.number, "result": letter.result, "html": html.strip()}
