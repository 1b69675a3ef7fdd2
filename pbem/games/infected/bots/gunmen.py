"""How the standard bot plays troopers, gangers and bodyguards."""

from pbem.games.infected.bots.walking import walk
from pbem.games.infected.figures import Figure
from pbem.games.infected.forces import AP, INCHES, UCS
from pbem.games.infected.rules.moving import walkable
from pbem.games.infected.rules.readiness import enemies
from pbem.games.infected.rules.shooting import gun_of, needed
from pbem.games.infected.view import View
from pbem.tabletop.squares import Square, distance

_WEIGHED = 3
"""How many enemies a gunman considers."""
_GOOD_SHOT = 5
"""A gunman who hits on this or less stands and fires twice."""


def gunmen_orders(view: View, gunmen: list[Figure]) -> list[str]:
    """Move everyone, then fire at any bug that is leaving, and then at the nearest."""
    moves = [line for gunman in gunmen for line in _take_position(view, gunman)]
    # Moves to chosen squares go first, so that no other figure stops on one of them.
    lines = sorted(moves, key=lambda line: "KEEP" in line)
    for bug in (each for each in view.figures.values() if each.exiting and each.is_bug):
        if firers := [each.name for each in gunmen if _odds(view, each, each.square, bug)]:
            lines += [f"FIRE {' '.join(firers)} AT {bug.name}"] * 2
    names = " ".join(gunman.name for gunman in gunmen)
    volley = f"FIRE {names} AT NEAREST{' BUG' if view.options.sweep else ''}"
    return [*lines, volley, volley] if gunmen else []


def _odds(view: View, gunman: Figure, start: Square, target: Figure) -> int:
    """Count the faces of a die that would hit."""
    if target.hidden or gunman.ap < AP.fire or target.name == view.client:
        return 0
    if distance(start, target.square) > gun_of(gunman).reach:
        return 0
    return 7 - needed(view, gunman, start, target) if view.sight.sees(start, target.square) else 0


def _take_position(view: View, gunman: Figure) -> list[str]:
    client = view.figures.get(view.client)
    if gunman.side == UCS and client and distance(gunman.square, client.square) > INCHES.escort:
        return _advance(gunman, client, 0)
    targets = enemies(view, gunman, bugs_only=view.options.sweep)
    targets = sorted(targets, key=lambda each: (not each.exiting, each.hidden))[:_WEIGHED]
    if targets and targets[0].exiting:
        targets = [each for each in targets if each.exiting]

    def worth(square: Square) -> int:
        return max((_odds(view, gunman, square, each) for each in targets), default=0)

    if not targets or gunman.side == UCS or worth(gunman.square) >= 7 - _GOOD_SHOT:
        return []
    known = gunman.ap > AP.fire and not targets[0].hidden
    best = max(walkable(view, gunman, gunman.ap - AP.fire), key=worth) if known else gunman.square
    if worth(best):
        return walk(gunman, best)
    return _advance(gunman, targets[0], AP.fire if targets[0].hidden else 0)


def _advance(gunman: Figure, goal: Figure, keep: int) -> list[str]:
    gunman.ap = keep
    return [f"MOVE {gunman.name} TOWARD {goal.name} KEEP {keep}"]
