"""The referee's adventure: the chapter under way, and those that can follow it."""

from collections.abc import Iterator

from pbem.engine.report import Block, Example, Examples, Paragraph, Quote, Section
from pbem.games.xj7128.catalogue import STARTERS, Way
from pbem.games.xj7128.orders.adventures import chapter_text, has_encounter
from pbem.games.xj7128.state import Progress, View

_AFTER = {"success": "if they succeeded", "failure": "if they failed", "": "go on"}


def adventure_section(view: View) -> Section:
    if progress := view.progress:
        return Section(progress.adventure.title, tuple(_chapters(view, progress)))
    return Section("An adventure", tuple(_starters()))


def _starters() -> Iterator[Block]:
    yield Paragraph("Tell your own story, or take up one of these. Only you see what is to come.")
    yield Examples(
        tuple(
            Example(f"ADVENTURE {name}", adventure.title, complete=True)
            for name, adventure in STARTERS.items()
        )
    )
    yield Paragraph("To use your own, send ADVENTURE with its file. RULES shows the form.", "quiet")


def _chapters(view: View, progress: Progress) -> Iterator[Block]:
    adventure = progress.adventure
    is_fighting = view.table.battle or view.table.fight
    if not (now := adventure.chapter(progress.chapter)):
        yield Paragraph(f"Only you can see this. {adventure.plot}")
    else:
        result = f" It was a {progress.result} for the players." if progress.result else ""
        is_over = not is_fighting and has_encounter(now)
        advice = "Its fighting is over." if is_over else now.advice
        yield Paragraph(f"You are in chapter {now.name}.{result} {advice}".strip())
    if is_fighting:
        return
    if not progress.ways:
        yield Paragraph("That was an ending. Go on with your own story, or FINISH the campaign.")
        yield from _starters()
        return
    yield Examples(tuple(map(_way, progress.ways)))
    for name in dict.fromkeys(way.chapter for way in progress.ways):
        if chapter := adventure.chapter(name):
            yield Quote(f"Chapter {chapter.name} runs", chapter_text(view, chapter))


def _way(way: Way) -> Example:
    note = f"if they choose: {way.choice}" if way.choice else _AFTER[way.after]
    return Example(f"CHAPTER {way.chapter}", note, complete=True)
