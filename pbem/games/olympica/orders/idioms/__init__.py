"""Turns of phrase that no single word can stand for. Each pattern has its plain form.

They are tried in this order, each on what the ones before it have left.
`tests/games/olympica/everyday_orders.txt` has the lines that they are for.
"""

from pbem.games.olympica.orders.idioms.attacks import ATTACKS
from pbem.games.olympica.orders.idioms.compulsion import COMPULSION
from pbem.games.olympica.orders.idioms.digging import DIGGING
from pbem.games.olympica.orders.idioms.drops import DROPS
from pbem.games.olympica.orders.idioms.flights import FLIGHTS
from pbem.games.olympica.orders.idioms.levels import LEVELS
from pbem.games.olympica.orders.idioms.moves import MOVES
from pbem.games.olympica.orders.idioms.reinforcements import REINFORCEMENTS
from pbem.games.olympica.orders.idioms.setup import SETUP
from pbem.games.olympica.orders.idioms.spelling import SPELLING

IDIOMS = SPELLING | SETUP | DIGGING | REINFORCEMENTS | COMPULSION | MOVES | LEVELS
IDIOMS |= ATTACKS | DROPS | FLIGHTS
