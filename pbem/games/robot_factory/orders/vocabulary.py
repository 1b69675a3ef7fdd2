"""The everyday words that the factory's orders may be written in."""

from pbem.engine.english import END_TURN, GOING, SHOOTING
from pbem.engine.vocabulary import Vocabulary
from pbem.games.robot_factory.rules.armies import CALL_SIGNS
from pbem.games.robot_factory.rules.readiness import ROBOT_NAME

VOCABULARY = Vocabulary(
    pieces="|".join([ROBOT_NAME.pattern, *(sign.upper() for sign in CALL_SIGNS)]),
    places=r"[0-7]\d[0-4]\d",
    verbs={
        "MOVE": GOING,
        "PLACE": "TO, AT, PUT, DEPLOY, SET UP, POSITION",
        "OBJECTIVE": "PLACE OBJECTIVE, PUT OBJECTIVE",
        "HOLD": "",
        "BUILD": "",
    },
    attacks={"FIRE": SHOOTING, "ASSAULT": "ASSAULT, ATTACK, CHARGE, STORM"},
    sayings={
        "DONE": END_TURN,
        "PLACE AUTO": "AUTO PLACE, AUTOPLACE, AUTO DEPLOY",
        "ARMY AUTO": "AUTO ARMY",
    },
    kinds={"ROBOT": "R"},
    spellings={"FACTORY": "CENTRE, CENTER", "NONE": "NOTHING", "ALL": "ALL ROBOTS, ALL SQUADS"},
    nouns="SQUARE, SQUAD, SQUADS, RED, BLUE",
    approach="TOWARD",
    free_names=True,
)
