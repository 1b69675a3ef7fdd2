"""The everyday words that XJ7128's orders may be written in."""

from pbem.engine.english import END_TURN, SHOOTING
from pbem.engine.vocabulary import Vocabulary

VOCABULARY = Vocabulary(
    pieces=r"S\d{1,2}|ZATHOX",
    places=r"\d{4}",
    verbs={
        "STEER": "TURN TO, HEAD, COURSE, SET COURSE, CHANGE COURSE, SET HEADING",
        "SPEED": "ACCELERATE TO, SLOW TO, SLOW DOWN TO, SPEED UP TO, SET SPEED",
        "DEFEND": "RAISE SHIELDS, RAISE FIELDS, SHIELDS UP",
        "MINE": "LAY MINE, DROP MINE, LAY A MINE, DROP A MINE",
        "PROBE": "LAUNCH PROBE, SEND PROBE",
        "IDENTIFY": "",
        "SURRENDER": "",
        "READY": "DRAW",
    },
    attacks={"FIRE": f"{SHOOTING}, LAUNCH", "SHOOT": SHOOTING, "HAIL": "HAIL"},
    sayings={"DONE": END_TURN, "MINE": "LAY A MINE, LAY MINE, DROP A MINE, DROP MINE"},
    spellings={
        **dict.fromkeys(("LASER", "BALLISTIC", "MASER", "VORTEX", "ROCKET", "O'CLOCK"), ""),
        **dict.fromkeys(("PISTOL", "RIFLE", "HELMET", "NORTH", "EAST", "SOUTH", "WEST"), ""),
        "TORPEDO": "TORP",
    },
    nouns="SHIP, SQUARE, HIS, HER, ITSELF",
    free_names=True,
)
