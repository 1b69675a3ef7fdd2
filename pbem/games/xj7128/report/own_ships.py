"""What a report works out about the ships, and about the reader's own."""

from pbem.engine.wording import counted
from pbem.games.xj7128.catalogue import HULLS
from pbem.games.xj7128.rules.engagement import is_fair_game
from pbem.games.xj7128.rules.movement import Pose, manoeuvres
from pbem.games.xj7128.state import Battle, Track, View
from pbem.games.xj7128.view import identity_of
from pbem.tabletop.squares import Square


def own_fleet(view: View, battle: Battle) -> list[Track]:
    return [] if view.table.ending else battle.fleet(view.viewer)


def with_reach_shown(view: View, battle: Battle) -> list[Track]:
    """The reader's ship, if it has only one. The reach of several would cover one another."""
    fleet = own_fleet(view, battle)
    has_acted = view.drafting and any(plan.action for plan in view.plans.values())
    return [] if fleet[1:] or has_acted else fleet


def reach(view: View, track: Track) -> dict[Square, Pose]:
    """Each square in which a ship can end its move, and the slowest way there."""
    return {pose.at: pose for pose in reversed(manoeuvres(track, view.ships[track.id]))}


def spell_track(view: View, battle: Battle, track: Track) -> str:
    """What the reader knows of any ship, in a line."""
    identity = identity_of(view, track)
    notes = [track.seat if track.side == track.seat else f"{track.side} ({track.seat})"]
    if identity is None:
        notes.append("unknown")
    else:
        hull = HULLS[identity.hull]
        is_duel = view.table.scenario == "duel"
        notes.append(hull.title if is_duel else f"{identity.allegiance} {hull.title}")
    if track.id in view.ships and not track.fate:
        notes.append(f"structure {view.ships[track.id].structure}")
    elif identity and not track.fate:
        notes.append(f"structure {HULLS[identity.hull].structure} when whole")
    if track.hits and not track.fate:
        notes.append(f"{counted(track.hits, 'hit')} taken")
    if track.fate:
        notes.append(track.fate)
    elif battle.is_docked(track):
        notes.append(f"docked in {track.berth}")
    elif track.answer_by:
        notes.append("fair game" if is_fair_game(battle, track) else "hailed")
    return ", ".join(notes)
