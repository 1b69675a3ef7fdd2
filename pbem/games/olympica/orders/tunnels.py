"""TUNNEL (10.1, 10.2), DRILL (11.2) and DEMOLISH (12)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from pbem.engine.events import Weight
from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.wording import counted, listed
from pbem.engine.words import Words
from pbem.games.olympica import events
from pbem.games.olympica.board import BELOW, Spot, Tunnel, hex_of, read_spot, spot_name
from pbem.games.olympica.counters import UN, WEB, Counter, in_order, read_id
from pbem.games.olympica.events import tell
from pbem.games.olympica.orders.groups import Group, Rest
from pbem.games.olympica.orders.move import ChangeLevel
from pbem.games.olympica.orders.nouns import A_HEX, A_UNIT, own_counter
from pbem.games.olympica.orders.phased import PhasedOrder, require
from pbem.games.olympica.rules.casualties import remove_dummy, turn_up
from pbem.games.olympica.rules.travel import tell_path, travel
from pbem.games.olympica.rules.tunnels import (
    demolition_exits,
    demolition_fault,
    drill_fault,
    may_go_below,
    tunnel_fault,
    tunnel_sites,
)
from pbem.games.olympica.state import Position, State
from pbem.games.olympica.wording import nearest, spot_list, with_kind
from pbem.tabletop.hexes import Hex, hex_name


@dataclass(frozen=True)
class Dig(PhasedOrder[list[Counter]]):
    verb = "TUNNEL"
    step = "tunnel"
    sides = (WEB,)
    syntax = "TUNNEL hex MOUTH|DEEP [BELOW group]"
    summary = "Place a tunnel. BELOW takes counters in that hex underground, still face down."
    examples = ("TUNNEL 1110 MOUTH", "TUNNEL 1111 DEEP BELOW G W3")

    hex: Hex
    kind: Tunnel
    below: Group

    @classmethod
    def parse(cls, words: Words) -> Self:
        hex_ = hex_of(words.take(read_spot, A_HEX))
        kind: Tunnel = "mouth" if words.expect("MOUTH", "DEEP") == "MOUTH" else "deep"
        below = Group.take(words) if words.accept("BELOW") else Group()
        return cls(hex_, kind, below)

    @property
    def actors(self) -> Sequence[str]:
        return self.below.among(())

    @property
    def spots(self) -> Sequence[Spot]:
        return (self.hex,)

    def make_plan(self, position: Position, seat: str) -> list[Counter]:
        if fault := tunnel_fault(position, self.hex, self.kind):
            sites = nearest(position.board, tunnel_sites(position, self.kind), self.hex)
            legal = f"A {self.kind} tunnel can go in {sites}." if sites else ""
            raise Refused(
                fault.reason, fault.rule, legal or fault.legal or "There is no such site."
            )
        able = may_go_below(position, self.hex)
        below = self.below.among(each.id for each in able)
        counters = [own_counter(position, seat, each) for each in below]
        for counter in counters:
            if counter not in able:
                reason = f"{with_kind(counter.id)} cannot go below in {hex_name(self.hex)}."
                legal = (
                    "BELOW takes counters in that hex, but no lifter and no generator that is held."
                )
                raise Refused(reason, "10.2", legal)
        return counters

    def _sent_below(self, state: State, play: Play) -> list[Counter]:
        """The counters in its hex that a later line of the mail sends underground."""
        later = Rest.of(play, self).later
        groups = [it.group for it in later if isinstance(it, ChangeLevel) and it.goes_below]
        able = may_go_below(state, self.hex)
        return [each for each in able if any(each.id in group for group in groups)]

    def carry_out(self, state: State, plan: list[Counter], play: Play) -> None:
        plan = plan + [each for each in self._sent_below(state, play) if each not in plan]
        state.tunnels[self.hex] = self.kind
        state.tunnels_left -= 1
        for counter in plan:
            state.put(counter._replace(spot=self.hex + BELOW, dusted=False))
        face_up = in_order(counter.id for counter in plan if not counter.hidden)
        names = face_up.copy()
        if hidden := sum(counter.hidden for counter in plan):
            names.append(counted(hidden, "face-down counter"))
        what = "a tunnel mouth" if self.kind == "mouth" else "a deep tunnel"
        taking = f", and takes {listed(names)} below" if names else ""
        text = f"The Web digs {what} in {hex_name(self.hex)}{taking}."
        places = [hex_name(self.hex)]
        play.announce(text, events.TUNNEL, places, seat=WEB, targets=face_up, weight=Weight.NOTABLE)


_WORKS_FROM = 4


@dataclass(frozen=True)
class Drill(PhasedOrder[None]):
    verb = "DRILL"
    step = "move"
    sides = (UN,)
    syntax = "DRILL [hex]"
    summary = "The BOAR drills into the deep tunnel under it. On 4–6 that becomes a mouth."
    examples = ("DRILL", "DRILL 1111")

    hex: Hex | None = field(default=None, compare=False)
    """Where the player takes the BOAR to be."""

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.accept("B1", "BOAR")
        spot = words.maybe(read_spot)
        return cls(None if spot is None else hex_of(spot))

    @property
    def actors(self) -> Sequence[str]:
        return ("B1",)

    def make_plan(self, position: Position, seat: str) -> None:
        boar = position.counters.get("B1")
        if boar and self.hex not in (None, boar.spot):
            assert self.hex is not None
            name = hex_name(self.hex)
            reason = f"The BOAR is in {spot_name(boar.spot)}, and drills only where it stands."
            fix = f"MOVE B1 {name}; DRILL"
            raise Refused(reason, "11.2", "Move it first.", ["B1"], suggestion=fix)
        require(drill_fault(position))

    def carry_out(self, state: State, plan: None, play: Play) -> None:
        hex_ = state.counters["B1"].spot
        state.ledger.drilled = True
        die = play.roll()
        if die >= _WORKS_FROM:
            state.tunnels[hex_] = "drilled"
        end = "the tunnel is now a mouth" if die >= _WORKS_FROM else "it fails"
        text = f"The BOAR drills in {spot_name(hex_)} and rolls {die}, needing 4–6: {end}."
        weight = Weight.MAJOR if die >= _WORKS_FROM else Weight.NOTABLE
        tell(play, text, events.DRILL, [hex_], [state.counters["B1"]], weight=weight)
        if die < _WORKS_FROM:
            play.upset(spot_name(hex_ + BELOW))


@dataclass(frozen=True)
class Demolish(PhasedOrder[None]):
    verb = "DEMOLISH"
    step = "fire"
    syntax = "DEMOLISH unit hex"
    summary = "With demolition=on, destroy a unit's tunnel on 4–6. It steps to the hex named."
    examples = ("DEMOLISH W1 1109",)

    unit: str
    exit: Spot

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(words.take(read_id, A_UNIT), words.take(read_spot, A_HEX))

    @property
    def actors(self) -> Sequence[str]:
        return (self.unit,)

    @property
    def spots(self) -> Sequence[Spot]:
        return (self.exit,)

    def uses(self) -> Sequence[str]:
        return (f"{self.unit}'s fire",)

    def needs(self, unit_id: str, step: str) -> bool:
        return unit_id == self.unit and step in ("move", "fire")

    def make_plan(self, position: Position, seat: str) -> None:
        unit = own_counter(position, seat, self.unit)
        require(demolition_fault(position, unit))
        exits = demolition_exits(position, unit)
        name = spot_name(self.exit)
        if self.exit not in exits:
            legal = f"It can step to {spot_list(exits, 'or')}." if exits else "None is free."
            raise Refused(f"{name} is not a free hex touching {unit.id}.", "12", legal, [name])

    def carry_out(self, state: State, plan: None, play: Play) -> None:
        unit = turn_up(state, state.counters[self.unit], play)
        name = spot_name(unit.spot)
        state.ledger.fired.append(unit.id)
        die = play.roll()
        end = "the tunnel is destroyed" if die >= _WORKS_FROM else "it fails"
        text = f"{unit.id} tries to demolish {name} and rolls {die}, needing 4–6: {end}."
        tell(play, text, events.DEMOLISH, [unit.spot], [unit], weight=Weight.NOTABLE)
        play.upset(unit.id, name, spot_name(hex_of(unit.spot)), spot_name(self.exit))
        if die < _WORKS_FROM:
            return
        del state.tunnels[hex_of(unit.spot)]
        for other in in_order(each.id for each in state.at(unit.spot) if each.id != unit.id):
            remove_dummy(state, state.counters[other], play)
        state.ledger.moved.append(unit.id)
        tell_path(unit, "steps", (unit.spot, self.exit), events.MOVE, play)
        travel(state, unit, [self.exit], events.MOVE, play)
