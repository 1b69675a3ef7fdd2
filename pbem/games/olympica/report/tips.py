"""The tips for a turn. A player sees each once, so its words never depend on the position."""

from collections.abc import Collection

from pbem.engine.report import Tip
from pbem.games.olympica import choices
from pbem.games.olympica.board import BELOW, is_below
from pbem.games.olympica.counters import (
    BOAR,
    HEAVY,
    STRONGPOINT,
    TANK,
    UN,
    WEB,
    WEB_INFANTRY,
    kind_of,
)
from pbem.games.olympica.report.attacks import is_near_enemy
from pbem.games.olympica.rules.deployment import MOST_ENTRIES, NEAR_GENERATOR
from pbem.games.olympica.rules.forced_moves import STEPS
from pbem.games.olympica.rules.tunnels import deep_tunnels, open_mouths
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.report import assault_tip

_FIRST_TIPS = 3
_MORE_A_TURN = 2

HOW_TO_WRITE = (
    "Write one order a line, in the order shown: a later phase's order closes the earlier ones. "
    "Send a few at a time, or a whole turn."
)
FACE_DOWN = "The UN sees each face-down counter only as ?, so a dummy looks like the generator."
ROOM_TO_DIG = (
    "A strongpoint never moves, and no tunnel can be dug in its hex. To take the generator "
    "underground later, keep strongpoints off the hexes between it and a tunnel mouth. A unit on "
    "a cliff has half its strength. Infantry may start below a mouth, where it blocks the tunnel."
)
FIRST_DROPS = (
    "A drop is three units on three hexes that touch. A cliff kills on a 6, and any incline or "
    "cliff wrecks a lifter or the BOAR. Units dropped now act freely on turn 1, but the Web goes "
    f"first, and its strongpoints fire {STRONGPOINT.range} hexes."
)
BEING_SHIFTED = (
    f"The Web may shift a drop that falls within {NEAR_GENERATOR} hexes of the generator, even "
    "onto ground that wrecks a lifter or the BOAR. "
    "Each ? may be infantry, a strongpoint, a dummy or the generator. The Web may take the "
    "generator into a deep tunnel, which you reach by a mouth, or by drilling with the BOAR."
)
BEING_COMPELLED = (
    f"Each turn the Web may move one of your units up to {STEPS} hexes. A cliff kills it on a 6, "
    "and any incline or cliff wrecks a lifter, so keep lifters in reserve or far from those. That "
    "stops once you end a turn on the generator. The Web also picks where your units retreat."
)
LATER_DROPS = (
    "A unit dropped now may fire, but not move, ride or drill. One that lands on a Web counter "
    "assaults it."
)
COMPELLING = (
    "COMPEL moves an enemy for you, round your own counters. Each cliff that it enters kills it "
    "on a 6, but it cannot step from cliff to cliff. Any incline or cliff wrecks a lifter. It "
    "keeps its own move. You lose this for good once the UN ends a turn on the generator."
)
DIGGING = (
    "A deep tunnel must touch another tunnel, so dig a chain from a mouth to the generator, one "
    "line a hex, and add BELOW G to the last. Nothing can fire into a deep tunnel."
)
REINFORCING = (
    f"Up to {MOST_ENTRIES} dead infantry return each turn, on the east edge on odd turns and the "
    "west on even. Entering costs one hex of their move. ENTER ALL TOWARD a hex also marches them."
)
ENEMY_RETURNS = (
    f"Up to {MOST_ENTRIES} dead Web infantry return each turn, on the east edge on odd turns "
    "and the west on even. Strongpoints never return."
)
ASSAULTING = (
    "Moving onto an enemy is a close assault, where strength does not count. A unit can be "
    "assaulted only once a phase."
)
_DEFENDER_FIRST = (
    "The defender rolls first, so the attacker wins only 1 time in 9, or 1 in 5 underground. "
    "Both die about 1 time in 5."
)
_ATTACKER_FIRST = "The attacker rolls first, and so usually wins. Both die about 1 time in 5."
THE_BOAR = (
    "The BOAR (B1) cannot be compelled. Next to it, strongpoints are halved, and infantry in a "
    "mouth is not doubled. It can drill down into a deep tunnel, which opens a mouth there."
)
TURNING_UP = "A counter that moves or fires turns face up, so the UN learns what it is."
FLYING = (
    "A lifter carries 50 CS: five heavy infantry, or two tanks. It loads and lands only on "
    "clear hexes. With TOWARD, the judge plans the whole flight."
)
GOING_BELOW = (
    "Infantry and tanks can enter a tunnel, but only by a mouth: move to its hex number with a U. "
    "Lifters and the BOAR cannot. Nothing fires into or out of a deep tunnel."
)
TANKS_BELOW = "UN tanks can enter tunnels, as infantry can. A unit in the tunnel blocks the way."
DRILLING = (
    "The generator may be in a deep tunnel, and to hold it you must be down there too. Go in by "
    "a mouth, or move the BOAR onto that hex and write DRILL on the next line: 4–6 opens a mouth."
)
_RISKS = (
    "Even at 4:1, one roll in six is an exchange, which kills some of your firers too. "
    "Tanks and strongpoints risk nothing against infantry."
)
FIRING = {
    side: f"{_RISKS} A line can depend on earlier dice: IF {it} is alive THEN FIRE {it} WITH ALL."
    for side, it in ((UN, "W3"), (WEB, "H3"))
}
FIGURES = {
    side: (
        f"In the lists of forces, {cs}/2/3 is a combat strength (CS) of {cs}, a range of 2 hexes "
        "and a move of 3. A unit with its CS in brackets never fires."
    )
    for side, cs in ((UN, HEAVY.strength), (WEB, WEB_INFANTRY.strength))
}
BEING_DUSTED = (
    "DUST is a result of fire, marked D on the map. A DUSTed unit cannot move, and is at half "
    "strength, until its own side has had its next chance to fire."
)
DASHING = "A dash comes after fire, so it can take a hex that your fire has just cleared."

_ON_BOARD = {
    HOW_TO_WRITE: "Give orders phase by phase: a later phase's order closes the earlier ones.",
    DIGGING: (
        "A deep tunnel must touch another tunnel, so dig a chain from a mouth to the generator, "
        "and take it below with the last. Nothing can fire into a deep tunnel."
    ),
    GOING_BELOW: (
        "Infantry and tanks can enter a tunnel, but only by a mouth. Lifters and the BOAR cannot. "
        "Nothing fires into or out of a deep tunnel."
    ),
    DRILLING: (
        "The generator may be in a deep tunnel, and to hold it you must be down there too. Go in "
        "by a mouth, or move the BOAR onto that hex and drill: 4–6 opens a mouth."
    ),
    **dict.fromkeys(FIRING.values(), _RISKS),
}
"""Other words for the tips that speak of typing."""


def as_tip(text: str) -> Tip:
    return Tip(text, on_board=_ON_BOARD.get(text))


def tips_now(view: View, steps: Collection[str]) -> list[Tip]:
    """The most useful tips for a turn in which the viewer has something to do in these steps.

    The judge leaves out those that a player has had. The list may be longer each turn, so the
    less useful ones wait for a later report.
    """
    most = _FIRST_TIPS + _MORE_A_TURN * max(0, view.turn - 1)
    subjects = _turn_subjects(view, steps) if view.turn else _setup_subjects(view)
    return [as_tip(text) for text, has_come_up in subjects.items() if has_come_up][:most]


def _setup_subjects(view: View) -> dict[str, bool]:
    if view.viewer == UN:
        return dict.fromkeys((FIRST_DROPS, BEING_SHIFTED, BEING_COMPELLED), True)
    return {
        FACE_DOWN: view.scenario.face_down,
        ROOM_TO_DIG: bool(view.tunnels_left),
        FIGURES[WEB]: True,
    }


def _turn_subjects(view: View, steps: Collection[str]) -> dict[str, bool]:
    """Each tip, the most useful first, and whether its subject has come up."""
    side = view.viewer
    units = view.units(side)
    un_moves = side == UN and "move" in steps
    web_moves = side == WEB and "move" in steps
    below = [each for each in view.counters.values() if each.side != side and is_below(each.spot)]
    has_boar = any(unit.kind is BOAR for unit in view.units(UN))
    return {
        HOW_TO_WRITE: True,
        DIGGING: "tunnel" in steps,
        COMPELLING: "compel" in steps,
        _assaulting(view): "move" in steps and any(is_near_enemy(view, each) for each in units),
        THE_BOAR: side == WEB and has_boar,
        FIRING[side]: "fire" in steps,
        LATER_DROPS: "drop" in steps,
        TURNING_UP: web_moves and any(each.hidden for each in units),
        GOING_BELOW: un_moves and bool(below),
        ENEMY_RETURNS: side == UN and any(kind_of(each) is WEB_INFANTRY for each in view.dead),
        DRILLING: un_moves
        and has_boar
        and any(it.spot - BELOW in deep_tunnels(view) for it in below),
        FLYING: un_moves and bool(choices.lifters(view)),
        REINFORCING: "reinforce" in steps,
        BEING_DUSTED: any(each.dusted for each in view.counters.values()),
        FIGURES[side]: True,
        DASHING: "dash" in steps,
        TANKS_BELOW: web_moves and _has_tank_near_a_mouth(view),
    }


def _assaulting(view: View) -> str:
    chances = _DEFENDER_FIRST if view.options.assault_first == "defender" else _ATTACKER_FIRST
    return f"{ASSAULTING} {chances}{assault_tip(view)}"


def _has_tank_near_a_mouth(view: View) -> bool:
    """Whether a UN tank could reach a tunnel mouth in one move."""
    tanks = [unit for unit in view.units(UN) if unit.kind is TANK]
    mouths = open_mouths(view)
    return any(view.board.distance(tank.spot, at) <= TANK.move for tank in tanks for at in mouths)
