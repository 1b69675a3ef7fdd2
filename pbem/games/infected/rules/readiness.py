"""Whether a figure may act, and at whom."""

from pbem.engine.orders import Refused
from pbem.games.infected.figures import Figure
from pbem.games.infected.forces import UCS
from pbem.games.infected.state import State
from pbem.tabletop.squares import distance


def check_ready(figure: Figure, cost: int, deed: str) -> None:
    name = figure.name
    if figure.exiting:
        raise Refused(f"{name} is waiting to leave, and takes no more orders.", "2.7", about=[name])
    if figure.idle:
        why, rule = ("routed", "2.6")
        if figure.role == "hatchling":
            why, rule = "has only just been infected", "3.3"
        raise Refused(f"{name} {why}, and cannot act now.", rule, "Leave it out.", [name])
    if figure.ap < cost:
        legal = f"To save AP on the way, end a MOVE TOWARD with KEEP {cost}."
        raise Refused(f"{name} has {figure.ap} AP, and {deed} takes {cost}.", "2.2", legal, [name])


def enemies(state: State, figure: Figure, bugs_only: bool = False) -> list[Figure]:
    """Those whom NEAREST may mean, in its order: never a known civilian, nor UCS's own client."""
    commander = state.commander(figure)
    friends = (figure.side, commander)
    spared = state.client if commander == UCS else ""
    found = [
        other
        for other in state.figures.values()
        if other.side not in friends
        and other.name != spared
        and (other.hidden or (other.is_bug if bugs_only else not other.is_civilian))
    ]
    return sorted(found, key=lambda other: (distance(figure.square, other.square), other.square))


def check_foe(attacker: Figure, target: Figure) -> None:
    if target.side == attacker.side and not (attacker.is_bug and target.is_civilian):
        reason = f"{target.name} is on the same side as {attacker.name}."
        raise Refused(reason, legal="Name an enemy, or NEAREST.", about=[target.name])
