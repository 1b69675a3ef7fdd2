"""The referee keeps the sheets of characters (1.2, 4.1) and of ships (2.1, 2.2)."""

import re
from dataclasses import dataclass, replace
from typing import Self

from pbem.engine.events import Weight
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable, Words, number
from pbem.games.xj7128 import events
from pbem.games.xj7128.catalogue import ARMS, HULLS, READY_MADE, STORES, TRAITS, WEAPONS, Arm
from pbem.games.xj7128.events import with_referee
from pbem.games.xj7128.orders import names, nouns
from pbem.games.xj7128.orders.base import RefereeOrder
from pbem.games.xj7128.orders.nouns import ship_named
from pbem.games.xj7128.rules.fight import end_fight_if_over, endurance
from pbem.games.xj7128.rules.sealing import resolve_if_all_in
from pbem.games.xj7128.rules.sheets import new_ship, ready_made, roll_trait
from pbem.games.xj7128.state import REFEREE, Character, Fight, Identity, Loadout, Ship, State
from pbem.games.xj7128.wording import spell_arms, spell_ship, spell_traits

MOST_SHEETS = 40
_MOST_ARMS = 6
_MOST_TRAITS = 12
_MOST_POINTS = 999.0


@dataclass(frozen=True)
class Change:
    """A new value, or with a sign a change to the old one."""

    value: float
    relative: bool

    @classmethod
    def take(cls, words: Words) -> Self:
        relative = words.peek().startswith(("+", "-"))
        return cls(words.take(nouns.amount, "a number such as 80.3, +5 or -10"), relative)

    def of(self, old: float) -> float:
        new = old + self.value if self.relative else self.value
        return min(_MOST_POINTS, max(0.0, round(new, 1)))


@dataclass(frozen=True)
class CharacterSheet(RefereeOrder):
    verb = "SHEET"
    syntax = (
        "SHEET name|PARTY [LIKE name] [[TRAIT] trait [+|-]n]… [WEAPON name [Nd10 [+n] [CLOSE]]]…"
    )
    summary = "The referee makes or changes a character. A new one's other traits are rolled."
    examples = (
        "SHEET Zan ENERGY 80.3 STRUCTURE +10",
        "SHEET Gate Guard LIKE Zathox",
        "SHEET Zan TRAIT Luck 60",
        "SHEET Worm STRUCTURE 120 WEAPON TEETH 3d10 CLOSE",
    )
    name: str
    like: str | None
    changes: tuple[tuple[str, Change], ...]
    arms: tuple[tuple[str, Arm], ...]

    @classmethod
    def parse(cls, words: Words) -> Self:
        what = "a character's name, or a ship such as S2"
        words.take(names.person, what)
        line = words.line
        words = nouns.with_signs(words)
        name = names.take_name(words, what, nouns.SHEET_WORDS)
        if " " in name and not (words or names.is_deliberate(line, cls.verb, name)):
            raise Unreadable("Write each word of a name with a capital.")
        like = None
        if words.accept("LIKE"):
            like = words.expect(*(each.upper() for each in READY_MADE)).capitalize()
        changes = []
        arms = []
        while words:
            if trait := nouns.maybe_trait(words):
                changes.append((trait, Change.take(words)))
            elif words.accept("TRAIT"):
                changes.append((nouns.take_own_trait(words), Change.take(words)))
            elif words.accept("WEAPON") or words.peek().lower() in ARMS:
                arms.append(_take_arm(words))
            else:
                raise words.lacking("VITALITY, ENERGY, MENTAL, STRUCTURE, TRAIT or WEAPON")
        return cls(name, like, tuple(changes), tuple(arms))

    def run(self, state: State, seat: str, play: Play) -> None:
        self.story(state)
        sheets = [replace(self, name=name) for name in self._names(state)]
        for sheet in sheets:
            sheet._check(state, state.characters.get(sheet.name))
        for sheet in sheets:
            sheet._change(state, seat, play)

    def _names(self, state: State) -> list[str]:
        if self.name == names.PARTY:
            return names.party(state)
        if self.like:
            return [self.name]
        return [names.find_character(state.characters, self.name) or self.name]

    def _change(self, state: State, seat: str, play: Play) -> None:
        old = state.characters.get(self.name)
        character = state.characters[self.name] = old or self._new(play)
        for trait, change in self.changes:
            character.traits[trait] = change.of(character.traits.get(trait, 0))
        character.arms |= dict(self.arms)
        text = f"{self.name}: {spell_traits(character)}; {spell_arms(character)}."
        if character.known:
            play.announce(
                f"The referee updates {text}", events.SHEET, seat=seat, targets=[self.name]
            )
        else:
            text = f"{'The' if old else 'A new'} hidden sheet of {text}"
            play.whisper(REFEREE, text, events.SHEET, seat=seat, targets=[self.name])
        if (fight := state.table.fight) and self.name in fight.fighters:
            self._update_fighter(state, fight, play)

    def _update_fighter(self, state: State, fight: Fight, play: Play) -> None:
        """Put a fighter out, or back into the fight, as the changed sheet requires (1.3)."""
        fighter = fight.fighters[self.name]
        out = fighter.stun >= endurance(state.characters[self.name], fight.all_traits)
        if out == fighter.out or fighter.fled:
            return
        fighter.out = out
        play.announce(
            f"{self.name} is {'out' if out else 'back in the fight'}.",
            events.OUT if out else events.RECOVERED,
            seat=REFEREE,
            targets=[self.name],
            weight=Weight.MAJOR,
        )
        state.deeds.pop(self.name, None)
        end_fight_if_over(state, fight, play)
        if state.table.fight:
            resolve_if_all_in(state, play)

    def _check(self, state: State, old: Character | None) -> None:
        if len({*(old.traits if old else TRAITS), *dict(self.changes)}) > _MOST_TRAITS:
            raise Refused(f"A character has at most {_MOST_TRAITS} traits.")
        if old and self.like:
            raise Refused(f"{self.name} already has a sheet.", "4.1", "LIKE is for a new name.")
        if not old and len(state.characters) >= MOST_SHEETS:
            raise Refused(f"The limit is {MOST_SHEETS} sheets.", legal="Reuse an old one.")
        if len({*(old.arms if old else ()), *dict(self.arms)}) > _MOST_ARMS:
            raise Refused(f"A character carries at most {_MOST_ARMS} weapons.")

    def _new(self, play: Play) -> Character:
        if self.like:
            return ready_made(self.like, REFEREE)
        given = {trait for trait, change in self.changes if not change.relative}
        traits = {t: 0.0 if t in given else roll_trait(t, play, secret=True) for t in TRAITS}
        return Character(REFEREE, traits, {})


def _take_arm(words: Words) -> tuple[str, Arm]:
    name = words.take(names.person, "a weapon's name").lower()
    if dice := words.maybe(re.compile("([1-9])D10").fullmatch):
        bonus = words.maybe(nouns.signed) or 0
        return name, Arm(bonus, int(dice[1]), bool(words.accept("CLOSE")))
    if name not in ARMS:
        raise words.lacking("its damage, from 1d10 to 9d10")
    return name, ARMS[name]


ACCELERATIONS = tuple("123456789")
ALLEGIANCES = ("LAWFUL", "PIRATE", "ALIEN")
_SETTINGS = "a class, LAWFUL, PIRATE, ALIEN, SEAT, STRUCTURE, CA, FIELDS or a weapon"


@dataclass(frozen=True)
class ShipSheet(RefereeOrder):
    verb = "SHEET"
    syntax = (
        "SHEET ship [class] [LAWFUL|PIRATE|ALIEN] [SEAT seat] [STRUCTURE [+|-]n] [CA n] "
        "[FIELDS ON|OFF] [weapon [n]]…"
    )
    summary = "The referee makes or changes a ship. Naming a class resets its sheet."
    examples = ("SHEET S2 FIGHTER PIRATE", "SHEET S1 SEAT p2 STRUCTURE +20 TORPEDO 2 MINE 3")
    name: str
    hull: str | None = None
    allegiance: str = ""
    seat: str = ""
    structure: Change | None = None
    acceleration: int = 0
    fields: bool | None = None
    items: tuple[tuple[str, int], ...] = ()

    @classmethod
    def parse(cls, words: Words) -> Self:
        sheet = cls(words.take(nouns.ship_id, "a ship such as S2"))
        words = nouns.with_signs(words)
        words.taken = 1
        while words:
            sheet = sheet._with_setting(words)
        return sheet

    def _with_setting(self, words: Words) -> Self:
        if hull := nouns.maybe_hull(words):
            return replace(self, hull=hull)
        if allegiance := words.accept(*ALLEGIANCES):
            return replace(self, allegiance=allegiance.lower())
        if words.accept("SEAT"):
            return replace(self, seat=words.take(str.lower, "a seat such as p2"))
        if words.accept("STRUCTURE"):
            return replace(self, structure=Change.take(words))
        if words.accept("CA"):
            return replace(self, acceleration=int(words.expect(*ACCELERATIONS)))
        if words.accept("FIELDS"):
            return replace(self, fields=words.accept("ON", "OFF") != "OFF")
        if item := nouns.maybe_item(words):
            count = words.maybe(number)
            return replace(self, items=(*self.items, (item, 1 if count is None else count)))
        raise words.lacking(_SETTINGS)

    def run(self, state: State, seat: str, play: Play) -> None:
        old = state.ships.get(self.name) if state.table.story else ship_named(state, self.name)
        self._check(state, old)
        if self.hull:
            allegiance = old.identity.allegiance if old else "lawful"
            fresh = new_ship(old.seat if old else REFEREE, Identity(self.hull, allegiance))
            state.ships[self.name] = fresh
        ship = state.ships[self.name]
        self._change(ship)
        play.whisper(
            with_referee(ship.seat),
            f"{self.name}, flown by {ship.seat}: {spell_ship(ship)}.",
            events.SHEET,
            seat=seat,
            targets=[self.name],
        )

    def _check(self, state: State, old: Ship | None) -> None:
        table = state.table
        if not (old or self.hull):
            legal = f"Name its class: {listed([hull.upper() for hull in HULLS], 'or')}."
            raise Refused(f"{self.name} is a new ship.", "2", legal)
        if not old and len(state.ships) >= MOST_SHEETS:
            raise Refused(f"The limit is {MOST_SHEETS} ships.", legal="Change an old one.")
        if self.seat and self.seat not in table.seats:
            legal = f"The seats are {listed(table.seats)}."
            raise Refused(f'There is no seat "{self.seat[:20]}".', legal=legal)
        track = table.battle.tracks.get(self.name) if table.battle else None
        if track and (track.fate or self.hull or self.allegiance or self.seat):
            legal = "Only the structure and equipment of a ship still flying can change."
            raise Refused(f"{self.name} is in a battle.", "4.3", legal)

    def _change(self, ship: Ship) -> None:
        ship.seat = self.seat or ship.seat
        ship.identity = Identity(ship.identity.hull, self.allegiance or ship.identity.allegiance)
        ship.acceleration = self.acceleration or ship.acceleration
        if self.structure:
            ship.structure = max(1, round(self.structure.of(ship.structure)))
        if self.fields is not None:
            ship.loadout.fields = self.fields
        for item, count in self.items:
            _fit(ship.loadout, item, count)


def _fit(loadout: Loadout, item: str, count: int) -> None:
    if item in STORES:
        loadout.stores[item] = count
    if not count:
        loadout.ranges.pop(item, None)
    elif item not in ("mine", "probe"):
        loadout.ranges.setdefault(item, WEAPONS[item].range)


@dataclass(frozen=True)
class Modify(RefereeOrder):
    verb = "MODIFY"
    syntax = "MODIFY ship +n|-n"
    examples = ("MODIFY S1 +5",)
    summary = "The referee sets what a ship's crew adds to its chance to hit."
    name: str
    modifier: int

    @classmethod
    def parse(cls, words: Words) -> Self:
        words = nouns.with_signs(words)
        name = words.take(nouns.ship_id, "a ship such as S1")
        modifier = words.take(nouns.signed, "a modifier such as +5")
        nouns.expect_end(words)
        return cls(name, modifier)

    def run(self, state: State, seat: str, play: Play) -> None:
        ship = ship_named(state, self.name)
        ship.crew = self.modifier
        play.whisper(
            with_referee(ship.seat),
            f"The crew of {self.name} now shoots at {ship.crew:+}.",
            events.SHEET,
            seat=seat,
            targets=[self.name],
        )
