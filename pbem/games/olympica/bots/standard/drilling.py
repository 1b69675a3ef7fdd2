"""The standard bot's BOAR (11.2)."""

from pbem.games.olympica.board import BELOW, Spot, spot_name
from pbem.games.olympica.position import View
from pbem.games.olympica.rules.movement import move_fault, reach
from pbem.games.olympica.rules.tunnels import drill_fault


def bore(view: View, goals: list[Spot]) -> list[str]:
    """Make for the deep tunnel that is likeliest to hold the generator, and drill it."""
    boar, distance = view.counters.get("B1"), view.board.distance
    deep = [hex_ for hex_, kind in view.tunnels.items() if kind == "deep"]
    if boar is None or not deep or view.ledger.drilled:
        return []

    def remoteness(hex_: Spot) -> float:
        off_goal = min(distance(hex_, goal) for goal in goals)
        cleared = not view.at(hex_ + BELOW)
        return (
            3 * off_goal + cleared + distance(hex_, boar.spot) / 3 + 9 * (hex_ in view.board.rough)
        )

    site, lines = min(deep, key=remoteness), []
    if site != boar.spot and not move_fault(view, boar):
        ends = [end for end in reach(view, boar) if not view.has_enemy(end, boar.side)]
        end = min([boar.spot, *ends], key=lambda hex_: distance(hex_, site) - 1.5 * (hex_ in deep))
        if end != boar.spot:
            view.put(boar._replace(spot=end))
            lines.append(f"MOVE {boar.id} {spot_name(end)}")
    return lines if drill_fault(view) else [*lines, "DRILL"]
