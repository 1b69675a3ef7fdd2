"""The random bot. It never surrenders, and it stays in the quadrant if it can."""

from functools import partial
from random import Random

from pbem.engine.choices import Choice, complete_choices, random_choice
from pbem.engine.game import Prompt
from pbem.games.xj7128.bots.standard import is_safe, play_adventure
from pbem.games.xj7128.choices import Manoeuvre, choices, fighter_choices, ship_choices
from pbem.games.xj7128.space import course
from pbem.games.xj7128.state import REFEREE, Battle, Ship, Track, View

_SELDOM = 0.1
"""How often a ship identifies itself, and how often it acts in another way than to steer."""


def random_bot(view: View, prompt: Prompt, rng: Random) -> list[str]:
    table = view.table
    seat = prompt.seat
    if table.buying:
        return [random_choice(choices(view), rng).order]
    if battle := table.battle:
        return [line for track in battle.fleet(seat) for line in _ship(view, battle, track, rng)]
    if fight := table.fight:
        offered = [fighter_choices(view, fight, each) for each in fight.fighters_of(seat)]
        return [random_choice(roots, rng).order for roots in offered if roots] or ["DONE"]
    if seat == REFEREE:
        return play_adventure(view, rng)
    return [random_choice(choices(view), rng).order]


def _ship(view: View, battle: Battle, track: Track, rng: Random) -> list[str]:
    roots = partial(ship_choices, view, battle, track)
    if rng.random() < _SELDOM and not course(track.at, track.heading, 2 * track.speed).leaves:
        picked = [random_choice(roots(["HAIL", "PROBE", "MINE"]), rng)]
    else:
        [steer] = roots(["STEER"])
        picked = [_manoeuvre(steer, view.ships[track.id], rng)]
    if guns := list(complete_choices(roots(["FIRE", "DEFEND"]))):
        picked.append(rng.choice(guns))
    if rng.random() < _SELDOM:
        picked += roots(["IDENTIFY"])
    return [choice.order for choice in picked]


def _manoeuvre(steer: Choice, ship: Ship, rng: Random) -> Choice:
    """A safe manoeuvre if there is one, or else the slowest that stays in the quadrant, or any."""
    headings = list(steer.steps())
    rng.shuffle(headings)
    for heading in headings:
        speeds = list(heading.steps())
        rng.shuffle(speeds)
        for choice in speeds:
            if isinstance(choice, Manoeuvre) and choice.pose and is_safe(choice.pose, ship):
                return choice
    slowest = [heading.steps()[0] for heading in headings]
    return next((choice for choice in slowest if choice.place), slowest[0])
