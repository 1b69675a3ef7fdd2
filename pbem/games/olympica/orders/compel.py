"""COMPEL (9.5)."""

from collections.abc import Sequence

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.games.olympica import happenings
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import WEB
from pbem.games.olympica.orders.move import PathOrder
from pbem.games.olympica.orders.naming import check_in_play, enemy_counter
from pbem.games.olympica.orders.phased import require
from pbem.games.olympica.position import Position, State, View
from pbem.games.olympica.resolve.travel import tell_path, travel
from pbem.games.olympica.rules.compulsion import compel_fault, compulsions
from pbem.games.olympica.rules.missteps import why_not_compelled
from pbem.games.olympica.rules.movement import Path
from pbem.games.olympica.wording import nearest


class Compel(PathOrder):
    verb, step, sides = "COMPEL", "compel", (WEB,)
    syntax = "COMPEL unit hex [VIA hex…]"
    summary = "The generator moves one UN unit up to 3 hexes, over cliffs if you like."
    examples = ("COMPEL T1 1008", "COMPEL H1 1208 VIA 1109")

    @property
    def actors(self) -> Sequence[str]:
        return ()

    def uses(self) -> Sequence[str]:
        return ("this turn's compulsion",)

    def check(self, view: View) -> None:
        super().check(view)
        check_in_play(view, self.unit)

    def judge(self, position: Position, seat: str) -> Path:
        unit = enemy_counter(position, seat, self.unit)
        require(compel_fault(position, unit))
        *via, end = self.stops
        if path := compulsions(position, unit, via).get(end):
            return path
        ends = compulsions(position, unit)
        choices = nearest(position.board, ends, end)
        legal = f"It can be compelled to {choices}." if ends else "It can be compelled nowhere."
        reason = why_not_compelled(position, unit, self.stops)
        raise Refused(reason, "9.5", legal, [unit.id, spot_name(end)])

    def carry_out(self, state: State, plan: Path, play: Play) -> None:
        unit = state.counters[self.unit]
        state.ledger.compelled = True
        tell_path(unit, "is compelled", plan, happenings.COMPEL, play)
        travel(state, unit, plan[1:], happenings.COMPEL, play)
