"""TUNNEL (10.1, 10.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.engine.wording import counted, listed
from pbem.engine.words import Words
from pbem.games.olympica import happenings
from pbem.games.olympica.board import BELOW, Spot, Tunnel, hex_of, read_spot
from pbem.games.olympica.counters import WEB, Counter, in_order
from pbem.games.olympica.orders.naming import A_HEX, own_counter, take_ids
from pbem.games.olympica.orders.phased import PhasedOrder
from pbem.games.olympica.position import Position, State
from pbem.games.olympica.rules.tunnels import may_go_below, tunnel_fault, tunnel_sites
from pbem.games.olympica.wording import nearest, with_kind
from pbem.tabletop.hexes import Hex, hex_name


@dataclass(frozen=True)
class Dig(PhasedOrder[list[Counter]]):
    verb, step, sides = "TUNNEL", "tunnel", (WEB,)
    syntax = "TUNNEL hex MOUTH|DEEP [BELOW counter…]"
    summary = "Place a tunnel. BELOW takes counters in that hex underground, still face down."
    examples = ("TUNNEL 1110 MOUTH", "TUNNEL 1111 DEEP BELOW G W3")

    hex: Hex
    kind: Tunnel
    below: tuple[str, ...] = ()

    @classmethod
    def parse(cls, words: Words) -> Self:
        hex_ = hex_of(words.take(read_spot, A_HEX))
        kind: Tunnel = "mouth" if words.expect("MOUTH", "DEEP") == "MOUTH" else "deep"
        below = take_ids(words) if words.accept("BELOW") else ()
        return cls(hex_, kind, tuple(dict.fromkeys(below)))

    @property
    def actors(self) -> Sequence[str]:
        return self.below

    @property
    def spots(self) -> Sequence[Spot]:
        return (self.hex,)

    def judge(self, position: Position, seat: str) -> list[Counter]:
        if fault := tunnel_fault(position, self.hex, self.kind):
            sites = nearest(position.board, tunnel_sites(position, self.kind), self.hex)
            legal = f"A {self.kind} tunnel can go in {sites}." if sites else ""
            raise Refused(
                fault.reason, fault.rule, legal or fault.legal or "There is no such site."
            )
        counters = [own_counter(position, seat, each) for each in self.below]
        for counter in counters:
            if counter not in may_go_below(position, self.hex):
                reason = f"{with_kind(counter.id)} cannot go below in {hex_name(self.hex)}."
                legal = (
                    "BELOW takes counters in that hex, but no lifter and no generator that is held."
                )
                raise Refused(reason, "10.2", legal)
        return counters

    def carry_out(self, state: State, plan: list[Counter], play: Play) -> None:
        state.tunnels[self.hex] = self.kind
        state.tunnels_left -= 1
        for counter in plan:
            state.put(counter._replace(spot=self.hex + BELOW, dusted=False))
        names = in_order(counter.id for counter in plan if not counter.hidden)
        if hidden := sum(counter.hidden for counter in plan):
            names.append(counted(hidden, "face-down counter"))
        what = "a tunnel mouth" if self.kind == "mouth" else "a deep tunnel"
        taking = f", and takes {listed(names)} below" if names else ""
        text = f"The Web digs {what} in {hex_name(self.hex)}{taking}."
        play.announce(text, happenings.TUNNEL, [hex_name(self.hex)])
