"""A view as a report and a picture. Nothing here sees a state, or decides what is legal."""

from pbem.games.olympica.report.attacks import odds_table
from pbem.games.olympica.report.picture import draw
from pbem.games.olympica.report.sections import describe

__all__ = ["describe", "draw", "odds_table"]
