"""Reads the names of rooms and pieces, as people type them."""

from pbem.engine.words import Unreadable, Words
from pbem.games.love_bytes.pieces import ANY, ARMORY, LETTERS, NAMED_ROOMS, RANGERS, ROBOTS, ROOMS

_ROOMS = {room.upper(): room for room in ROOMS} | {"ARMOURY": ARMORY}
_SHORT_ROOMS = {room[:3].upper(): room for room in NAMED_ROOMS}
_SORTS = ("RANGER", "ROBOT", "BLIP")

# A and I are blips too, but far more often they are English.
NAMES = "|".join([*_ROOMS, *map(str.upper, RANGERS), *ROBOTS, "[B-HJK]"])


def room(words: Words) -> str:
    while words.accept("INTO", "THE", "ROOM"):
        pass
    if words.peek().isdigit() and words.peek() not in _ROOMS:
        raise Unreadable("The plain rooms are numbered 1 to 8.", meant=True)
    return words.take((_ROOMS | _SHORT_ROOMS).get, "a room: 1 to 8, or a name such as Armory")


def piece(words: Words, among: tuple[str, ...], what: str) -> str:
    words.accept("THE")
    words.accept(*_SORTS)
    return words.take({name.upper(): name for name in among}.get, what)


def wildcard(words: Words) -> str:
    """Take one of `pieces.WILDCARDS`, or give ""."""
    return f"{ANY} {words.accept(*_SORTS)}".strip() if words.accept(ANY) else ""


def mover(words: Words) -> str:
    return piece(words, RANGERS + LETTERS + ROBOTS, "a Ranger, a blip or a robot")


def fighter(words: Words) -> str:
    return piece(words, RANGERS + ROBOTS, "a robot or a Ranger")


def shooter(words: Words, target: str) -> str:
    if target in RANGERS:
        return robot(words)
    return ranger(words) if target in ROBOTS else fighter(words)


def ranger(words: Words) -> str:
    return piece(words, RANGERS, "a Ranger: Red, Blue, Green or Yellow")


def robot(words: Words) -> str:
    return piece(words, ROBOTS, "a robot, R1 to R6")


def blip(words: Words) -> str:
    return piece(words, LETTERS, "a blip, A to K")
