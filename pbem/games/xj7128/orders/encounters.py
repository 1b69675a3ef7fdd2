"""The referee starts and stops fights and battles (4.3)."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple, Self

from pbem.engine.events import Weight
from pbem.engine.game import Outcome
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.wording import listed
from pbem.engine.words import Unreadable, Words, number
from pbem.games.xj7128 import events
from pbem.games.xj7128.orders import nouns
from pbem.games.xj7128.orders.base import RefereeOrder
from pbem.games.xj7128.orders.names import characters_named, person
from pbem.games.xj7128.orders.nouns import ship_named
from pbem.games.xj7128.orders.ships import check_square
from pbem.games.xj7128.rules.endings import close_battle
from pbem.games.xj7128.rules.fight import close_fight, endurance, roll_surprise
from pbem.games.xj7128.rules.sensors import sense
from pbem.games.xj7128.rules.setup import facing_centre, open_battle
from pbem.games.xj7128.space import HOURS
from pbem.games.xj7128.state import REFEREE, Fight, Fighter, State, Track
from pbem.games.xj7128.wording import spell_war
from pbem.tabletop.squares import Square, read_square, square_name

_SIDES = ("Blue", "Red", "Green", "Gold", "Violet", "Grey")
_MOST_SHIPS = 12
_MOST_SPEED = 20
_MOST_METRES = 100


def _check_once(names: list[str]) -> None:
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise Refused(f"{twice[0]} is named twice.", "4.3", "Name each once, on one side.")


def _take_side(words: Words) -> tuple[str, ...]:
    names = words.many(person, "a character's name, or PARTY")
    return names + _take_side(words) if words.accept("AND") and len(words.words) < 99 else names


@dataclass(frozen=True)
class StartFight(RefereeOrder):
    verb = "FIGHT"
    syntax = "FIGHT name… VS name… [RANGE metres] [SURPRISE] [TRAITS]"
    summary = "The referee starts a personal fight. With TRAITS, damage goes on to other traits."
    examples = ("FIGHT Zan VS Zathox SURPRISE", "FIGHT PARTY Troy VS Zertron RANGE 20")
    sides: tuple[tuple[str, ...], tuple[str, ...]]
    surprise: bool
    all_traits: bool
    metres: int = 0

    @classmethod
    def parse(cls, words: Words) -> Self:
        first = _take_side(words)
        words.expect("VS")
        sides = first, _take_side(words)
        flags = []
        metres = 0
        while flag := words.accept("SURPRISE", "TRAITS", "RANGE"):
            flags.append(flag)
            if flag == "RANGE":
                metres = words.take(number, "a number of metres")
        if metres > _MOST_METRES:
            raise Unreadable(f"A fight starts at up to {_MOST_METRES} metres.", meant=True)
        return cls(sides, "SURPRISE" in flags, "TRAITS" in flags, metres)

    def run(self, state: State, seat: str, play: Play) -> None:
        story = self.story_without_encounter(state)
        sides = [characters_named(state, names) for names in self.sides]
        names = sides[0] + sides[1]
        _check_once(names)
        for name in names:
            if not endurance(state.characters[name], self.all_traits):
                raise Refused(f"{name} is out.", "1.3", f"To heal: SHEET {name} STRUCTURE 30")
        fighters = {name: self._fighter(state, name, int(name in sides[1])) for name in names}
        fight = state.table.fight = Fight(fighters, self.all_traits)
        story.awaited = []
        story.encounters += 1
        state.begin_play(names)
        apart = f", {self.metres} m apart" if self.metres else ""
        play.announce(
            f"A fight begins: {listed(sides[0])} against {listed(sides[1])}{apart}.",
            events.START,
            seat=seat,
            actors=sides[0],
            targets=sides[1],
            weight=Weight.NOTABLE,
        )
        if self.surprise:
            roll_surprise(fight, play)

    def _fighter(self, state: State, name: str, side: int) -> Fighter:
        character = state.characters[name]
        drawn = next((arm for arm, figures in character.arms.items() if figures.close), "")
        return Fighter(name, character.seat, side, drawn, at=side * self.metres)


class StartingPlace(NamedTuple):
    ship: str
    at: Square
    heading: int
    speed: int


def _take_fleet(words: Words) -> tuple[StartingPlace, ...]:
    fleet: list[StartingPlace] = []
    while not fleet or words.accept("AND") or nouns.ship_id(words.peek()):
        ship = words.take(nouns.ship_id, "a ship such as S1")
        at = words.take(read_square, f"a square for {ship}, such as 0505")
        heading = words.take(number, "a heading") if words.accept("HEADING") else facing_centre(at)
        speed = words.take(number, "a speed") if words.accept("SPEED") else 0
        if heading not in HOURS or speed > _MOST_SPEED:
            raise Unreadable(f"A heading is 1 to 12, and a first speed at most {_MOST_SPEED}.")
        fleet.append(StartingPlace(ship, at, heading, speed))
    return tuple(fleet)


@dataclass(frozen=True)
class StartBattle(RefereeOrder):
    verb = "BATTLE"
    syntax = "BATTLE ship square [HEADING h] [SPEED n]… VS ship square… [WAR]"
    summary = "The referee starts a ship battle. Without WAR, lawful ships may not fire first."
    examples = ("BATTLE S1 0505 VS S2 2030", "BATTLE S1 1230 SPEED 3 VS S2 1005 S3 1405 WAR")
    fleets: tuple[tuple[StartingPlace, ...], ...]
    war: bool

    @classmethod
    def parse(cls, words: Words) -> Self:
        fleets = [_take_fleet(words)]
        while words.expect("VS") if len(fleets) == 1 else words.accept("VS"):
            fleets.append(_take_fleet(words))
        if len(fleets) > len(_SIDES) or sum(map(len, fleets)) > _MOST_SHIPS:
            raise Unreadable(f"A battle has at most {len(_SIDES)} sides and {_MOST_SHIPS} ships.")
        return cls(tuple(fleets), bool(words.accept("WAR")))

    def run(self, state: State, seat: str, play: Play) -> None:
        story = self.story_without_encounter(state)
        tracks = [
            Track(ship, ship_named(state, ship).seat, side, at, heading, speed)
            for side, fleet in zip(_SIDES, self.fleets, strict=False)
            for ship, at, heading, speed in fleet
        ]
        self._check(tracks)
        battle = open_battle(state, tracks, war=self.war)
        story.awaited = []
        story.encounters += 1
        places = listed([f"{each.id} ({each.side}) in {square_name(each.at)}" for each in tracks])
        play.announce(
            f"A battle begins: {places}. {spell_war(battle)}",
            events.START,
            seat=seat,
            actors=battle.tracks,
            weight=Weight.NOTABLE,
        )
        sense(state, battle, play)

    def _check(self, tracks: list[Track]) -> None:
        _check_once([track.id for track in tracks])
        sides: dict[str, str] = {}
        for track in tracks:
            check_square(track.at)
            if track.seat != REFEREE and sides.setdefault(track.seat, track.side) != track.side:
                legal = f"Take one over first: SHEET {track.id} SEAT referee"
                raise Refused(f"{track.seat} would have ships on two sides.", "4.3", legal)


@dataclass(frozen=True)
class Halt(RefereeOrder):
    verb = "HALT"
    syntax = "HALT"
    examples = ("HALT",)
    summary = "The referee stops a fight or a battle at once. A duel or a raid is then a draw."

    def run(self, state: State, seat: str, play: Play) -> None:
        if not state.table.story:
            play.reveal()
            state.table.ending = Outcome("draw", (), "The referee stops the battle. It is a draw.")
        elif fight := state.table.fight:
            play.announce(
                "The referee stops the fight.", events.END, seat=seat, weight=Weight.NOTABLE
            )
            close_fight(state, fight, play)
        elif battle := state.table.battle:
            play.announce(
                "The referee stops the battle.", events.END, seat=seat, weight=Weight.NOTABLE
            )
            close_battle(state, battle)
        else:
            raise Refused(
                "There is no fight or battle to stop.", "4.3", "FINISH ends the campaign."
            )
