"""The kinds of event, and who hears a secret one."""

from pbem.games.xj7128.state import REFEREE, PublicState

# In a battle. A move's places are its path, and a shot's are the firer's square and the target's.
MOVE = "move"
HIT = "hit"
MISS = "miss"
DAMAGE = "damage"
MINE_LAID = "mine laid"
MINED = "mined"
PROBE_LAUNCHED = "probe launched"
SCANNED = "scanned"
HAIL = "hail"
IDENTIFIED = "identified"
DESTROYED = "destroyed"
CAPTURED = "captured"
GONE = "gone"
DOCKED = "docked"
DUTY = "duty"
HANDED_OVER = "handed over"

# In a personal fight, which has no named places.
READY = "ready"
FIGHTER_HIT = "fighter hit"
FIGHTER_MISSED = "fighter missed"
FIGHTER_MOVED = "fighter moved"
FLED = "fled"
OUT = "out"
RECOVERED = "recovered"

# In both.
START = "start"
INITIATIVE = "initiative"
SEALED = "sealed"
NO_SHOT = "no shot"
END = "end"

# In the story. The places are stars.
SHEET = "sheet"
ROLL = "roll"
TRAVEL = "travel"
ROUTE = "route"
CHAPTER = "chapter"
WAIT = "wait"


def star_place(star: str) -> str:
    """A star's name as one word, as events, choices and areas need it."""
    return star.replace(" ", "-")


def with_referee(*seats: str) -> set[str]:
    """These seats and the referee, who hears every secret (4.1)."""
    return {REFEREE, *seats}


def audience_of_side(table: PublicState, side: str) -> set[str]:
    """The seats that hear the secrets of one side in a battle."""
    battle = table.battle
    return with_referee(
        *(seat for seat in table.players if battle and battle.side_of(seat) == side)
    )
