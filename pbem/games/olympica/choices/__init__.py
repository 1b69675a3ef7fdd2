"""What a seat can do next, as a tree of steps. The rules say what is legal; this lists it.

`all_choices` gives the whole tree. Reports and the random bot call the functions for single
branches. One that returns None does so when that order is not legal.
"""

from pbem.games.olympica.choices.deploying import (
    DROP_AUTO,
    PLACE_AUTO,
    auto_drop_counts,
    drop,
    entry_spots,
    entry_units,
    mixes,
    placing,
    swaps,
    tunnels,
)
from pbem.games.olympica.choices.firing import (
    PlannedAttack,
    attack_clauses,
    attack_order,
    demolitions,
    open_attacks,
)
from pbem.games.olympica.choices.flying import evacuations, flight, flight_ends, lifters, passengers
from pbem.games.olympica.choices.moving import compel_ends, drilling, move_ends, reveals
from pbem.games.olympica.choices.questions import (
    LAND,
    answers,
    losses,
    own_question,
    retreat_paths,
    shift_ends,
    standing_orders,
)
from pbem.games.olympica.choices.roots import DONE, all_choices, done, phases_left

__all__ = [
    "DONE",
    "DROP_AUTO",
    "LAND",
    "PLACE_AUTO",
    "PlannedAttack",
    "all_choices",
    "answers",
    "attack_clauses",
    "attack_order",
    "auto_drop_counts",
    "compel_ends",
    "demolitions",
    "done",
    "drilling",
    "drop",
    "entry_spots",
    "entry_units",
    "evacuations",
    "flight",
    "flight_ends",
    "lifters",
    "losses",
    "mixes",
    "move_ends",
    "open_attacks",
    "own_question",
    "passengers",
    "phases_left",
    "placing",
    "retreat_paths",
    "reveals",
    "shift_ends",
    "standing_orders",
    "swaps",
    "tunnels",
]
