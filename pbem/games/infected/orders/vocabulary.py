"""The everyday words that Spread the Love's orders may be written in."""

from pbem.engine.english import END_TURN, GOING, SHOOTING
from pbem.engine.vocabulary import Vocabulary
from pbem.games.infected.orders.nouns import FIGURE, SQUAD

_FIGURES = {
    f"{squad}{number}": f"{squad[0]}{number}, {squad} {number}"
    for squad in ("BLUE", "RED", "GREEN", "PURPLE")
    for number in range(1, 10)
}

VOCABULARY = Vocabulary(
    pieces=rf"{FIGURE}|{SQUAD}|GANG|HANDLER|CLIENT",
    places=r"[0-6]\d[0-6]\d",
    verbs={
        "MOVE": f"{GOING}, CRAWL",
        "PLACE": "TO, AT, PUT, DEPLOY, SET UP, POSITION",
        "JUMP": "LEAP, HOP",
        "SMOKE": "THROW SMOKE, POP SMOKE, LAY SMOKE",
        "EXIT": "ESCAPE, LEAVE",
    },
    attacks={"FIRE": SHOOTING, "ATTACK": "ATTACK, BITE, INFECT, ASSAULT, CHARGE"},
    sayings={"DONE": END_TURN, "PLACE AUTO": "AUTO PLACE, AUTOPLACE, AUTO SETUP"},
    kinds={"BUG": "T, H", "TOKEN": "T", "CIVILIAN": "T"},
    spellings={"AP": "", **_FIGURES},
    nouns="SQUARE, SQUAD, TEAM, FIGURE, TROOPER",
    approach="TOWARD",
)
