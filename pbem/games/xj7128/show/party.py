"""The report of a campaign: the sheets, a fight, and what a player can do."""

from collections.abc import Iterator

from pbem.engine.report import Block, Chart, Example, Examples, Paragraph, Section, Table, Tip
from pbem.engine.wording import listed
from pbem.games.xj7128.catalogue import CREW
from pbem.games.xj7128.show.battle import SEALING
from pbem.games.xj7128.show.starchart import text_chart
from pbem.games.xj7128.state import REFEREE, Fight, Fighter, Story, View
from pbem.games.xj7128.wording import spell_arms, spell_deed, spell_ship, spell_traits


def chart_section(story: Story) -> Section:
    standing = Paragraph(f"Day {story.day:g}. The party is at {story.star}.")
    return Section("The Out Land", (standing, Chart(text_chart(story))))


def sheets_section(view: View) -> Section:
    blocks: list[Block] = []
    if view.viewer in view.table.players:
        name = view.character_of(view.viewer)
        own = view.characters[name]
        sheet = f"{spell_traits(own)}, Movement {own.movement:g}; {spell_arms(own)}"
        blocks.append(Paragraph(f"You are {name}: {sheet}."))
    players_first = sorted(view.characters.items(), key=lambda pair: pair[1].seat == REFEREE)
    rows = tuple(
        (
            name if each.seat == REFEREE else f"{name} ({each.seat})",
            " / ".join(f"{value:g}" for value in each.traits.values()),
            ", ".join(each.arms) + "; a hidden sheet" * (not each.known),
        )
        for name, each in players_first
    )
    blocks.append(Table(("Name", "Vit / Ene / Men / Str", "Weapons"), rows))
    for name, ship in view.ships.items():
        blocks.append(Paragraph(f"{name}, flown by {ship.seat}, is {spell_ship(ship)}."))
    return Section("The sheets", tuple(blocks))


def player_section(view: View, story: Story) -> Section:
    lines = [
        Example("ACT I take a careful look around", "everyone reads it"),
        Example("WHISPER referee I pocket the key", "only the referee reads it"),
        Example("DONE", "wait and see"),
    ]
    if view.viewer in story.mustering:
        free = [name for name in CREW if view.characters[name].seat == REFEREE]
        own = view.character_of(view.viewer)
        muster = [
            Example(f"CHARACTER {own}", "put a name of your own here"),
            Example("REROLL", "Mental Status, as often as you like"),
            *(Example(f"CHARACTER {name}", "play one of the crew instead") for name in free[:1]),
        ]
        lines = muster + (lines if story.scene else [Example("DONE", "your character is ready")])
    tip = Tip("A test is a roll of 00 to 99, and passes below your trait. Write ACT on one line.")
    return Section("What you can do", (Examples(tuple(lines)), tip))


def fight_section(view: View, fight: Fight) -> Section:
    rows = tuple(
        (each.name, "AB"[each.side], each.drawn or "–", _condition(each))
        for each in fight.fighters.values()
    )
    blocks: list[Block] = [Table(("Fighter", "Side", "Drawn", "State"), rows)]
    blocks += [Paragraph(f"Sealed: {spell_deed(*each)}", "good") for each in view.deeds.items()]
    if band := [] if view.table.ending else fight.band(view.viewer):
        lines = [line for each in band for line in _deeds(view, fight, each, len(band) > 1)]
        blocks += [
            Paragraph(f"{SEALING} Give one order to {listed([each.name for each in band])}:"),
            Examples((*lines, Example("DONE", "hold fire"))),
            Tip(
                "A fighter acts only after rolling below Vitality, so an order may need repeating."
            ),
        ]
    return Section(f"The fight, round {fight.round}", tuple(blocks))


def _condition(fighter: Fighter) -> str:
    harm = [f"{fighter.wounds} damage"] * bool(fighter.wounds)
    harm += [f"{fighter.stun} stun"] * bool(fighter.stun) + ["out"] * fighter.out
    return ", ".join(harm) or "unhurt"


def _deeds(view: View, fight: Fight, fighter: Fighter, named: bool) -> Iterator[Example]:
    character, start = view.characters[fighter.name], f"{fighter.name} " * named
    if fighter.drawn:
        arm, foe = character.arms[fighter.drawn], fight.foes(fighter.side)[0].name
        chance = character.traits["energy"] + arm.bonus
        yield Example(f"{start}SHOOT {foe} STUN", f"hits below {chance:g}, for {arm.dice}d10 stun")
        yield Example(f"{start}SHOOT {foe}", "the same, and the damage stays")
    for name, arm in character.arms.items():
        if name != fighter.drawn:
            note = f"takes the round; {arm.bonus:+} to hit, {arm.dice}d10"
            yield Example(f"{start}READY {name.upper()}", note)
