"""The tips for each phase. A player sees each once, so its words never depend on the position."""

from collections.abc import Iterator

from pbem.engine.report import Tip
from pbem.games.olympica import choices
from pbem.games.olympica.board import is_below
from pbem.games.olympica.counters import BOAR, TANK, UN, WEB, WEB_INFANTRY, kind_of
from pbem.games.olympica.rules.deployment import MOST_ENTRIES, NEAR_GENERATOR
from pbem.games.olympica.rules.forced_moves import STEPS
from pbem.games.olympica.state import Phase
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.report import assault_tip

HOW_TO_WRITE = (
    "Write one order a line, in the order shown: a later phase's order closes the earlier ones. "
    "Send a few at a time, or a whole turn."
)
FACE_DOWN = "The UN sees each face-down counter only as ?, so a dummy looks like the generator."
ROOM_TO_DIG = (
    "A strongpoint never moves, and no tunnel can be dug in its hex. To take the generator "
    "underground later, keep strongpoints off the hexes between it and a tunnel mouth. A unit on "
    "a cliff has half its strength."
)
FIRST_DROPS = (
    "A drop is three units on three hexes that touch. A cliff kills on a 6, and lifters and the "
    "BOAR need clear ground. Units dropped now act freely on turn 1."
)
BEING_SHIFTED = (
    f"The Web may shift a drop that falls within {NEAR_GENERATOR} hexes of the generator. "
    "Each ? may be infantry, a strongpoint, a dummy or the generator."
)
BEING_COMPELLED = (
    f"Each turn the Web may move one of your units up to {STEPS} hexes, even over cliffs, where "
    "it dies on a 6. That stops once you end a turn on the generator."
)
LATER_DROPS = (
    "A unit dropped now may fire but not move. One that lands on a Web counter assaults it."
)
COMPELLING = (
    "COMPEL moves an enemy for you, round your own counters. Each cliff that it enters kills it "
    "on a 6, but it cannot step from cliff to cliff. Any incline or cliff wrecks a lifter. It "
    "keeps its own move."
)
DIGGING = (
    "A deep tunnel must touch another tunnel, so dig a chain from a mouth to the generator, one "
    "line a hex, and add BELOW G to the last. Nothing can fire into a deep tunnel."
)
REINFORCING = (
    f"Up to {MOST_ENTRIES} dead infantry return each turn, far away on the map's edge. "
    "Entering costs one hex of their move. ENTER ALL TOWARD a hex also marches them."
)
ENEMY_RETURNS = (
    f"Up to {MOST_ENTRIES} dead Web infantry return each turn, on the east edge on odd turns "
    "and the west on even. Strongpoints never return."
)
ASSAULTING = (
    "Moving onto an enemy is a close assault, where strength does not count. A unit can be "
    "assaulted only once a phase."
)
THE_BOAR = (
    "The BOAR (B1) cannot be compelled. Next to it, strongpoints are halved, and infantry in a "
    "mouth is not doubled. It can drill down into a deep tunnel, which opens a mouth there."
)
TURNING_UP = "A counter that moves or fires turns face up."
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
FIRING = (
    "Below 2:1 you risk more than you gain. Tanks and strongpoints risk nothing against infantry. "
    "A line can depend on earlier dice: IF W3 is alive THEN FIRE W3 WITH ALL."
)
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
    FIRING: (
        "Below 2:1 you risk more than you gain. Tanks and strongpoints risk nothing against "
        "infantry."
    ),
}
"""Other words for the tips that speak of typing."""


def as_tip(text: str) -> Tip:
    return Tip(text, on_board=_ON_BOARD.get(text))


def turn_tips(view: View) -> Iterator[str]:
    """The tips that belong to no one phase."""
    if view.turn:
        yield HOW_TO_WRITE
    if any(each.dusted for each in view.counters.values()):
        yield BEING_DUSTED


def tips_for(view: View, phase: Phase) -> Iterator[str]:
    """The tips whose subject has come up, in a phase in which the viewer has something to do."""
    match phase:
        case Phase.WEB_SETUP:
            if view.scenario.face_down:
                yield FACE_DOWN
            if view.tunnels_left:
                yield ROOM_TO_DIG
        case Phase.UN_SETUP:
            yield from (FIRST_DROPS, BEING_SHIFTED, BEING_COMPELLED)
        case Phase.UN_DROP:
            yield LATER_DROPS
        case Phase.WEB_COMPEL:
            yield COMPELLING
            if _has_boar(view):
                yield THE_BOAR
        case Phase.WEB_TUNNEL:
            yield DIGGING
        case Phase.WEB_REINFORCE:
            yield REINFORCING
        case Phase.WEB_MOVE:
            yield f"{TURNING_UP} {_assaulting(view)}"
            if _is_near_a_mouth(view):
                yield TANKS_BELOW
        case Phase.UN_MOVE:
            yield from _un_move_tips(view)
        case Phase.WEB_FIRE | Phase.UN_FIRE:
            yield FIRING
        case Phase.UN_DASH:
            yield DASHING


def _un_move_tips(view: View) -> Iterator[str]:
    yield _assaulting(view)
    if choices.lifters(view):
        yield FLYING
    if any(kind_of(each) is WEB_INFANTRY for each in view.dead):
        yield ENEMY_RETURNS
    below = [each for each in view.counters.values() if each.side == WEB and is_below(each.spot)]
    if below:
        yield GOING_BELOW
    if below and _has_boar(view) and "deep" in view.tunnels.values():
        yield DRILLING


def _assaulting(view: View) -> str:
    first = "defender" if view.options.assault_first == "defender" else "attacker"
    return f"{ASSAULTING} The {first} rolls first, and so usually wins.{assault_tip(view)}"


def _has_boar(view: View) -> bool:
    return any(unit.kind is BOAR for unit in view.units(UN))


def _is_near_a_mouth(view: View) -> bool:
    """Whether a UN tank could reach a tunnel mouth in one move."""
    tanks = [unit for unit in view.units(UN) if unit.kind is TANK]
    mouths = [hex_ for hex_, tunnel in view.tunnels.items() if tunnel != "deep"]
    return any(view.board.distance(tank.spot, at) <= TANK.move for tank in tanks for at in mouths)
