"""What a seat can order next, a step at a time.

Each function lists candidate orders, and `is_legal` keeps those that the order's own code accepts.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from pbem.engine.choices import Choice
from pbem.games.xj7128.catalogue import (
    CREW,
    HULLS,
)
from pbem.games.xj7128.odds import chances, firing_pose, spell_attack, spell_shots, spell_weapon
from pbem.games.xj7128.orders.nouns import reword
from pbem.games.xj7128.orders.sealed import RoundOrders, has_nothing_to_pass
from pbem.games.xj7128.referee_choices import Referee
from pbem.games.xj7128.rules import gunnery
from pbem.games.xj7128.rules.crew import DUTIES
from pbem.games.xj7128.rules.dice import winning_rolls
from pbem.games.xj7128.rules.fight import ESCAPE, gap_to_foes, metres, place_after
from pbem.games.xj7128.rules.fleets import MOST_SHIPS, is_allowed, price_of
from pbem.games.xj7128.rules.movement import Pose, allowed_headings, allowed_speeds, pose_of
from pbem.games.xj7128.rules.sheets import new_ship
from pbem.games.xj7128.space import CENTRE, course
from pbem.games.xj7128.state import (
    REFEREE,
    Battle,
    Fight,
    Fighter,
    FightPlan,
    Identity,
    Move,
    Plan,
    Track,
    View,
)
from pbem.games.xj7128.steps import Steps, listing, offer, square_steps, step
from pbem.games.xj7128.wording import spell_loadout, spell_trait
from pbem.tabletop.squares import distance, square_name

_SHIP_VERBS = (
    "STEER",
    "SPEED",
    "FIRE",
    "DEFEND",
    "MINE",
    "PROBE",
    "DOCK",
    "HAIL",
    "IDENTIFY",
    "SURRENDER",
)

# Where an order takes any name or number, these are offered. Others can be typed.
_PLAYER_NAMES = ("Mira Vance", "Kael", "Tova")
_OWN_TRAITS = ("Piloting", "Medicine", "Languages", "Luck")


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
        found += step("BUY", "Buy your fleet", partial(_purchases, view), note=note)
    if battle := table.battle:
        for track in battle.fleet(seat):
            found += _Ship(view, battle, track).roots()
    if fight := table.fight:
        for fighter in fight.fighters_of(seat):
            found += fighter_choices(view, fight, fighter)
    if seat == REFEREE:
        found += Referee(view).roots()
    elif table.story:
        found += [*_new_character(view), *_duties(view)]
    if not (view.drafting or has_nothing_to_pass(view, seat)):
        found += offer(view, "DONE", "Done", "DONE")
    return found


def _is_seldom(battle: Battle, track: Track, verb: str) -> bool:
    if verb == "HAIL":
        return battle.war
    if verb == "IDENTIFY":
        return not track.answer_by
    return verb in ("SPEED", "MINE", "PROBE", "SURRENDER")


def ship_choices(
    view: View, battle: Battle, track: Track, verbs: Iterable[str] = _SHIP_VERBS
) -> list[Choice]:
    """The first steps of one ship's orders, for those of these verbs that it can use."""
    ship = _Ship(view, battle, track)
    return [choice for verb in verbs for choice in ship.root(verb)]


def _purchases(view: View, fleet: tuple[str, ...] = ()) -> Iterator[Choice]:
    """Each ship that can be added to a fleet. Every step is a whole order."""
    budget = view.table.budget
    drafted = RoundOrders.so_far(view).purchase
    for name, hull in HULLS.items():
        added = (*fleet, name)
        longer = (*drafted, *added)
        if is_allowed(longer, budget):
            ship = new_ship(view.viewer, Identity(name, "lawful"), bought=True)
            note = (
                f"costs {hull.price}, which leaves {budget - price_of(longer)}; structure "
                f"{hull.structure}, {spell_loadout(ship.loadout)}"
            )
            label = f"And a {hull.title}" if fleet else hull.title.capitalize()
            has_room = any(is_allowed((*longer, each), budget) for each in HULLS)
            then = partial(listing, partial(_purchases, view, added)) if has_room else None
            yield Choice("BUY", label, f"BUY {' '.join(added).upper()}", note=note, then=then)


def _off_the_map(ways: list[Choice]) -> list[Choice]:
    """Ways to one square, as buttons: the map cannot tell them apart."""
    return [replace(way, place="") for way in ways]


class _Ship:
    def __init__(self, view: View, battle: Battle, track: Track) -> None:
        self.view = view
        self.battle = battle
        self.track = track
        self.ship = view.ships[track.id]
        self.enemies = sorted(battle.enemies(track.side), key=lambda e: distance(track.at, e.at))
        self.prefix = f"{track.id} " if len(battle.fleet(track.seat)) > 1 else ""

    def roots(self) -> Iterator[Choice]:
        """The first steps for the board, which steers by squares and not by headings."""
        squares: list[Choice] = []
        for verb in _SHIP_VERBS:
            for root in self.root(verb):
                if verb == "STEER":
                    yield replace(root, then=self._squares)
                    squares = [] if self.prefix else self._squares()
                else:
                    yield replace(root, seldom=_is_seldom(self.battle, self.track, verb))
        # The map labels the reach of a lone ship, so those squares can be tapped at once.
        taken = {square_name(track.at) for track in self.battle.flying}
        yield from (each for each in squares if each.place and each.place not in taken)

    def _squares(self) -> list[Choice]:
        """One step for each square in reach, by the slowest way there, as the map labels it."""
        ways: dict[str, list[Choice]] = {}
        for speed in allowed_speeds(self.track, self.ship):
            for heading in allowed_headings(self.track, self.ship):
                label = f"Heading {heading}, speed {speed}"
                order = f"STEER {heading} SPEED {speed}"
                way = self._manoeuvre("STEER", label, order, heading, speed)
                ways.setdefault(way.place, []).append(way)
        found: list[Choice] = []
        for place, same in ways.items():
            listed = partial(_off_the_map, same)
            if not place:
                found.append(Choice("STEER", "Leave the battle", then=listed, seldom=True))
            elif place == square_name(self.track.at):
                found.append(Choice("STEER", "Stop, and turn", place=place, then=listed))
            else:
                found.append(replace(same[0], then=listed, usual_end=True) if same[1:] else same[0])
        return found

    def root(self, verb: str) -> Iterator[Choice]:
        name = self.track.id
        with_steps: dict[str, tuple[str, Steps]] = {
            "STEER": (f"Steer {name}", self._headings),
            "SPEED": (f"Change the speed of {name}", self._speeds),
            "FIRE": (f"Fire with {name}", self._targets),
            "PROBE": (f"Launch a probe from {name}", self._probe_goals),
            "DOCK": (f"Dock {name}", self._stations),
            "HAIL": (f"Hail with {name}", self._hailed),
        }
        is_manoeuvre = verb in ("STEER", "SPEED")
        if is_manoeuvre and RoundOrders.so_far(self.view).plans.get(name, Plan()).action:
            return iter(())
        if verb in with_steps:
            return step(verb, *with_steps[verb], piece=name)
        label, note = {
            "DEFEND": (f"Defend {name}", f"shots at it lose {gunnery.CONFIGURED}"),
            "MINE": (f"Lay a mine with {name}", "where it is now"),
            "IDENTIFY": (f"Identify {name}", "answers a hail, at no cost"),
            "SURRENDER": (f"Surrender {name}", "you lose the ship"),
        }[verb]
        return offer(self.view, verb, label, self.prefix + verb, piece=name, note=note)

    def _headings(self) -> Iterator[Choice]:
        for heading in allowed_headings(self.track, self.ship):
            then = partial(listing, partial(self._speeds, heading))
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
            yield from step(
                "FIRE", enemy.id, weapons, piece=enemy.id, place=place, note=note, mark="attack"
            )

    def _weapons(self, enemy: Track) -> Iterator[Choice]:
        for weapon in self.ship.loadout.weapons:
            order = f"{self.prefix}FIRE {weapon.upper()} AT {enemy.id}"
            yield from offer(
                self.view, "FIRE", weapon.capitalize(), order, note=self._odds(weapon, enemy)
            )

    def _odds(self, weapon: str, enemy: Track) -> str:
        tactics = self.view.table.tactics
        pose = firing_pose(self.view, self.track)
        shot = gunnery.aim(pose, pose_of(enemy))
        chance = chances(self.view, self.track, pose, enemy).get(weapon)
        why = gunnery.why_cannot_fire(self.ship, weapon, shot, tactics)
        now = f"{chance} to hit" if chance else why or "docked"
        return f"range {shot.squares}: {now}; {spell_weapon(self.ship, weapon, tactics)}"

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
            yield from square_steps("PROBE", self._probe)

    def _probe(self, place: str, label: str = "") -> Iterator[Choice]:
        order = f"{self.prefix}PROBE {place}"
        note = "scans a ship in that square"
        return offer(self.view, "PROBE", label or place, order, place=place, note=note)

    def _stations(self) -> Iterator[Choice]:
        note = "in dock it is safe, and is repaired and restocked"
        for other in self.battle.flying:
            order = f"{self.prefix}DOCK {other.id}"
            place = square_name(other.at)
            yield from offer(
                self.view, "DOCK", other.id, order, piece=other.id, place=place, note=note
            )

    def _hailed(self) -> Iterator[Choice]:
        for enemy in self.enemies:
            yield from offer(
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

    def shots(foe: Fighter) -> Iterator[Choice]:
        if not fighter.drawn:
            return
        odds = spell_attack(view, fight, fighter, foe)
        order = f"SHOOT {foe.name}"
        yield from offer(view, "SHOOT", "Stun", named(f"{order} STUN"), note=f"to stun: {odds}")
        yield from offer(view, "SHOOT", "Wound", named(order), note=f"to wound: {odds}")

    def foes() -> Iterator[Choice]:
        for foe in fight.foes(fighter.side):
            note = f"{metres(fighter.at, foe.at):g} m away"
            ways = partial(shots, foe)
            yield from step("SHOOT", foe.name, ways, piece=foe.name, note=note, mark="attack")

    def move(way: Move) -> Iterator[Choice]:
        end = place_after(fight, fighter, character.movement, FightPlan(move=way))
        gap = gap_to_foes(fight, fighter.side, end)
        note = f"to {gap:g} m from a foe"
        if way == "retreat":
            note += f"; at {ESCAPE} m you get away"
        if end != fighter.at:
            label = f"{way.capitalize()} with {name}"
            yield from offer(view, way.upper(), label, named(way.upper()), piece=name, note=note)

    def arms() -> Iterator[Choice]:
        for arm, figures in character.arms.items():
            if arm != fighter.drawn:
                note = f"takes the round; {figures.bonus:+} to hit, {figures.dice}d10"
                yield from offer(
                    view, "READY", arm.capitalize(), named(f"READY {arm.upper()}"), note=note
                )

    return [
        *step("SHOOT", f"Shoot with {name}", foes, piece=name),
        *step("READY", f"Draw a weapon with {name}", arms, piece=name),
        *move("advance"),
        *move("retreat"),
    ]


def _new_character(view: View) -> Iterator[Choice]:
    own = view.character_of(view.viewer)

    def names() -> Iterator[Choice]:
        for name in (*_PLAYER_NAMES, *CREW):
            note = f"play {CREW[name].title} instead" if name in CREW else "or any name you like"
            if name != own:
                yield from offer(view, "CHARACTER", name, f"CHARACTER {name}", note=note)

    def traits() -> Iterator[Choice]:
        for trait in _OWN_TRAITS:
            yield from offer(view, "TRAIT", trait, f"TRAIT {trait}", note="or any word you like")

    yield from step("CHARACTER", "Name or change your character", names, piece=own)
    note = "Mental Status, as often as you like"
    yield from offer(view, "REROLL", "Roll Mental Status again", "REROLL", piece=own, note=note)

    yield from step("TRAIT", "Roll a trait of your own", traits, piece=own)


def _duties(view: View) -> Iterator[Choice]:
    character = view.characters[view.character_of(view.viewer)]

    def duties() -> Iterator[Choice]:
        for duty, (trait, effect) in DUTIES.items():
            note = f"{winning_rolls(character.traits[trait])}% ({spell_trait(trait)}): {effect}"
            yield from offer(view, "CREW", duty.capitalize(), f"CREW {duty.upper()}", note=note)

    return step("CREW", "Choose your duty", duties)
