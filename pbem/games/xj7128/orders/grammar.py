"""Every kind of order, and whether a line is a legal order now."""

from functools import lru_cache
from random import Random

from pbem.engine.grammar import Grammar
from pbem.engine.orders import Order, Refused
from pbem.engine.play import Play, Uncertain
from pbem.engine.words import Unreadable
from pbem.games.xj7128.orders import (
    adventures,
    belongings,
    buying,
    campaign,
    crew,
    docking,
    encounters,
    fighting,
    new_character,
    nouns,
    rolling,
    sealed,
    sheets,
    ships,
    speech,
)
from pbem.games.xj7128.state import State, View
from pbem.games.xj7128.view import imagine

ORDERS: tuple[type[Order[State, View]], ...] = (
    *(ships.Steer, ships.Speed, ships.Fire, ships.Defend, ships.Hail, ships.Identify),
    *(ships.Mine, ships.Probe, ships.Surrender, buying.Buy, sealed.Done),
    *(docking.Dock, docking.Refit, crew.Crew),
    *(new_character.ChooseCharacter, new_character.Reroll, new_character.AddTrait),
    *(speech.Act, speech.Whisper, speech.Narrate),
    *(fighting.Ready, fighting.Shoot, fighting.Advance, fighting.Retreat),
    *(belongings.Item, belongings.Memo, belongings.Erase),
    *(campaign.Travel, campaign.Route, campaign.NewStar, campaign.Visit, campaign.Finish),
    *(sheets.CharacterSheet, sheets.ShipSheet, sheets.Modify, rolling.TraitTest, rolling.RollDice),
    *(encounters.StartFight, encounters.StartBattle, encounters.Halt),
    *(adventures.LoadAdventure, adventures.PlayChapter),
)

_parse = lru_cache(maxsize=4096)(Grammar(ORDERS, nouns.NAMES, {}, nouns.reword).parse)


def is_legal(view: View, line: str) -> bool:
    """Whether the viewer's order would be accepted, whatever the dice."""
    try:
        order = _parse(line)
        if isinstance(order, sealed.SealedOrder):
            order.enter(sealed.RoundOrders.so_far(view))
        else:
            order.apply(imagine(view, Random(0)), view.viewer, Play(None))
    except (Unreadable, Refused):
        return False
    except Uncertain:
        pass
    return True
