"""What a seat can order next, a step at a time.

Each function lists candidate orders, and `is_legal` keeps those that the order's own code accepts.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from pbem.engine.choices import Choice
from pbem.games.xj7128.catalogue import (
    ARMS,
    CREW,
    HULLS,
    READY_MADE,
    STARS,
    STORES,
    TRAIT_TITLES,
    WEAPONS,
)
from pbem.games.xj7128.odds import chances, firing_pose, spell_shots, spell_weapon
from pbem.games.xj7128.orders.grammar import is_legal
from pbem.games.xj7128.orders.nouns import PARTY, reword
from pbem.games.xj7128.orders.sealed import has_nothing_to_pass
from pbem.games.xj7128.orders.sheets import ACCELERATIONS, ALLEGIANCES
from pbem.games.xj7128.rules import gunnery
from pbem.games.xj7128.rules.fight import shot_chance
from pbem.games.xj7128.rules.fleets import MOST_SHIPS, is_allowed, price_of
from pbem.games.xj7128.rules.movement import Pose, allowed_headings, allowed_speeds, pose_of
from pbem.games.xj7128.rules.sheets import new_ship
from pbem.games.xj7128.rules.travel import journeys
from pbem.games.xj7128.space import CENTRE, DEPTH, HOURS, WIDTH, course
from pbem.games.xj7128.state import REFEREE, Battle, Fight, Fighter, Identity, Story, Track, View
from pbem.games.xj7128.wording import spell_loadout
from pbem.tabletop.squares import distance, square_at, square_name

Steps = Callable[[], Iterable[Choice]]

_SHIP_VERBS = ("STEER", "SPEED", "FIRE", "DEFEND", "MINE", "PROBE", "HAIL", "IDENTIFY", "SURRENDER")

# Where an order takes any name or number, these are offered. Others can be typed.
_PLAYER_NAMES = ("Mira", "Kael", "Tova")
_CREATURE_NAMES = ("Guard", "Worm", "Stranger")
_MODIFIERS = ("-20", "-10", "-5", "+5", "+10", "+20")
_DICE = ("1d6", "1d10", "2d10", "3d10", "4d10", "1d100")
_ROUTE_LENGTHS = (1, 2, 3, 4, 6, 8)
_FIRST_SPEEDS = (1, 2, 3, 5)
_STORE_COUNTS = (0, 2, 5, 10)


@dataclass(frozen=True, slots=True)
class Manoeuvre(Choice):
    """A choice of heading and speed."""

    pose: Pose | None = field(default=None, kw_only=True)
    """Where it leaves the ship, or None if the ship leaves the quadrant."""


def choices(view: View) -> list[Choice]:
    table = view.table
    seat = view.viewer
    if table.ending or seat not in table.seats:
        return []
    found: list[Choice] = []
    if table.buying and seat in table.players:
        note = f"up to {MOST_SHIPS} ships for {table.budget}"
        found += _step("BUY", "Buy your fleet", partial(_purchases, view), note=note)
    if battle := table.battle:
        for track in battle.fleet(seat):
            found += ship_choices(view, battle, track)
    if fight := table.fight:
        for fighter in fight.fighters_of(seat):
            found += fighter_choices(view, fight, fighter)
    if seat == REFEREE:
        found += _Referee(view).roots()
    elif table.story:
        found += _new_character(view)
    if not has_nothing_to_pass(view, seat):
        found += _order(view, "DONE", "Done", "DONE")
    return found


def _order(
    view: View,
    verb: str,
    label: str,
    order: str,
    then: Steps | None = None,
    *,
    piece: str = "",
    place: str = "",
    note: str = "",
) -> Iterator[Choice]:
    """Yield a complete choice, if the order is legal. `then` lists what may be added to it."""
    if is_legal(view, order):
        yield Choice(verb, label, order, piece, place, note, then and partial(_listed, then))


def _step(
    verb: str, label: str, then: Steps, *, piece: str = "", place: str = "", note: str = ""
) -> Iterator[Choice]:
    """Yield an incomplete choice, if at least one step follows it."""
    if next(iter(then()), None):
        yield Choice(verb, label, "", piece, place, note, partial(_listed, then))


def _listed(steps: Steps) -> list[Choice]:
    return list(steps())


def _squares(verb: str, in_square: Callable[[str], Iterable[Choice]]) -> Iterator[Choice]:
    """Pick a column, and then a square in it."""

    def in_column(column: int) -> Iterator[Choice]:
        for row in range(1, DEPTH + 1):
            yield from in_square(square_name(square_at(column, row)))

    for column in range(1, WIDTH + 1):
        yield from _step(verb, f"Column {column:02}", partial(in_column, column))


def ship_choices(
    view: View, battle: Battle, track: Track, verbs: Iterable[str] = _SHIP_VERBS
) -> list[Choice]:
    """The first steps of one ship's orders, for those of these verbs that it can use."""
    ship = _Ship(view, battle, track)
    return [choice for verb in verbs for choice in ship.root(verb)]


def _purchases(view: View, fleet: tuple[str, ...] = ()) -> Iterator[Choice]:
    """Each ship that can be added to a fleet. Every step is a whole order."""
    budget = view.table.budget
    for name, hull in HULLS.items():
        longer = (*fleet, name)
        if is_allowed(longer, budget):
            ship = new_ship(view.viewer, Identity(name, "lawful"), bought=True)
            note = (
                f"costs {hull.price}, which leaves {budget - price_of(longer)}; structure "
                f"{hull.structure}, {spell_loadout(ship.loadout)}"
            )
            label = f"And a {hull.title}" if fleet else hull.title.capitalize()
            has_room = any(is_allowed((*longer, each), budget) for each in HULLS)
            then = partial(_listed, partial(_purchases, view, longer)) if has_room else None
            yield Choice("BUY", label, f"BUY {' '.join(longer).upper()}", note=note, then=then)


class _Ship:
    def __init__(self, view: View, battle: Battle, track: Track) -> None:
        self.view = view
        self.track = track
        self.ship = view.ships[track.id]
        self.enemies = sorted(battle.enemies(track.side), key=lambda e: distance(track.at, e.at))
        self.prefix = f"{track.id} " if len(battle.fleet(track.seat)) > 1 else ""

    def root(self, verb: str) -> Iterator[Choice]:
        name = self.track.id
        with_steps: dict[str, tuple[str, Steps]] = {
            "STEER": (f"Steer {name}", self._headings),
            "SPEED": (f"Change the speed of {name}", self._speeds),
            "FIRE": (f"Fire with {name}", self._targets),
            "PROBE": (f"Launch a probe from {name}", self._probe_goals),
            "HAIL": (f"Hail with {name}", self._hailed),
        }
        if verb in with_steps:
            return _step(verb, *with_steps[verb], piece=name)
        label, note = {
            "DEFEND": (f"Defend {name}", f"shots at it lose {gunnery.CONFIGURED}"),
            "MINE": (f"Lay a mine with {name}", "where it is now"),
            "IDENTIFY": (f"Identify {name}", "answers a hail, at no cost"),
            "SURRENDER": (f"Surrender {name}", "you lose the ship"),
        }[verb]
        return _order(self.view, verb, label, self.prefix + verb, piece=name, note=note)

    def _headings(self) -> Iterator[Choice]:
        for heading in allowed_headings(self.track, self.ship):
            then = partial(_listed, partial(self._speeds, heading))
            yield self._manoeuvre(
                "STEER", f"Heading {heading}", f"STEER {heading}", heading, self.track.speed, then
            )

    def _speeds(self, heading: int = 0) -> Iterator[Choice]:
        verb = "STEER" if heading else "SPEED"
        for speed in allowed_speeds(self.track, self.ship):
            order = f"STEER {heading} SPEED {speed}" if heading else f"SPEED {speed}"
            yield self._manoeuvre(
                verb, f"Speed {speed}", order, heading or self.track.heading, speed
            )

    def _manoeuvre(
        self,
        verb: str,
        label: str,
        order: str,
        heading: int,
        speed: int,
        then: Callable[[], list[Choice]] | None = None,
    ) -> Manoeuvre:
        squares, leaves = course(self.track.at, heading, speed)
        order = self.prefix + order
        if leaves:
            note = "it leaves the quadrant and the battle"
            return Manoeuvre(verb, label, order, note=note, then=then)
        place = square_name(squares[-1])
        pose = Pose(squares[-1], heading, speed)
        note = f"it ends in {place}{self._prospect(pose)}"
        return Manoeuvre(verb, label, order, place=place, note=note, then=then, pose=pose)

    def _targets(self) -> Iterator[Choice]:
        for enemy in self.enemies:
            weapons = partial(self._weapons, enemy)
            pose = firing_pose(self.view, self.track)
            shots = spell_shots(self.view, self.track, pose, enemy)
            note = f"range {distance(pose.at, enemy.at)}: {shots}"
            place = square_name(enemy.at)
            yield from _step("FIRE", enemy.id, weapons, piece=enemy.id, place=place, note=note)

    def _weapons(self, enemy: Track) -> Iterator[Choice]:
        for weapon in self.ship.loadout.weapons:
            order = f"{self.prefix}FIRE {weapon.upper()} AT {enemy.id}"
            yield from _order(
                self.view, "FIRE", weapon.capitalize(), order, note=self._odds(weapon, enemy)
            )

    def _odds(self, weapon: str, enemy: Track) -> str:
        tactics = self.view.table.tactics
        pose = firing_pose(self.view, self.track)
        shot = gunnery.aim(pose, pose_of(enemy))
        chance = chances(self.view, self.track, pose, enemy).get(weapon)
        why = gunnery.why_cannot_fire(self.ship, weapon, shot, tactics)
        now = why or f"{chance} to hit"
        return f"{now} at range {shot.squares}; {spell_weapon(self.ship, weapon, tactics)}"

    def _prospect(self, pose: Pose) -> str:
        """The range and the shots from a pose, at the nearest enemy that can be fired on."""
        enemies = sorted(self.enemies, key=lambda enemy: distance(pose.at, enemy.at))
        if not enemies:
            return ""
        in_reach = (each for each in enemies if chances(self.view, self.track, pose, each))
        enemy = next(in_reach, enemies[0])
        shots = spell_shots(self.view, self.track, pose, enemy)
        return f"; {enemy.id} at range {distance(pose.at, enemy.at)}: {shots}"

    def _probe_goals(self) -> Iterator[Choice]:
        for enemy in self.enemies:
            yield from self._probe(square_name(enemy.at), f"The square of {enemy.id}")
        # Without this check, a ship that has no probe would try every square.
        if any(self._probe(square_name(CENTRE))):
            yield from _squares("PROBE", self._probe)

    def _probe(self, place: str, label: str = "") -> Iterator[Choice]:
        order = f"{self.prefix}PROBE {place}"
        note = "scans a ship in that square"
        return _order(self.view, "PROBE", label or place, order, place=place, note=note)

    def _hailed(self) -> Iterator[Choice]:
        for enemy in self.enemies:
            yield from _order(
                self.view,
                "HAIL",
                enemy.id,
                f"{self.prefix}HAIL {enemy.id}",
                piece=enemy.id,
                place=square_name(enemy.at),
                note="if it does not answer, you may fire on it",
            )


def fighter_choices(view: View, fight: Fight, fighter: Fighter) -> list[Choice]:
    """The first steps of one fighter's orders."""
    name = fighter.name
    character = view.characters[name]

    def named(order: str) -> str:
        if len(fight.fighters_of(fighter.seat)) == 1:
            return order
        # At the start of a line, a name such as Now is read as chat.
        by_name = f"{order} BY {name}"
        return f"{name} {order}" if reword(f"{name} {order}") == by_name else by_name

    def shots(foe: str) -> Iterator[Choice]:
        if not fighter.drawn:
            return
        chance = shot_chance(character, fighter.drawn)
        odds = f"hits below {chance:g}, for {character.arms[fighter.drawn].dice}d10"
        yield from _order(view, "SHOOT", "Stun", named(f"SHOOT {foe} STUN"), note=f"{odds} stun")
        yield from _order(view, "SHOOT", "Wound", named(f"SHOOT {foe}"), note=f"{odds} damage")

    def foes() -> Iterator[Choice]:
        for foe in fight.foes(fighter.side):
            yield from _step("SHOOT", foe.name, partial(shots, foe.name), piece=foe.name)

    def arms() -> Iterator[Choice]:
        for arm, figures in character.arms.items():
            if arm != fighter.drawn:
                note = f"takes the round; {figures.bonus:+} to hit, {figures.dice}d10"
                yield from _order(
                    view, "READY", arm.capitalize(), named(f"READY {arm.upper()}"), note=note
                )

    return [
        *_step("SHOOT", f"Shoot with {name}", foes, piece=name),
        *_step("READY", f"Draw a weapon with {name}", arms, piece=name),
    ]


def _new_character(view: View) -> Iterator[Choice]:
    own = view.character_of(view.viewer)

    def names() -> Iterator[Choice]:
        for name in (*_PLAYER_NAMES, *CREW):
            note = f"play {CREW[name].title} instead" if name in CREW else "or any name you like"
            if name != own:
                yield from _order(view, "CHARACTER", name, f"CHARACTER {name}", note=note)

    yield from _step("CHARACTER", "Name or change your character", names, piece=own)
    note = "Mental Status, as often as you like"
    yield from _order(view, "REROLL", "Roll Mental Status again", "REROLL", piece=own, note=note)


class _Referee:
    """The referee's own orders. A method's `order` is the text that the earlier steps wrote."""

    def __init__(self, view: View) -> None:
        self.view = view

    def roots(self) -> Iterator[Choice]:
        yield from _step("ROLL", "Roll dice", self._dice)
        yield from _step("MODIFY", "Set a crew's modifier", self._crews)
        yield from _step("SHEET", "Change a ship", self._ships)
        yield from _order(self.view, "HALT", "Stop the fight or battle", "HALT")
        if story := self.view.table.story:
            yield from _step("TEST", "Test a trait", self._tested)
            yield from _step("SHEET", "Change a character", self._characters)
            yield from _step("SHEET", "Make a character", self._new_characters)
            yield from _step("SHEET", "Make a ship", self._new_ship)
            yield from _step("TRAVEL", "Travel", partial(self._destinations, story))
            yield from _step("ROUTE", "Change a route", self._route_starts)
            yield from _step("FIGHT", "Start a fight", self._first_fighters)
            yield from _step("BATTLE", "Start a battle", partial(self._next_ships, "BATTLE", "{}"))

    def _endings(
        self,
        verb: str,
        order: str,
        endings: Iterable[object],
        then: Callable[[str], Iterable[Choice]] | None = None,
    ) -> Iterator[Choice]:
        """Complete the order with each ending. `then` lists what may be added to the result."""
        for ending in map(str, endings):
            whole = f"{order} {ending}"
            yield from _order(self.view, verb, ending, whole, then and partial(then, whole))

    def _setting(self, order: str, label: str, values: Iterable[object]) -> Iterator[Choice]:
        return _step("SHEET", label, partial(self._endings, "SHEET", order, tuple(values)))

    def _dice(self) -> Iterator[Choice]:
        return self._endings("ROLL", "ROLL", _DICE, partial(self._roll_options, "ROLL"))

    def _roll_options(self, verb: str, order: str) -> Iterator[Choice]:
        secret = partial(self._endings, verb, endings=["SECRET"])
        yield from secret(order)
        yield from self._endings(verb, order, _MODIFIERS, secret)

    def _crews(self) -> Iterator[Choice]:
        for name in self.view.ships:
            values = partial(self._endings, "MODIFY", f"MODIFY {name}", (*_MODIFIERS, 0))
            yield from _step("MODIFY", name, values, piece=name)

    def _people(self) -> Iterator[tuple[str, str]]:
        """Each name that a test or a fight can use, with its piece. PARTY is not one piece."""
        yield PARTY.upper(), ""
        for name in self.view.characters:
            yield name, name

    def _tested(self) -> Iterator[Choice]:
        traits = [trait.upper() for trait in TRAIT_TITLES]
        options = partial(self._roll_options, "TEST")
        for name, piece in self._people():
            tests = partial(self._endings, "TEST", f"TEST {name}", traits, options)
            yield from _step("TEST", name, tests, piece=piece)

    def _characters(self) -> Iterator[Choice]:
        for name in self.view.characters:
            yield from _step("SHEET", name, partial(self._character_settings, name), piece=name)

    def _character_settings(self, name: str) -> Iterator[Choice]:
        for trait, title in TRAIT_TITLES.items():
            yield from self._setting(
                f"SHEET {name} {trait.upper()}", title, (*_MODIFIERS, 0, 50, 100)
            )
        yield from self._setting(f"SHEET {name} WEAPON", "Add a weapon", map(str.upper, ARMS))

    def _new_characters(self) -> Iterator[Choice]:
        for name in _CREATURE_NAMES:
            if name not in self.view.characters:
                order = f"SHEET {name}"
                copies = partial(
                    self._endings, "SHEET", order, [f"LIKE {each}" for each in READY_MADE]
                )
                yield from _order(
                    self.view, "SHEET", name, order, copies, note="its traits are rolled"
                )

    def _ships(self) -> Iterator[Choice]:
        for name in self.view.ships:
            yield from _step(
                "SHEET", name, partial(self._ship_settings, f"SHEET {name}"), piece=name
            )

    def _ship_settings(self, order: str) -> Iterator[Choice]:
        yield from self._setting(f"{order} STRUCTURE", "Structure", _MODIFIERS)
        yield from self._setting(order, "Class", map(str.upper, HULLS))
        yield from self._setting(order, "Allegiance", ALLEGIANCES)
        yield from self._setting(f"{order} SEAT", "Seat", self.view.table.seats)
        yield from self._setting(f"{order} CA", "Acceleration", ACCELERATIONS)
        yield from self._setting(f"{order} FIELDS", "Fields", ("ON", "OFF"))
        for item in dict.fromkeys((*WEAPONS, *STORES)):
            counts = _STORE_COUNTS if item in STORES else (0, 1)
            yield from self._setting(f"{order} {item.upper()}", item.capitalize(), counts)

    def _new_ship(self) -> Iterator[Choice]:
        name = next(f"S{number}" for number in count(1) if f"S{number}" not in self.view.ships)
        allegiances = partial(self._endings, "SHEET", endings=ALLEGIANCES)
        return self._endings("SHEET", f"SHEET {name}", map(str.upper, HULLS), allegiances)

    def _destinations(self, story: Story) -> Iterator[Choice]:
        for star, (days, _) in journeys(story).items():
            yield from _order(
                self.view, "TRAVEL", star, f"TRAVEL {star}", place=star, note=f"{days:g} days"
            )

    def _route_starts(self) -> Iterator[Choice]:
        for star in STARS:
            yield from _step("ROUTE", star, partial(self._route_ends, star), place=star)

    def _route_ends(self, start: str) -> Iterator[Choice]:
        for star in STARS:
            lengths = partial(
                self._endings, "ROUTE", f"ROUTE {start} {star}", (*_ROUTE_LENGTHS, "NONE")
            )
            yield from _step("ROUTE", star, lengths, place=star)

    def _first_fighters(self, order: str = "FIGHT", label: str = "{}") -> Iterator[Choice]:
        for name, piece in self._people():
            longer = f"{order} {name}"
            if any(self._opponents(f"{longer} VS", "{}")):
                then = partial(self._after_first_fighter, longer)
                yield from _step("FIGHT", label.format(name), then, piece=piece)

    def _after_first_fighter(self, order: str) -> Iterator[Choice]:
        yield from self._opponents(f"{order} VS", "Against {}")
        yield from self._first_fighters(order, "With {}")

    def _opponents(self, order: str, label: str) -> Iterator[Choice]:
        for name, piece in self._people():
            longer = f"{order} {name}"
            if any(self._fight_starts(longer)):
                then = partial(self._after_opponent, longer)
                yield from _step("FIGHT", label.format(name), then, piece=piece)

    def _after_opponent(self, order: str) -> Iterator[Choice]:
        yield from self._fight_starts(order)
        yield from self._opponents(order, "And against {}")

    def _fight_starts(self, order: str) -> Iterator[Choice]:
        note = "damage goes on to the other traits"
        yield from _order(self.view, "FIGHT", "Start", order)
        yield from _order(self.view, "FIGHT", "Start with surprise", f"{order} SURPRISE")
        yield from _order(
            self.view, "FIGHT", "Start, with all traits", f"{order} TRAITS", note=note
        )
        both = f"{order} SURPRISE TRAITS"
        yield from _order(
            self.view, "FIGHT", "Start with surprise, and all traits", both, note=note
        )

    def _next_ships(self, order: str, label: str) -> Iterator[Choice]:
        for name in self.view.ships:
            longer = f"{order} {name}"
            if self._can_start_battle(f"{longer} {square_name(CENTRE)}"):
                squares = partial(_squares, "BATTLE", partial(self._starting_square, longer))
                yield from _step("BATTLE", label.format(name), squares, piece=name)

    def _can_start_battle(self, order: str) -> bool:
        """Whether the order is legal as it is, or with one more ship as an enemy."""
        with_enemy = (f"{order} VS {name} {square_name(CENTRE)}" for name in self.view.ships)
        return is_legal(self.view, order) or any(is_legal(self.view, each) for each in with_enemy)

    def _starting_square(self, order: str, place: str) -> Iterator[Choice]:
        then = partial(self._after_square, f"{order} {place}")
        yield Choice("BATTLE", place, place=place, then=partial(_listed, then))

    def _after_square(self, order: str) -> Iterator[Choice]:
        yield from self._after_heading(order)
        for heading in HOURS:
            then = partial(self._after_heading, f"{order} HEADING {heading}")
            yield from _step("BATTLE", f"Heading {heading}", then)

    def _after_heading(self, order: str) -> Iterator[Choice]:
        yield from self._after_ship(order)
        for speed in _FIRST_SPEEDS:
            then = partial(self._after_ship, f"{order} SPEED {speed}")
            yield from _step("BATTLE", f"Speed {speed}", then)

    def _after_ship(self, order: str) -> Iterator[Choice]:
        yield from _order(
            self.view, "BATTLE", "Start", order, note="lawful ships may not fire first"
        )
        yield from _order(self.view, "BATTLE", "Start at war", f"{order} WAR")
        yield from self._next_ships(f"{order} VS", "Against {}")
        yield from self._next_ships(order, "With {}")
