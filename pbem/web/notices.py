"""Shows the judge's letters, and any other report blocks, as pieces of a page."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from pbem.engine.events import Event
from pbem.engine.registry import find_game
from pbem.engine.report import Section
from pbem.engine.run import NOTES
from pbem.reports.templating import template
from pbem.service.drafts import LETTERS, Position, Result
from pbem.service.replies.enqueue import NO_HEADLINE
from pbem.service.replies.position import messages, summarise
from pbem.store.tables import Outbox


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
    rolled, later = _rolls(position) if position else ([], [])
    told = {event.text for event in rolled}
    is_plain_report = position is not None and letter.result in (None, Result.RAN)
    html = template("web/notice.html").render(
        headline="" if is_plain_report or report.headline == NO_HEADLINE else report.headline,
        blocks=(*report.lead, *letter.notes, *(messages(position) if position else ())),
        summary=[it for it in summarise(position).lines if it.text not in told] if position else (),
        rolled=rolled,
        has_more=bool(later),
        sections=(*report.sections, *(letter.closing if letter.is_answer else ())),
    )
    return {"number": row.number, "result": letter.result, "html": html.strip()}


def _rolls(position: Position) -> tuple[list[Event], list[Event]]:
    """The events with dice before any other seat acted, and all the events from there on."""
    events = [event for event in position.events if event.kind not in NOTES]
    own = list(takewhile(lambda event: not _starts_others_turn(position, event), events))
    condensed = find_game(position.game).condense(own)
    return [event for event in condensed if event.rolls], events[len(own) :]


def _starts_others_turn(position: Position, event: Event) -> bool:
    is_action = event.kind in find_game(position.game).phases
    return is_action and event.seat not in ("", position.reader)
