"""The everyday words that Olympica's orders may be written in."""

from pbem.engine.english import END_TURN, GOING, SHOOTING
from pbem.engine.vocabulary import Vocabulary
from pbem.games.olympica.orders.idioms import IDIOMS
from pbem.games.olympica.rules.deployment import DROP_SIZE

VOCABULARY = Vocabulary(
    pieces=r"[HLTFBWSD]\d{1,2}|G",
    places=r"[0-4]?\d[0-3]\dU?",
    verbs={
        "MOVE": (
            f"{GOING}, DRIVE, ROLL, PUT, PUSH, RUSH, PULL, MOVE UP, FALL BACK, PULL BACK, "
            "WITHDRAW, RETREAT, RETIRE, CLIMB, HOP, DUCK, RACE, COME, BRING, BRING UP, TAKE, "
            "OCCUPY, SECURE, SHIFT, SWING, DISPLACE, PRESS ON, PUSH ON, PUSH UP, PULL OUT, "
            "FLEE, RETURN, HIDE, PLUG, GARRISON, SIT ON TOP OF, STAND ON TOP OF, CATCH UP, "
            "MOVE TO GUARD, MOVE TO BLOCK, GET OUT, MOVE ON TOP OF, TAKE UP POSITION, "
            "TAKE POSITION, FILL THE GAP, CLOSE THE GAP, GET, NUDGE, TUCK, COME DOWN TO, "
            "GO ON TOP OF, GET CLEAR, STEP ASIDE, MOVE ASIDE, MAKE WAY, MAKE ROOM, SCRAMBLE, "
            "SCURRY, HUSTLE, TRUNDLE, CROSS, SIDESTEP, SIDLE, TROT, JOG"
        ),
        "PLACE": (
            "TO, AT, PUT, DEPLOY, SET UP, SETUP, POSITION, HIDE, GO, STICK, SPREAD, SCATTER, TUCK, "
            "COME BACK, RETURN, BRING BACK, SHIFT"
        ),
        "DROP": (
            "TO, AIRDROP, DEPLOY, LAND, INSERT, COME DOWN, BRING DOWN, PUT DOWN, PUT, BRING, "
            "BRING IN, SEND, SEND IN, SET, COME IN, SCATTER, SPREAD, MAKE A DROP, CALL IN"
        ),
        "RETREAT": "TO, FALL BACK, PULL BACK, WITHDRAW, PUSH, SEND",
        "COMPEL": (
            "TO, FORCE, PULL, DRAG, PUSH, SHOVE, SEND, WALK, MARCH, DRIVE, LURE, MIND CONTROL, "
            "CRASH, WRECK, STEER, YANK, HAUL, THROW, TUMBLE, DUMP, DRAW"
        ),
        "ENTER": (
            "TO, AT, BRING, BRING BACK, BRING ON, BRING IN, REINFORCE, RETURN, DEPLOY, COME BACK, "
            "COME ON, COME IN, ARRIVE, RESPAWN, REVIVE"
        ),
        "SHIFT": "TO, DIVERT, DEFLECT, PUSH, SHOVE, NUDGE, BUMP",
        "DASH": "SPRINT, MAKE A DASH, MAKE THE DASH",
        "FLY": "FLY ON, LAND, PARK, HOVER",
        "HOLD": (
            "HOLD POSITION, STAY, STAY PUT, STAND FAST, SIT TIGHT, WAIT, KEEP, STAND, SIT, SAVE, "
            "STAND STILL, STAY STILL, HOLD STILL, HOLD GROUND, STAND PAT, STAND FIRM, LEAVE, DIG IN"
        ),
        "EVACUATE": "EVAC",
        "TUNNEL": "DIG, PLACE TUNNEL, BUILD TUNNEL, BUILD, EXTEND, OPEN, PUT TUNNEL, ADD TUNNEL",
        "REVEAL": "SHOW, FLIP, UNCOVER, TURN UP",
        "DRILL": "DRILL DOWN",
        "DEMOLISH": "BLOW UP, COLLAPSE",
        "LOSE": "SACRIFICE, GIVE UP, REMOVE",
    },
    attacks={
        "FIRE": (
            f"{SHOOTING}, ->, AT PIECE, VS, VERSUS, PROBE, SCOUT, SHOOT UP, SHOOT DOWN, FIRE AWAY, "
            "BLAST AWAY, BLAZE AWAY, BLOW AWAY, LIGHT UP, CUT DOWN, MOW DOWN, LET FLY, LET RIP, "
            "LET LOOSE, CUT LOOSE, HAMMER, PEPPER, RAKE, BATTER, PUMMEL, CLOBBER, SMASH, NAIL, "
            "WHACK, STRAFE, HOSE, AIM, VOLLEY, LAY INTO, PILE ON, WORK OVER, SOFTEN UP, PIN, "
            "PIN DOWN, HARASS, POT, LASE, DOUBLE UP, TACKLE"
        ),
        "MOVE": (
            "ASSAULT, CLOSE ASSAULT, ATTACK, CHARGE, STORM, RUSH, JUMP, OVERRUN, MELEE, "
            "COUNTERATTACK, MAKE A CLOSE ASSAULT, MAKE AN ASSAULT, THROW ITSELF, CA, RETAKE, "
            "CAPTURE, RECAPTURE, SEIZE"
        ),
        "DASH": "DASH AT",
        "DEPROGRAM": "DEPROGRAM, RESCUE, WIN BACK",
    },
    sayings={
        "DONE": END_TURN,
        "PLACE AUTO": "AUTO PLACE, AUTOPLACE, AUTO SETUP, PLACE REST AUTOMATICALLY",
        "ENTER ALL": "REINFORCE",
        "DRILL": (
            "DRILL AGAIN, KEEP DRILLING, START DRILL, START DRILLING, TRY DRILL AGAIN, "
            "TRY DRILLING AGAIN"
        ),
        "FIXES AUTO": "FIX MISCOUNTS, FIX MISCOUNTS AUTOMATICALLY, AUTO FIXES, AUTO FIX",
        "RETREAT AUTO": "AUTO RETREATS, AUTO RETREAT",
        "DROP AUTO": "AUTO DROP, AUTODROP",
        "LAND": (
            "LET THEM LAND, LET IT LAND, LET DROPS LAND, LET THEM ALL LAND, NO SHIFT, NO SHIFTS, "
            "DON'T SHIFT, LEAVE DROPS, LEAVE DROPS WHERE THEY ARE, LET THEM COME, LEAVE THEM, "
            "LET THEM DROP, LET HIM LAND, LET THEM COME DOWN, LET THEM LAND WHERE THEY ARE, "
            "LAND THEM, DON'T SHIFT ANYTHING, SHIFT NOTHING, THEY CAN LAND"
        ),
    },
    kinds={
        "TANK": "T",
        "HEAVY": "H",
        "LIGHT": "L",
        "INFANTRY": "H, L, W",
        "LIFTER": "F",
        "STRONGPOINT": "S",
        "DUMMY": "D",
        "UNKNOWN": "?",
        "STACK": "?, H, L, T, F, B, W, S, D, G",
        "COUNTER": "?, H, L, T, F, B, W, S, D, G",
    },
    spellings={
        "G": "GENERATOR, GEN",
        "B1": "BOAR",
        "LOAD": "PICK UP, EMBARK, COLLECT",
        "UNLOAD": "DROP OFF, DROP IT OFF, DROP THEM OFF, SET DOWN, DISEMBARK",
        "CARRYING": "CARRY, FERRY, AIRLIFT, LIFT, TRANSPORT",
        "BELOW": "UNDER",
    },
    nouns=(
        "HEX, HEXES, LASER, FACE DOWN, FACEDOWN, HIDDEN, WEB, UN, CLIFF, CLIFF AT, INCLINE, "
        "INCLINE AT, OFF THE CLIFF, OVER THE CLIFF, FACE UP, DEAD, NEW, IT, THEM, THERE, ODDS, "
        "MOVEMENT, COMBAT, NORTH, SOUTH, EAST, WEST, EDGE, SECOND, THIRD, START, STARTS, "
        "IN RESERVE, FOR LATER, IN ORBIT, FROM ORBIT, GRID, LZ, OBJECTIVE, HIM, HE, THEY, "
        "CONVERTED, DUSTED, MYSTERY, SURVIVING, EMPTY, GUY, ON THE CLIFF, ON THE INCLINE, "
        "OUT OF RANGE, OUT OF SIGHT"
    ),
    idioms=IDIOMS,
    telling=("LOAD", "CARRYING", "MOUTH", "DEEP", "UNDERGROUND", "SURFACE"),
    letters={
        **dict.fromkeys(("HEAVY", "HEAVIES"), "H"),
        **dict.fromkeys(("LIGHT", "LIGHTS"), "L"),
        **dict.fromkeys(("TANK", "TANKS"), "T"),
        **dict.fromkeys(("LIFTER", "LIFTERS"), "F"),
        **dict.fromkeys(("DUMMY", "DUMMIES"), "D"),
        **dict.fromkeys(("REINFORCEMENT", "REINFORCEMENTS"), "W"),
        **dict.fromkeys(("STRONGPOINT", "STRONGPOINTS"), "S"),
    },
    stand_ins={"MOVE": ("DASH", r"L\d+")},
    successes={"DRILL": "B1 is open"},
    details="DOWN, DOWNSTAIRS, UNDERNEATH, BENEATH, INSIDE, HOLE, SHAFT, MELEE, BAYONETS",
    in_parts={"DROP": DROP_SIZE},
)
