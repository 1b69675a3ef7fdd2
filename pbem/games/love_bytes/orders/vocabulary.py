"""The everyday words that Love Bytes' orders may be written in."""

from pbem.engine.english import END_TURN, GOING, SHOOTING
from pbem.engine.vocabulary import Vocabulary
from pbem.games.love_bytes.pieces import LETTERS, RANGERS, ROBOTS, ROOMS

_RANGERS = [ranger.upper() for ranger in RANGERS]

VOCABULARY = Vocabulary(
    pieces="|".join([*_RANGERS, *ROBOTS, *LETTERS]),
    places="|".join(room.upper() for room in ROOMS),
    verbs={
        "MOVE": f"{GOING}, ENTER, TAKE, BRING, PUSH",
        "ESCORT": "LEAD, GUIDE, CARRY",
        "FLEE": "TO, RUN, ESCAPE, RETREAT",
        "GIVE": "HAND",
        "DOOR": "SHUT, CLOSE, LOCK, MOVE DOOR, PUT DOOR, PLACE DOOR",
        "PEEK": "LOOK, SCAN",
        "TILE": "LAY, PLACE, PUT",
    },
    attacks={"SHOOT": SHOOTING},
    sayings={"DONE": END_TURN, "SKIP": "SKIP IT, SKIP THIS, SKIP THAT"},
    kinds={
        "RANGER": ", ".join(_RANGERS),
        "ROBOT": "R",
        "BLIP": ", ".join(LETTERS),
        "B": "B, BLUE",
        "G": "G, GREEN",
        "R": "RED",
        "Y": "YELLOW",
    },
    spellings={
        "ARMORY": "ARMOURY, ARM",
        "AIRLOCK": "AIR LOCK, AIR",
        "MEDICAL": "MED, MEDBAY, MED BAY",
        "SECURITY": "SEC",
        "OBSERVATION": "OBS",
    },
    nouns="ROOM, ROOMS",
    implies={"SURVIVOR": "ESCORT", "CAMERA": "GIVE", "BABY": "GIVE"},
    unnamed=("FLEE", "SHOOT", "DOOR", "PEEK"),
)
