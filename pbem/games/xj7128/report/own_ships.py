"""What a report works out for the reader's own ships."""

from pbem.games.xj7128.rules.movement import Pose, manoeuvres
from pbem.games.xj7128.state import Battle, Track, View
from pbem.tabletop.squares import Square


def own_fleet(view: View, battle: Battle) -> list[Track]:
    return [] if view.table.ending else battle.fleet(view.viewer)


def reach(view: View, track: Track) -> dict[Square, Pose]:
    """Each square in which a ship can end its move, and the slowest way there."""
    return {pose.at: pose for pose in reversed(manoeuvres(track, view.ships[track.id]))}
