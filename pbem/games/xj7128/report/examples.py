"""The orders that a report shows, ready to copy. Those without free text come from choices."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice

from pbem.engine.choices import Choice, complete_choices
from pbem.engine.report import Example
from pbem.games.xj7128.catalogue import CREW
from pbem.games.xj7128.choices import Manoeuvre, choices, fighter_choices, ship_choices
from pbem.games.xj7128.odds import chances
from pbem.games.xj7128.orders.grammar import is_legal
from pbem.games.xj7128.space import CENTRE, bearing, hours_apart
from pbem.games.xj7128.state import Battle, Fight, Fighter, Story, Track, View
from pbem.tabletop.choices import button, example
from pbem.tabletop.squares import distance

_USUAL_SPEED = 2


def _first(roots: Sequence[Choice], verb: str) -> list[Choice]:
    """The first complete choice with this verb, if there is one."""
    return list(islice(complete_choices([root for root in roots if root.verb == verb]), 1))


def one_round(view: View, battle: Battle, track: Track) -> Iterator[Example]:
    """Ordinary orders for a ship: fly slowly toward the nearest enemy, and fire or defend."""
    guns = ship_choices(view, battle, track, ["FIRE", "DEFEND"])
    enemies = [enemy.at for enemy in battle.enemies(track.side)]
    goal = min(enemies, key=lambda square: distance(track.at, square), default=CENTRE)

    def badness(choice: Choice) -> tuple[float, float]:
        if not (isinstance(choice, Manoeuvre) and choice.pose):
            return math.inf, 0
        turn = hours_apart(choice.pose.heading, bearing(track.at, goal))
        return abs(choice.pose.speed - _USUAL_SPEED), turn

    [steer] = ship_choices(view, battle, track, ["STEER"])
    manoeuvre = min((each for step in steer.steps() for each in step.steps()), key=badness)
    yield example(manoeuvre)
    pose = manoeuvre.pose if isinstance(manoeuvre, Manoeuvre) else None

    def can_fire(target: Choice, weapon: Choice) -> bool:
        enemy = battle.tracks[target.piece]
        return pose is not None and weapon.label.lower() in chances(view, track, pose, enemy)

    targets = [target for root in guns for target in root.steps()]
    shots = (each for target in targets for each in target.steps() if can_fire(target, each))
    for choice in islice(chain(shots, complete_choices(guns)), 1):
        yield Example(choice.order)


def other_ship_orders(view: View, battle: Battle, track: Track) -> Iterator[Example]:
    """Each weapon against the nearest target, and one order of every other useful kind."""
    for fire in ship_choices(view, battle, track, ["FIRE"]):
        yield from map(example, fire.steps()[0].steps())
    verbs = ["DEFEND", "DOCK", "MINE", "PROBE"]
    if not battle.war:
        verbs.append("HAIL")
    if track.answer_by:
        verbs.append("IDENTIFY")
    for root in ship_choices(view, battle, track, [*verbs, "SURRENDER"]):
        yield example(next(complete_choices([root])))


def fighter_orders(view: View, fight: Fight, fighter: Fighter) -> Iterator[Example]:
    """Both ways to shoot each foe, each weapon that can be drawn, and each move."""
    for root in fighter_choices(view, fight, fighter):
        yield from map(example, complete_choices([root]))


def player_orders(view: View, story: Story) -> Iterator[Example]:
    roots = choices(view)
    names = [step for root in roots if root.verb == "CHARACTER" for step in root.steps()]
    own_names = [choice for choice in names if choice.label not in CREW]
    crew = [choice for choice in names if choice.label in CREW]
    yield from map(
        example, (*own_names[:1], *_first(roots, "TRAIT"), *_first(roots, "REROLL"), *crew[:1])
    )
    making_character = view.viewer in story.mustering and not story.scene
    if not making_character:
        for choice in story.offered:
            yield Example(f"ACT {choice}", complete=True)
        yield Example("ACT I take a careful look around", "everyone reads it")
        yield Example("WHISPER referee I take the key", "only the referee reads it")
        character = view.characters[view.character_of(view.viewer)]
        if story.scene <= 1 and not character.items:
            yield Example("ITEM a coil of rope", "adds it to your sheet")
        if story.scene <= 1 and not view.notes:
            yield Example("MEMO Ask about the key", "a note on your sheet")
    for done in _first(roots, "DONE"):
        note = "your character is ready" if making_character else "wait and see"
        yield button(done, note)


def duty_orders(view: View) -> Iterator[Example]:
    for root in choices(view):
        for choice in root.steps() if root.verb == "CREW" else ():
            yield button(choice)


def referee_orders(view: View) -> Iterator[Example]:
    """One of each kind before the story starts, and after that only the most used."""
    table = view.table
    roots = choices(view)

    def pick(note: str, verb: str, *labels: str) -> Iterator[Example]:
        """Follow the steps with these labels, and otherwise the first, to a complete order."""
        steps: Sequence[Choice] = [root for root in roots if root.verb == verb]
        wanted = list(labels)
        while steps:
            labelled = [step for step in steps if step.label in wanted[:1]]
            if labelled:
                del wanted[0]
            choice = (labelled or steps)[0]
            if choice.order and not (labelled and wanted):
                yield example(choice, note)
                return
            steps = choice.steps()

    yield Example("NARRATE The lights go out", "to everyone")
    yield Example(f"WHISPER {table.players[0]} You hear steps", "to one player")
    yield from pick("or without SECRET", "ROLL", "2d10", "SECRET")
    has_begun = table.story and table.story.scene
    if table.battle or not has_begun:
        yield from pick("its crew's chance to hit", "MODIFY", "+5")
    yield from pick("stop it at once", "HALT")
    if not table.story or table.battle or table.fight:
        return
    hero = view.character_of(table.players[0])
    hidden = [name for name, each in view.characters.items() if not each.known]
    yield from pick("or PARTY; add SECRET to hide it", "TEST", hero, "ENERGY", "-10")
    if has_begun:
        return
    yield from pick(
        "without a sign, it sets the trait", "SHEET", "Change a character", hero, "Structure", "+10"
    )
    note = "a new creature; or give its traits, and WEAPON TEETH 3d10"
    yield from pick(note, "SHEET", "Make a character", "Guard", "LIKE Zathox")
    yield from pick(
        "a new ship; SEAT p1 gives it to p1", "SHEET", "Make a ship", "CLIPPER", "PIRATE"
    )
    yield from pick("", "TRAVEL")
    yield Example("VISIT the old harbour", "a place at this star")
    yield from pick("a new star, and its route", "STAR")
    yield from pick("repairs and restocks it", "DOCK")
    yield from pick("NONE closes a route", "ROUTE", "Gloth", "Flox", "4")
    fights = (f"FIGHT {hero} VS {name} RANGE 20" for name in hidden)
    for fight in islice(filter(partial(is_legal, view), fights), 1):
        yield Example(fight, "in metres; add SURPRISE to roll for it")
    yield from pick(
        "add WAR to let all fire first", "BATTLE", "Column 12", "1226", "Column 12", "1210"
    )
    yield Example("FINISH our-campaign", "ends the game")
