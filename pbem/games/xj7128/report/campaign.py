"""The report of a campaign: the sheets, a fight, and the referee's own part."""

from collections.abc import Iterator
from dataclasses import replace

from pbem.engine.report import (
    Block,
    Chart,
    Example,
    Examples,
    Paragraph,
    Quote,
    Section,
    Table,
    Tip,
)
from pbem.engine.wording import listed
from pbem.games.xj7128.catalogue import CREW, READY_MADE, TRAITS
from pbem.games.xj7128.report import examples
from pbem.games.xj7128.report.adventure import adventure_section
from pbem.games.xj7128.report.battle import SEALING
from pbem.games.xj7128.report.text_map import text_chart, text_fight
from pbem.games.xj7128.rules.fight import ON_THE_MOVE, gap_to_foes
from pbem.games.xj7128.rules.sheets import ready_made
from pbem.games.xj7128.state import REFEREE, Character, Fight, Fighter, Story, Track, View
from pbem.games.xj7128.wording import (
    spell_arms,
    spell_condition,
    spell_fight_plan,
    spell_ship,
    spell_trait,
    spell_traits,
)


def chart_section(story: Story) -> Section:
    where = f"{story.place}, {story.star}" if story.place else story.star
    text = f"Day {story.day:g}. The party is at {where}."
    if others := [place for place in story.places.get(story.star, []) if place != story.place]:
        text += f" Other places here: {listed(others)}."
    return Section("The Out Land", (Chart(text_chart(story)), Paragraph(text)))


def sheets_section(view: View) -> Section:
    blocks: list[Block] = []
    if view.viewer in view.table.players:
        name = view.character_of(view.viewer)
        own = view.characters[name]
        sheet = f"{spell_traits(own)}, Movement {own.movement:g}; {spell_arms(own)}"
        blocks.append(Paragraph(f"You are {name}: {sheet}."))
    for name, notes in view.notes.items():
        if notes:
            blocks.append(Quote(f"Notes on {name}'s sheet", "\n".join(notes)))
    players_first = sorted(view.characters.items(), key=lambda pair: pair[1].seat == REFEREE)
    unchanged = [name for name in view.characters if _is_left_out(view, name)]
    rows = tuple(
        (
            name if each.seat == REFEREE else f"{name} ({each.seat})",
            "/".join(f"{each.traits[trait]:g}" for trait in TRAITS),
            _has(each),
        )
        for name, each in players_first
        if name not in unchanged
    )
    blocks.append(Table(("Name", "Vit/Ene/Men/Str", "Has"), rows))
    if unchanged:
        blocks.append(Paragraph(f"As in your first report: {listed(unchanged)}.", "quiet"))
    for name, ship in view.ships.items():
        blocks.append(Paragraph(f"{name}, flown by {ship.seat}, is {spell_ship(ship)}."))
    return Section("The sheets", tuple(blocks))


def _is_left_out(view: View, name: str) -> bool:
    """Whether the story has begun, and this is a ready-made sheet that it has not touched."""
    story = view.table.story
    fight = view.table.fight
    if not (story and story.scene and name in READY_MADE) or (fight and name in fight.fighters):
        return False
    return view.characters[name] == ready_made(name, REFEREE, known=name in CREW)


def _has(character: Character) -> str:
    traits = [f"{spell_trait(each)} {character.traits[each]:g}" for each in character.own_traits]
    text = ", ".join([*traits, *character.arms, *character.items])
    return text if character.known else f"{text}; a hidden sheet"


def player_section(view: View, story: Story) -> Section:
    lines = examples.player_orders(view, story)
    tip = Tip(
        "A test is a roll of 00 to 99, and passes below your trait. For paragraphs, write ACT "
        "alone, your text below it, and END ACT.",
        on_board="A test is a roll of 00 to 99, and passes below your trait.",
    )
    return Section("What you can do", (Examples(tuple(lines)), tip))


def fight_section(view: View, fight: Fight) -> Section:
    rows = tuple(
        (each.name, "AB"[each.side], _nearest_foe(fight, each), spell_condition(each))
        for each in fight.fighters.values()
    )
    blocks: list[Block] = [
        Chart(text_fight(fight)),
        Table(("Fighter", "Side", "Foe at", "State"), rows),
    ]
    blocks += [
        Paragraph(f"Sealed: {spell_fight_plan(*each)}", "good") for each in view.deeds.items()
    ]
    own = fight.fighters_of(view.viewer)
    if own and not view.table.ending:
        lines = [line for each in own for line in examples.fighter_orders(view, fight, each)]
        if len(own) == 1:  # One order is then the whole round.
            lines = [replace(line, complete=True) for line in lines]
        blocks += [
            Paragraph(
                f"{SEALING} {listed([each.name for each in own])} may READY or SHOOT, and may also "
                f"move, which takes {ON_THE_MOVE} off a shot:"
            ),
            Examples((*lines, Example("DONE", "do not shoot", complete=True))),
            Tip(
                "A fighter acts only after rolling below Vitality, so an order may need repeating."
            ),
        ]
    return Section(f"The fight, round {fight.round}", tuple(blocks))


def _nearest_foe(fight: Fight, fighter: Fighter) -> str:
    return (
        f"{gap_to_foes(fight, fighter.side, fighter.at):g} m" if fighter in fight.standing else "–"
    )


def crew_section(view: View, track: Track) -> Section:
    duty = view.intel[track.side].duties.get(view.viewer)
    now = f"Your duty is to {duty}" if duty else "You have no duty yet"
    text = (
        f"{now}. A duty is tested in every round until you change it, and the round does not wait "
        "for you."
    )
    lines = tuple(examples.duty_orders(view))
    if not lines:
        return Section(f"Aboard {track.id}", (Paragraph("Your character is out."),))
    sheet = Paragraph(f"{track.id} is {spell_ship(view.ships[track.id])}.")
    return Section(f"Aboard {track.id}", (Paragraph(text), Examples(lines), sheet))


def referee_sections(view: View) -> Iterator[Section]:
    table = view.table
    if table.story and (view.progress or not (table.battle or table.fight)):
        yield adventure_section(view)
    tip = Tip(
        "For paragraphs, write NARRATE alone, your text below it, and END NARRATE. Nothing in "
        "between is run as an order. WHISPER works in the same way.",
        on_board="",
    )
    rest = Paragraph("HELP lists all your orders, such as FIGHT, TRAVEL and SHEET.", "quiet")
    lines = Examples(tuple(examples.referee_orders(view)))
    yield Section("The referee's orders", (lines, rest, tip))
