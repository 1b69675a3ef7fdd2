"""The kinds of event. Saved logs hold these strings, so they never change.

An event's `places` are rooms. Its `seat` is the player who gave the order, since both players
order the same pieces.
"""

TILE = "tile"
START = "start"
COIN = "coin"
"""A toss between the players. The seat is its winner."""
BACKING = "cast"
"""Tells one player which Ranger it backs."""
DOOR = "door"
"""The places are the two rooms that the door separates."""

MOVE = "move"
"""A move, an escort or a flight, from the first place to the second."""
STAY = "stay"
"""A Ranger that must flee has no exit."""
PASS = "pass"

AIM = "aim"
SHOT = "shot"
"""A Ranger's shot has two places, its own room and the robot's. A robot's shot has one."""
MEDICAL = "medical"
DEATH = "death"

FLIP = "flip"
"""The targets are the blip's letter, and then what it is: "R1", "Survivor", "camera"."""
PANIC = "panic"
GIVE = "give"
PEEKED = "peeked"
"""Tells everybody which blip a player looked at."""
PEEK = "peek"
"""Tells that player what it is."""

PLAN_FILED = "plan filed"
PLAN_PLAYED = "plan"
PLAN_LOST = "plan lost"

SCORE = "score"
SETTLED = "settled"
"""The targets will finish on top, whatever happens."""
END = "credits"
BACKINGS_REVEALED = "unmask"
VERDICT = "verdict"
"""The seat is the winner."""
