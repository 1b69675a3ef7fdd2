"""Puts a position into words: a summary, the game's own sections, and the log.

All of this runs a game's code, so hold no lock.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby
from textwrap import shorten
from typing import Any

from pbem.engine.events import SPEECH, Event, Weight
from pbem.engine.game import OPENS_TURN, AnyGame
from pbem.engine.match import adapter
from pbem.engine.registry import find_game
from pbem.engine.report import Block, Bullets, Highlight, Item, Paragraph, Quote, Section, Tip
from pbem.engine.run import CHANGED, NOTES, REFUSED, SKIPPED, UNRUN
from pbem.engine.wording import capital, counted, listed
from pbem.reports.first_screen import Summary
from pbem.service.drafts import Position
from pbem.service.replies.dice_audit import spell_rolls

LOG_TITLE = "What happened"
READINGS_TITLE = "How your words were read"
STORY_TITLE = "What happened in the story"

_LONG_SPEECH = 300
_SUMMARY_LINES = 5
_NAMES_IN_A_LINE = 8
_LONGEST_NOTE = 130


def load_view(position: Position) -> Any:
    return _loaded(find_game(position.game), position.view)


@lru_cache(maxsize=1)  # A report's summary, sections and picture are all made from one view.
def _loaded(game: AnyGame, saved: str) -> Any:
    return adapter(game.view_type).validate_json(saved)


def describe(position: Position) -> list[Section]:
    """The game's own sections and the log, which comes last unless it is a story."""
    if not position.needs_words:
        return []
    game = find_game(position.game)
    view = load_view(position)
    sections = []
    for section in game.describe(view):
        blocks = [
            each for each in section.blocks if position.with_tips or not isinstance(each, Tip)
        ]
        if blocks:
            sections.append(replace(section, blocks=tuple(blocks)))
    if game.is_story(view) and (story := tuple(tell_by_phase(game, position.events))):
        return [Section(STORY_TITLE, story), *sections]
    log = tuple(tell_by_phase(game, [_in_short(each, position) for each in position.events]))
    return [*sections, Section(LOG_TITLE, log)] if log else sections


def with_readings_late(sections: Sequence[Section]) -> tuple[Section, ...]:
    """Move the list of how lines were read down to the log, below all that the next move needs."""
    readings = [each for each in sections if each.title == READINGS_TITLE]
    log = [each for each in sections if each.title == LOG_TITLE]
    return (*(each for each in sections if each not in readings + log), *readings, *log)


def _in_short(event: Event, position: Position) -> Event:
    """Cut a long speech of someone else's, since the top of the report has all of it."""
    if event.kind != SPEECH or event.seat == position.reader or len(event.text) <= _LONG_SPEECH:
        return event
    return replace(event, text=shorten(event.text, _LONG_SPEECH // 3, placeholder=" … (see above)"))


def messages(position: Position) -> list[Block]:
    """What other people have said or narrated in the game."""
    spoken = (event for event in position.events if event.kind == SPEECH)
    return list(tell([event for event in spoken if event.seat != position.reader]))


@dataclass
class _Line:
    """The events that share one line of a summary."""

    highlight: Highlight
    names: list[str] = field(default_factory=list)
    causes: dict[str, str] = field(default_factory=dict)
    rank: tuple[Weight, bool] = (Weight.ROUTINE, False)

    @property
    def item(self) -> Item:
        names = list(dict.fromkeys(self.names))
        if any(self.causes.values()):
            names = ["; ".join(self._by_cause(names))]
        if len(names) > _NAMES_IN_A_LINE and not self.highlight.in_full:
            shown = _NAMES_IN_A_LINE - 1
            names[shown:] = [f"{len(names) - shown} more"]
        words = self.highlight.words
        return Item(f"{words} {listed(names)}." if names else words, tone=self.highlight.tone)

    def _by_cause(self, names: Sequence[str]) -> Iterator[str]:
        for cause in dict.fromkeys(self.causes.get(name, "") for name in names):
            alike = (name for name in names if self.causes.get(name, "") == cause)
            yield f"{listed(alike)} {cause}".strip()


def summarise(position: Position) -> Summary:
    """Choose at most five lines: an alert, the weightiest, what others did, then the latest."""
    game = find_game(position.game)
    view = load_view(position)
    lines: dict[str, _Line] = {}
    dangers: dict[str, str] = {}  # For each piece, the cause that its latest action gave.
    for event in position.events:
        if event.kind in (SPEECH, *NOTES):
            continue
        if highlight := game.highlight(view, event):
            if highlight.replaces:
                _take_out(lines, highlight.names)
            line = lines.setdefault(highlight.words, _Line(highlight))
            line.names += highlight.names
            if highlight.replaces:
                line.causes |= {it: dangers.pop(it, highlight.cause) for it in highlight.names}
            elif highlight.cause:
                dangers |= dict.fromkeys((*event.actors, *event.targets), highlight.cause)
            line.rank = max(line.rank, (event.weight, event.seat != position.reader))
    for kind, what in ((SKIPPED, "skipped"), (CHANGED, "changed")):
        if notes := [event.text for event in position.events if event.kind == kind]:
            words = f'{counted(len(notes), "order was", "orders were")} {what}: see "{LOG_TITLE}".'
            if len(notes) == 1 and len(notes[0]) <= _LONGEST_NOTE:
                words = notes[0]
            lines[words] = _Line(Highlight(words), rank=(Weight.NOTABLE, True))
    ranked = sorted(lines.values(), key=lambda line: line.rank)
    alert = game.alert(view)
    first = [_Line(alert)] if alert else []
    chosen = [*first, *ranked[::-1]][:_SUMMARY_LINES]
    in_order = [line.item for line in (*first, *lines.values()) if line in chosen]
    return Summary(in_order, [line.item for line in chosen])


def _take_out(lines: dict[str, _Line], names: Sequence[str]) -> None:
    """Remove these names from every line, and any line that named nobody else."""
    for words, line in list(lines.items()):
        if line.names:
            line.names = [name for name in line.names if name not in names]
            if not line.names:
                del lines[words]


def tell_by_phase(game: AnyGame, events: Sequence[Event]) -> Iterator[Block]:
    """List events in the game's short form, under a heading for each turn, side and phase."""
    group: list[Event] = []
    heading = ""
    for event in game.condense(events):
        phase = game.phases.get(event.kind)
        if phase == OPENS_TURN:
            yield from tell(group)
            yield Paragraph(event.text, is_heading=True)
            if event.rolls:
                yield Paragraph(f"[{spell_rolls(event.rolls)}]", "quiet")
            group = []
            heading = ""
            continue
        if phase is not None and (title := _heading(game, event, phase)) not in ("", heading):
            yield from tell(group)
            yield Paragraph(title, "quiet", is_heading=True)
            group = []
            heading = title
        group.append(event)
    yield from tell(group)


def _heading(game: AnyGame, event: Event, phase: str) -> str:
    title = game.neutral_side
    if event.seat:
        title = ": ".join(filter(None, (game.seat_name(event.seat), phase)))
    return capital(title)


def tell(events: Sequence[Event]) -> Iterator[Block]:
    """List events with their dice, and show speech as quotations."""
    told = (event for event in events if event.kind not in (REFUSED, UNRUN))
    for is_speech, group in groupby(told, lambda event: event.kind == SPEECH):
        if is_speech:
            yield from (Quote(event.speaker, event.text) for event in group)
        else:
            yield Bullets(tuple(map(_item, group)))


def _item(event: Event) -> Item:
    return Item(event.text, spell_rolls(event.rolls), "quiet" if event.kind == SKIPPED else "plain")
