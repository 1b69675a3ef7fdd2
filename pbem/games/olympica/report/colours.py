"""The map's colours. Each thing that has one also has a shape or a sign of its own."""

from pbem.games.olympica.counters import UN, WEB

PAPER, TEXT, WHITE = "#fbf7ef", "#241c18", "#ffffff"
GROUND = {"clear": "#f4e6d0", "incline": "#e3bf94", "cliff": "#c08458"}
RELIEF = {"incline": "#b98a58", "cliff": "#7a4526"}
NUMBERS = {"clear": "#54422f", "incline": "#573d22", "cliff": "#241c18"}
GRID = "#d3bd9e"
ZONE, ZONE_EDGE = "#ebdff0", "#9a6cb0"
TUNNEL, TUNNEL_FLOOR = "#3d2c22", "#9c8b7d"

SIDES = {UN: "#14479b", WEB: "#86206f"}
PALE_SIDES = {UN: "#9cc2ff", WEB: "#f5a6e3"}
"""For an outline on the dark of a tunnel."""
CONVERTED = "#b5e0f7"
FACE_DOWN = "#4b4350"
GOLD = "#ffcf33"
DUST = "#f08a1d"
PATH = "#7d6f63"
REACH = "#127a3a"
FIRE = "#d92114"
