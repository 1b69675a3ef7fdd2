"""Every order (13), in the order of play."""

from pbem.engine.orders import Order
from pbem.games.olympica.orders.answers import (
    Land,
    Lose,
    Retreat,
    ShiftDrop,
    StandingDrops,
    StandingFixes,
    StandingLosses,
    StandingRetreat,
)
from pbem.games.olympica.orders.conditions import If
from pbem.games.olympica.orders.done import Done
from pbem.games.olympica.orders.drop import DropAuto, DropNear, DropUnits
from pbem.games.olympica.orders.enter import Enter, EnterNear
from pbem.games.olympica.orders.fire import Fire, FireAuto, FireGroup, Odds
from pbem.games.olympica.orders.fly import Evacuate, Ferry, Fly
from pbem.games.olympica.orders.move import (
    ChangeLevel,
    Compel,
    CompelAuto,
    Dash,
    DashToward,
    Hold,
    Move,
    MoveEntered,
    MoveToward,
)
from pbem.games.olympica.orders.place import Place, PlaceAuto, PlaceNear
from pbem.games.olympica.orders.reveal import Reveal
from pbem.games.olympica.orders.swap import Mix, Swap
from pbem.games.olympica.orders.tunnels import Demolish, Dig, Drill
from pbem.games.olympica.state import State
from pbem.games.olympica.view import View
from pbem.games.olympica.webmind.orders import Convert, Deprogram, DeprogramAll, StandingConvert

ORDERS: tuple[type[Order[State, View]], ...] = (
    *(Swap, Place, PlaceAuto, PlaceNear, Mix, DropUnits, DropAuto, DropNear),
    *(Compel, CompelAuto, Dig, Enter, EnterNear),
    *(Move, MoveToward, MoveEntered, ChangeLevel, Hold),
    *(Fly, Ferry, Reveal, Drill, Evacuate),
    *(Fire, FireGroup, FireAuto, Odds, Demolish, Deprogram, DeprogramAll),
    *(Dash, DashToward, If, Done),
    *(ShiftDrop, Land, Retreat, Lose, Convert),
    *(StandingRetreat, StandingLosses, StandingConvert, StandingDrops, StandingFixes),
)
