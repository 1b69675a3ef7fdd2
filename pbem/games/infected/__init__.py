"""Spread the Love, attributed to Michael Crossman: PetroCorp hunts the parasite that it made."""

from pbem.games.infected.game import SpreadTheLove

GAME = SpreadTheLove()
