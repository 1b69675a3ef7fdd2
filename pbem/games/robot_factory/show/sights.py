"""Whom each of a player's figures sees, and at what range (T6)."""

from collections.abc import Sequence

from pbem.engine.report import Block, Paragraph, Table
from pbem.games.robot_factory.board import Board, Unit
from pbem.tabletop.squares import square_name
from pbem.tabletop.textmap import sightings

_IN_A_REPORT, _LARGE_ARMY = 3, 60


def _sights(board: Board, squads: Sequence[Unit], most: int) -> list[Block]:
    """A row for the figures of a squad that see the same, and one sentence for blind squads."""
    rows, blind = [], []
    for squad in squads:
        foes = {square: unit.name for square, unit in board.foes(squad.owner).items()}
        alike: dict[str, list[str]] = {}
        for square, kind in sorted(squad.figures.items()):
            if seen := sightings(board.table.sight, square, foes, most):
                alike.setdefault(seen, []).append(f"{kind[0]}{square_name(square)}")
        rows += [(squad.name, " ".join(figures), seen) for seen, figures in alike.items()]
        blind += [] if alike else [squad.name]
    blocks: list[Block] = [Table(("Squad", "Figures", "Sees"), tuple(rows))] if rows else []
    if blind:
        blocks.append(Paragraph(f"No enemy is in sight of {', '.join(blind)}.", "quiet"))
    return blocks


def full_sights(board: Board, squad: Unit) -> list[Block]:
    return _sights(board, [squad], len(board.units))


def army_sights(board: Board, seat: str) -> list[Block]:
    """A large army gets only each figure's nearest enemy, to keep the mail small."""
    most = 1 if len(board.held_by(seat)) > _LARGE_ARMY else _IN_A_REPORT
    return _sights(board, board.standing(seat), most)
