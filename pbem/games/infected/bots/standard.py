"""The standard bot. It moves figures on its view as it plans, so no two pick the same square."""

from random import Random

from pbem.engine.game import Prompt
from pbem.games.infected.bots.gunmen import gunmen_orders
from pbem.games.infected.bots.unarmed import unarmed_orders
from pbem.games.infected.rules.auto import passing_orders
from pbem.games.infected.view import View


def standard_bot(view: View, prompt: Prompt, rng: Random) -> list[str]:
    if not view.turn:
        return passing_orders(view)
    able = [figure for figure in view.command(prompt.seat) if figure.ap]
    gunmen = [figure for figure in able if figure.gun]
    unarmed = [figure for figure in able if not figure.gun]
    return [*unarmed_orders(view, unarmed, rng), *gunmen_orders(view, gunmen), "DONE"]
