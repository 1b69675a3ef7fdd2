"""The referee's own part of a report: the orders to hand, and the starter adventure."""

from collections.abc import Iterator

from pbem.engine.report import Block, Example, Examples, Paragraph, Section, Tip
from pbem.games.xj7128.catalogue import ADVENTURE, CHAPTERS, PLOT
from pbem.games.xj7128.rules.travel import journeys
from pbem.games.xj7128.state import Story, View

_SCENES_WITH_ADVENTURE = 12


def referee_sections(view: View) -> Iterator[Section]:
    table, story = view.table, view.table.story
    lines = [
        Example("NARRATE The lights go out", "to everyone"),
        Example(f"WHISPER {table.players[0]} You hear steps", "to one player"),
        Example("ROLL 2d10 SECRET", "or without SECRET"),
        *(Example(f"MODIFY {name} +5", "its crew's aim") for name in list(view.ships)[:1]),
    ]
    if story and (table.battle or table.fight):
        lines.append(Example("HALT", "stop it as it stands"))
    elif story:
        if story.scene <= _SCENES_WITH_ADVENTURE:
            yield Section(f"A starter adventure: {ADVENTURE}", tuple(_adventure(table.players[0])))
        lines += _in_a_lull(view, story)
    tip = Tip("Start every line of a narration with NARRATE. Such lines in a row are joined.")
    yield Section("The referee's orders", (Examples(tuple(lines)), tip))


def _adventure(seat: str) -> Iterator[Block]:
    yield Paragraph(f"For your eyes only. {PLOT} Send a part a mail, changed as you like.")
    for number, chapter in enumerate(CHAPTERS, 1):
        yield Paragraph(f"{number}. {chapter.title}. {chapter.advice}")
        yield Examples(tuple(Example(line.format(seat=seat)) for line in chapter.orders))


def _in_a_lull(view: View, story: Story) -> Iterator[Example]:
    hero = view.character_of(view.table.players[0])
    yield Example(f"TEST {hero} ENERGY -10", "or PARTY; add SECRET to hide it")
    yield Example(f"SHEET {hero} STRUCTURE +10", "without a sign, it sets the trait")
    yield Example("SHEET Worm STRUCTURE 90 WEAPON TEETH 3d10", "a creature")
    yield Example("SHEET S3 CLIPPER PIRATE", "a ship; SEAT p1 hands it over")
    for star, (days, _) in list(journeys(story).items())[:1]:
        yield Example(f"TRAVEL {star}", f"{days:g} days")
    yield Example("ROUTE Gloth Flox 4", "NONE closes a route")
    standing = [name for name, each in view.characters.items() if each.traits["structure"]]
    foes = [name for name in standing if not view.characters[name].known]
    if foes and hero in standing:
        yield Example(f"FIGHT {hero} VS {foes[-1]}", "add SURPRISE to roll for it")
    theirs = [name for name, ship in view.ships.items() if ship.seat != view.viewer]
    if theirs and (own := [name for name in view.ships if name not in theirs]):
        yield Example(f"BATTLE {theirs[0]} 1226 VS {own[0]} 1210", "add WAR to let all fire first")
    yield Example("FINISH our-campaign", "ends the game")
