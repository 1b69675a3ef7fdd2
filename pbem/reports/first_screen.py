"""Decides what goes above the map, so that the map starts on a phone's first screen.

Heights are estimates in CSS pixels, for templates/report.html on a screen 390 pixels wide. They
are measured in DejaVu Sans, which is wider than any phone's own font.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from pbem.engine.report import (
    Block,
    Bullets,
    Chart,
    Example,
    Examples,
    Item,
    Paragraph,
    Quote,
    Report,
    Section,
)

MAP_STARTS_BY = 700

_WIDTH = 358
_LINE = 22
_MARGIN = 10
_SPARE = 20
"""Covers the estimate's errors, and a line that a game's own template adds."""
_FEWEST_LINES = 2
"""How much of the summary is kept, however long the lead is."""
_OPENINGS = (480, 400, 320, 240, 180, 120, 60, 30)
"""How many characters of a long quotation to try above the map."""
_SUMMARY_TITLE = Paragraph("Since your last report", "quiet", is_heading=True)
_MORE_TITLE = "More for you to read"
_MORE_BELOW = "There is more for you to read below the map."
_STORY_GOES_ON = Paragraph("The story goes on below the map.", "quiet")
_REST_OF_STORY = "The story, continued"


@dataclass(frozen=True)
class Summary:
    """A few lines on what mattered."""

    lines: Sequence[Item] = ()
    """In the order that they are shown."""
    by_importance: Sequence[Item] = ()
    """The same lines, the most important first."""

    def blocks(self, most: int) -> list[Block]:
        kept = tuple(line for line in self.lines if line in self.by_importance[:most])
        return [_SUMMARY_TITLE, Bullets(kept)] if kept else []


def lay_out(
    report: Report,
    summary: Summary,
    position: Sequence[Section],
    notes: Sequence[Block] = (),
    *,
    whole_lead: bool = False,
) -> Report:
    """Order a report: the lead, the summary, the map, the report's sections, then the position's.

    `notes` go below the map. So does the part of the lead that does not fit, unless `whole_lead`.
    """
    chart, others = _take_chart(position)
    if chart is None:
        lead = (*report.lead, *notes, *summary.blocks(len(summary.lines)))
        return replace(report, lead=lead, sections=(*report.sections, *others))
    room = _room_above(chart, report)
    above = list(report.lead)
    for_lead = room - _height(summary.blocks(_FEWEST_LINES))
    moved: list[Block] = []
    if not whole_lead and (notes or _height(above) > for_lead):
        above, moved = _split(above, for_lead - _height([Paragraph(_MORE_BELOW)]))
    more = []
    if moved or notes:
        is_bad = any(isinstance(each, Paragraph) and each.tone == "bad" for each in moved)
        above.append(Paragraph(_MORE_BELOW, "bad" if is_bad else "quiet"))
        more.append(Section(_MORE_TITLE, (*moved, *notes)))
    count = len(summary.lines)
    while count and _height([*above, *summary.blocks(count)]) > room:
        count -= 1
    return replace(
        report,
        lead=(*above, *summary.blocks(count)),
        sections=(chart, *more, *report.sections, *others),
    )


def with_story(report: Report, story: Section) -> Report:
    """Add a story to a report that is laid out: what fits above the map, and the rest below it."""
    chart, others = _take_chart(report.sections)
    if chart is None:
        return replace(report, sections=(story, *others))
    room = _room_above(chart, report) - _height(report.lead) - _title_height(story.title)
    if _height(story.blocks) <= room:
        return replace(report, sections=(story, chart, *others))
    opening, rest = _split(list(_item_by_item(story.blocks)), room - _height([_STORY_GOES_ON]))
    if not opening:
        return replace(report, sections=(chart, story, *others))
    above = replace(story, blocks=(*opening, _STORY_GOES_ON))
    return replace(report, sections=(above, chart, Section(_REST_OF_STORY, tuple(rest)), *others))


def _item_by_item(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Bullets):
            yield from (Bullets((item,)) for item in block.items)
        else:
            yield block


def _room_above(chart: Section, report: Report) -> float:
    return MAP_STARTS_BY - _SPARE - _header_height(report) - _title_height(chart.title)


def _take_chart(sections: Sequence[Section]) -> tuple[Section | None, list[Section]]:
    """The section that has the map, with the map now first in it, and the other sections."""
    for section in sections:
        if any(isinstance(block, Chart) for block in section.blocks):
            blocks = sorted(section.blocks, key=lambda block: not isinstance(block, Chart))
            others = [each for each in sections if each is not section]
            return replace(section, blocks=tuple(blocks)), others
    return None, list(sections)


def _split(blocks: Sequence[Block], room: float) -> tuple[list[Block], list[Block]]:
    """The first blocks that fit, and the rest. A long quotation leaves its opening behind."""
    kept: list[Block] = []
    for group in _groups(blocks):
        height = _height(group)
        if height > room:
            break
        kept += group
        room -= height
    rest = list(blocks[len(kept) :])
    if rest and isinstance(quote := rest[0], Quote):
        ends = (end for end in _OPENINGS if end < len(quote.text))
        openings = (replace(quote, text=f"{quote.text[:end].rsplit(' ', 1)[0]}…") for end in ends)
        kept += [each for each in openings if _height([each]) <= room][:1]
    return kept, rest


def _groups(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    """Keep a list with the sentence that introduces it, and a quoted line with its mistake."""
    group: list[Block] = []
    for block in blocks:
        if group and not _belong_together(group[-1], block):
            yield group
            group = []
        group.append(block)
    if group:
        yield group


def _belong_together(first: Block, second: Block) -> bool:
    if isinstance(first, Paragraph):
        return first.is_heading or first.text.endswith(":")
    return isinstance(first, Quote) and isinstance(second, Paragraph) and second.tone == "bad"


def _header_height(report: Report) -> float:
    fence_and_padding = 31 + 28 + 4
    task, _, rest = report.headline.partition(". ")
    masthead = 18.5 * _lines(report.masthead, 12) + 4
    headline = 26 * _lines(f"{task}.", 21, bold=True) + 4 + 20 * _lines(rest, 15)
    link = 52 if report.link else 0
    return fence_and_padding + masthead + headline + link


def _title_height(title: str) -> float:
    return 30 + 23 * _lines(title, 18, bold=True)


def _height(blocks: Iterable[Block]) -> float:
    return sum(_block_height(block) + _MARGIN for block in blocks)


def _block_height(block: Block) -> float:
    match block:
        case Paragraph(text, tone):
            return _LINE * _lines(text, 13 if tone == "quiet" else 15, bold=block.is_heading)
        case Bullets(items):
            texts = (f"{item.text} [{item.aside}]" if item.aside else item.text for item in items)
            return sum(_LINE * _lines(text, 15, _WIDTH - 20) + 3 for text in texts)
        case Quote(author, text):
            barred = "\n".join(f"| {line}" for line in f"{author}: {text}".splitlines())
            author_line = 1 if "\n" in text else 0
            return 12 + _LINE * (author_line + _lines(barred, 15, _WIDTH - 40))
        case Examples(lines):
            return 8 + sum(map(_example_height, lines))
        case _:
            return math.inf


def _example_height(example: Example) -> float:
    """The height as a button that has a row to itself, which is the most that it can take."""
    width = _WIDTH - 28
    text = 19 * _lines(example.order, 14, width, bold=True) + 17 * _lines(example.note, 13, width)
    return max(text, 30) + 22 if example.complete else text + 7


def _lines(text: str, size: int, width: int = _WIDTH, *, bold: bool = False) -> int:
    """How many lines the text takes when it is wrapped."""
    space = _length(" ", size, bold)
    count = 0
    for line in text.splitlines():
        used = math.inf
        for word in line.split(" "):
            length = _length(word, size, bold)
            used += space + length
            if used > width:
                count += 1 + int(length // width)
                used = length % width
    return count


@lru_cache(maxsize=512)
def _length(word: str, size: int, bold: bool) -> float:
    # Imported here, since the mail worker needs `Summary` but not Pillow's 4 MB.
    from pbem.reports.stencils import font

    return font(size, bold).getlength(word)
