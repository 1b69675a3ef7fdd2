"""COMPEL (9.5)."""

from collections.abc import Sequence

from pbem.engine.orders import Refused
from pbem.engine.play import Play
from pbem.games.olympica import happenings
from pbem.games.olympica.board import spot_name
from pbem.games.olympica.counters import UN, WEB, Counter
from pbem.games.olympica.orders.move import PathOrder
from pbem.games.olympica.orders.naming import check_in_play, enemy_counter
from pbem.games.olympica.orders.phased import require
from pbem.games.olympica.position import Position, State, View
from pbem.games.olympica.resolve.travel import tell_path, travel
from pbem.games.olympica.rules.compulsion import STEPS, compel_fault, compulsions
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
        raise Refused(self._why_not(position, unit), "9.5", legal, [unit.id, spot_name(end)])

    def _why_not(self, position: Position, unit: Counter) -> str:
        end, name = self.stops[-1], spot_name(self.stops[-1])
        if friend := position.unit_at(end, UN):
            return f"{friend.id} is already in {name}."
        if (distance := position.board.distance(unit.spot, end)) > STEPS:
            return f"{name} is {distance} hexes from {unit.id}, and compulsion reaches {STEPS}."
        if position.has_enemy(end, UN):
            return f"{unit.id} enters a Web counter's hex only when its first step has to."
        way = "that way" if self.stops[1:] else "there"
        bans = "passing no Web counter and never stepping from cliff to cliff"
        return f"{unit.id} cannot get {way} in {STEPS} steps, {bans}."

    def carry_out(self, state: State, plan: Path, play: Play) -> None:
        unit = state.counters[self.unit]
        state.ledger.compelled = True
        tell_path(unit, "is compelled", plan, happenings.COMPEL, play)
        travel(state, unit, plan[1:], happenings.COMPEL, play)
