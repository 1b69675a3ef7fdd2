"""The kinds of event, and the small change of wording."""

from pbem.games.infected.forces import SIDES
from pbem.tabletop.squares import Square, square_name

MOVE, STRIKE, REVEAL, TURN = "move", "strike", "reveal", "turn"
"""Each place of a MOVE is a path. Each of a STRIKE is a line of attack, or a square of death."""
PLACED, SET_UP = "placed", "set up"


def place(*squares: Square) -> str:
    return " ".join(map(square_name, squares))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def side_does(side: str, verb: str) -> str:
    """As in "PetroCorp wins" and "The Infected win"."""
    plural = SIDES[side].endswith(("Infected", "bugs"))
    return f"{capital(SIDES[side])} {verb}{'' if plural else 's'}"
