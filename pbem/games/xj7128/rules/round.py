"""One round of ship combat, once every seat's orders are in (3.2 to 3.6)."""

from collections.abc import Sequence
from functools import partial

from pbem.engine.events import Weight
from pbem.engine.play import Play
from pbem.games.xj7128 import events
from pbem.games.xj7128.catalogue import HULLS, WEAPONS
from pbem.games.xj7128.events import audience_of_side
from pbem.games.xj7128.rules import gunnery, sensors
from pbem.games.xj7128.rules.crew import CrewWork, do_duties
from pbem.games.xj7128.rules.dice import average_of, d10s, percentile, spell_roll, succeeds
from pbem.games.xj7128.rules.endings import surrender
from pbem.games.xj7128.rules.engagement import is_fair_game, is_outlaw
from pbem.games.xj7128.rules.movement import pose_of
from pbem.games.xj7128.rules.sheets import DUEL_CREW, repair, restock
from pbem.games.xj7128.space import course
from pbem.games.xj7128.state import REFEREE, Battle, Plan, Probe, State, Track
from pbem.tabletop.squares import Square, distance, square_name

BAYS = 8
_REPAIR_DICE = 2


def _aim(track: Track, target: Track) -> gunnery.Aim:
    return gunnery.aim(pose_of(track), pose_of(target))


class Round:
    def __init__(self, state: State, battle: Battle, play: Play) -> None:
        self.state = state
        self.battle = battle
        self.play = play
        self.work = CrewWork()

    def resolve(self) -> None:
        for track in self.battle.tracks.values():
            track.trail = ()
        sides = self._initiative()
        self.work = do_duties(self.state, self.battle, self.play)
        for side in sides:
            for track in self.battle.flying:
                if track.side == side and not track.fate:
                    self._take_turn(track)
        sensors.fly_probes(self.state, self.battle, self.play)
        for track in self.battle.flying:
            self._answer_hail(track)

    def _plan(self, track: Track) -> Plan:
        return self.state.plans.get(track.id, Plan())

    def _announce(
        self,
        track: Track,
        text: str,
        kind: str,
        squares: Sequence[Square] = (),
        *,
        targets: Sequence[str] = (),
        weight: Weight = Weight.ROUTINE,
    ) -> None:
        """Tell everyone what a ship does. `squares` defaults to the ship's own."""
        places = map(square_name, squares or [track.at])
        self.play.announce(
            text, kind, places, seat=track.seat, actors=[track.id], targets=targets, weight=weight
        )

    def _whisper(
        self,
        track: Track,
        text: str,
        kind: str,
        squares: Sequence[Square] = (),
        *,
        targets: Sequence[str] = (),
        weight: Weight = Weight.ROUTINE,
    ) -> None:
        """Like `_announce`, but only the ship's own side hears it."""
        audience = audience_of_side(self.state.table, track.side)
        places = map(square_name, squares or [track.at])
        self.play.whisper(
            audience,
            text,
            kind,
            places,
            seat=track.seat,
            actors=[track.id],
            targets=targets,
            weight=weight,
        )

    def _initiative(self) -> list[str]:
        """Roll the order of the sides (3.2). The sort keeps the earlier of equal rolls first."""
        rolls = {side: percentile(self.play) for side in self.battle.sides}
        order = sorted(rolls, key=lambda side: -rolls[side])
        told = ", then ".join(f"{side} ({rolls[side]:02})" for side in order)
        self.play.announce(f"Round {self.battle.round}. Initiative: {told}.", events.INITIATIVE)
        return order

    def _take_turn(self, track: Track) -> None:
        plan = self._plan(track)
        was_docked = self.battle.is_docked(track)
        self._act(track, plan)
        if self.battle.is_docked(track):
            if was_docked and not track.fate:
                self._service(track)
            return
        if not track.fate:
            self._move(track)
            sensors.sense(self.state, self.battle, self.play)
        if plan.weapon and not track.fate:
            self._fire(track, plan.weapon, self.battle.tracks[plan.target])

    def _act(self, track: Track, plan: Plan) -> None:
        loadout = self.state.ships[track.id].loadout
        intel = self.state.intel[track.side]
        match plan.action:
            case "dock":
                self._dock(track, self.battle.tracks[plan.station])
            case "steer":
                if self.battle.is_docked(track):
                    self._announce(track, f"{track.id} leaves {track.berth}.", events.DOCKED)
                track.berth = ""
                track.heading = plan.heading or track.heading
                track.speed = track.speed if plan.speed is None else plan.speed
            case "hail" if not (hailed := self.battle.tracks[plan.hailed]).fate:
                hailed.answer_by = hailed.answer_by or self.battle.round + 1
                text = f"{track.id} hails {hailed.id}: identify yourself."
                self._announce(track, text, events.HAIL, [track.at, hailed.at], targets=[hailed.id])
            case "mine" if loadout.has("mine"):
                loadout.spend("mine")
                intel.mines.append(track.at)
                text = f"{track.id} lays a mine in {square_name(track.at)}."
                self._whisper(track, text, events.MINE_LAID)
            case "probe" if loadout.has("probe"):
                loadout.spend("probe")
                intel.probes.append(Probe(track.at, plan.goal, sensors.PROBE_FUEL))
                text = f"{track.id} launches a probe toward {square_name(plan.goal)}."
                self._whisper(track, text, events.PROBE_LAUNCHED, [track.at, plan.goal])
            case "surrender":
                surrender(track, self.play)

    def _dock(self, track: Track, station: Track) -> None:
        """Take a ship into a station's bay (3.11)."""
        if station.fate or len(self.battle.docked_in(station)) >= BAYS:
            text = f"{track.id} cannot dock: {station.id} is {station.fate or 'full'}."
            self._whisper(track, text, events.DOCKED, targets=[station.id])
            return
        track.berth = station.id
        track.at = station.at
        track.speed = 0
        text = f"{track.id} docks in {station.id}."
        self._announce(track, text, events.DOCKED, targets=[station.id], weight=Weight.NOTABLE)

    def _service(self, track: Track) -> None:
        ship = self.state.ships[track.id]
        gained = repair(ship, d10s(self.play, _REPAIR_DICE, secret=True))
        restock(ship, bought=bool(self.state.table.budget))
        text = f"In dock, {track.id} fills its stores, regains {gained} and has {ship.structure}."
        self._whisper(track, text, events.DOCKED)

    def _move(self, track: Track) -> None:
        squares, leaves = course(track.at, track.heading, track.speed)
        if track.speed:
            goal = "the edge" if leaves else square_name(squares[-1])
            text = f"{track.id} flies to {goal}, heading {track.heading} at speed {track.speed}."
        else:
            text = f"{track.id} stays in {square_name(track.at)}, heading {track.heading}."
        self._announce(track, text, events.MOVE, squares)
        track.trail = squares[:1]
        for square in squares[1:]:
            track.at = square
            track.trail += (square,)
            for docked in self.battle.docked_in(track):
                docked.at = square
            self._set_off_mines(track)
            if track.fate:
                return
        if leaves:
            self._leave_quadrant(track)

    def _set_off_mines(self, track: Track) -> None:
        """Attack a ship with each enemy mine in its square (3.5). Tactics do not count."""
        fields = self.state.ships[track.id].loadout.fields
        chance = gunnery.table_chance("mine", fields, self._plan(track).defend)
        for side, intel in self.state.intel.items():
            while side != track.side and track.at in intel.mines and not track.fate:
                intel.mines.remove(track.at)
                roll = percentile(self.play)
                place = square_name(track.at)
                hit = succeeds(roll, chance)
                text = f"A mine goes off in {place} and {'hits' if hit else 'misses'} {track.id}"
                # The event has no seat, because who laid the mine stays secret.
                self.play.announce(
                    f"{text} ({spell_roll(roll)}).",
                    events.MINED,
                    [place],
                    targets=[track.id],
                    weight=Weight.NOTABLE,
                )
                if hit:
                    self._damage(track, "mine", None)

    def _leave_quadrant(self, track: Track) -> None:
        """Take a ship out of the quadrant (3.4), after the free shots of 3.6, which need no arc."""
        for enemy in self.battle.enemies(track.side):
            ship = self.state.ships[enemy.id]
            ranges = ship.loadout.ranges
            weapon = max(ship.loadout.weapons, key=ranges.__getitem__, default="")
            reaches = weapon and ranges[weapon] >= distance(enemy.at, track.at)
            if reaches and is_outlaw(ship) and not (track.fate or self.battle.is_docked(enemy)):
                self._shoot(enemy, weapon, track, "takes a free shot with")
        if not track.fate:
            track.fate = "gone"
            text = f"{track.id} leaves the quadrant, and is out of the battle."
            self._announce(track, text, events.GONE, weight=Weight.MAJOR)

    def _fire(self, track: Track, weapon: str, target: Track) -> None:
        ship = self.state.ships[track.id]
        tactics = self.state.table.tactics
        if not ship.loadout.has(weapon):
            text = f"{track.id} has no {weapon} left to fire."
        elif self.battle.is_docked(target) and not target.fate:
            text = f"{track.id} does not fire: {target.id} is docked."
        elif why := target.fate or gunnery.why_cannot_fire(
            ship, weapon, _aim(track, target), tactics
        ):
            text = f"{track.id} does not fire: {target.id} is {why}."
        else:
            self._shoot(track, weapon, target, "fires")
            return
        self._whisper(track, text, events.NO_SHOT, targets=[target.id], weight=Weight.NOTABLE)

    def _shoot(self, track: Track, weapon: str, target: Track, verb: str) -> None:
        ship = self.state.ships[track.id]
        victim = self.state.ships[target.id]
        ship.loadout.spend(weapon)
        if target.side not in track.fired_on:
            track.fired_on += (target.side,)
        sensors.reveal_identity(self.state, track, self.play)
        crews = ship.crew + self.work.aim[track.id] - self.work.evasion[target.id]
        chance = crews + gunnery.chance(
            ship,
            weapon,
            _aim(track, target),
            victim.identity.hull,
            tactics=self.state.table.tactics,
            fields=victim.loadout.fields,
            configured=self._plan(target).defend,
        )
        needed = self._needed(track, weapon, target)
        roll = percentile(self.play)
        hit = succeeds(roll, chance)
        result = f"{'a hit' if hit else 'a miss'} ({spell_roll(roll)})"
        self._announce(
            track,
            f"{track.id} {verb} its {WEAPONS[weapon].title} at {target.id}, range "
            f"{distance(track.at, target.at)}: {result}. {needed}",
            events.HIT if hit else events.MISS,
            [track.at, target.at],
            targets=[target.id],
            weight=Weight.NOTABLE if hit else Weight.ROUTINE,
        )
        if hit:
            self._damage(target, weapon, track)

    def _needed(self, track: Track, weapon: str, target: Track) -> str:
        """Say what a shot needs, from public facts. Fields, orders and crews are secret (3.5)."""
        table = self.state.table
        ship = self.state.ships[track.id]
        hull = target.identity.hull if target.identity else ""
        chance = partial(
            gunnery.chance, ship, weapon, _aim(track, target), hull, tactics=table.tactics
        )
        if table.refereed or not hull:
            return (
                f"An average crew needs under {chance()} against fields, "
                f"{chance(configured=True)} if the target defends, or {chance(fields=False)} if it "
                "has none."
            )
        # With no referee to change them, fields and crews are as the rules give them.
        crew = DUEL_CREW if table.budget else 0
        if not HULLS[hull].fields:
            return f"It needed under {crew + chance(fields=False)}."
        defended = crew + chance(configured=True)
        return f"It needed under {crew + chance()}, or {defended} if {target.id} defended."

    def _damage(self, track: Track, weapon: str, firer: Track | None) -> None:
        """Roll a hit's damage. The dice are secret, because they would show its structure (3.5)."""
        ship = self.state.ships[track.id]
        dice = WEAPONS[weapon].dice
        damage = d10s(self.play, dice, secret=True)
        ship.structure = max(0, ship.structure - damage)
        track.hits += 1
        track.damage_dice += dice
        places = [square_name(track.at)]
        seat = firer.seat if firer else ""
        actors = [firer.id] if firer else []
        tell = partial(
            self.play.whisper, seat=seat, actors=actors, targets=[track.id], weight=Weight.NOTABLE
        )
        text = f"{track.id} takes {damage} damage, and has {ship.structure} left."
        tell(audience_of_side(self.state.table, track.side), text, events.DAMAGE, places)
        if firer and (firers := audience_of_side(self.state.table, firer.side) - {REFEREE}):
            text = f"{track.id} takes about {average_of(dice)} (a secret {dice}d10)."
            tell(firers, text, events.DAMAGE, places)
        if not ship.structure:
            track.fate = "destroyed"
            self.play.announce(
                f"{track.id} is destroyed.",
                events.DESTROYED,
                places,
                seat=seat,
                actors=actors,
                targets=[track.id],
                weight=Weight.MAJOR,
            )

    def _answer_hail(self, track: Track) -> None:
        """Identify a ship, if it was so ordered. After a late answer it stays fair game (3.6)."""
        if self._plan(track).identify:
            self._announce(track, f"{track.id} identifies itself.", events.HAIL)
            sensors.reveal_identity(self.state, track, self.play)
            if not is_fair_game(self.battle, track):
                track.answer_by = 0
        elif track.answer_by == self.battle.round:
            text = f"{track.id} did not answer the hail. It is fair game: enemies may fire on it."
            self._announce(track, text, events.HAIL, weight=Weight.NOTABLE)
