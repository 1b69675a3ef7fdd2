"""XJ7128, by Michael J. Murtaugh: ship battles with sealed orders, and a refereed campaign."""

from pbem.games.xj7128.game import XJ7128

GAME = XJ7128()
