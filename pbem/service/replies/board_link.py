"""A report's link to the board, which shows the position of that report and no other."""

import base64
import hmac
from dataclasses import dataclass

from pbem.engine.game import Prompt
from pbem.engine.match import adapter
from pbem.service.matches.live_game import LiveGame
from pbem.service.matches.seats import position_version
from pbem.service.replies.seat_report import how_it_ended
from pbem.store.tables import Outbox, Player, Seat


@dataclass(frozen=True)
class Shown:
    """Which position a seat was shown. The fields are those of the seat at that time."""

    seat: str
    viewer: str
    told_before: int
    """The last log entry of the report before."""
    told: int
    seen: str
    seen_version: int
    prompt: Prompt | None
    status: str
    version: str
    ending: str = "Game over."
    """The result as the report told it, if the game was over."""


SHOWN = adapter(Shown)


def add_link(live: LiveGame, seat: Seat, player: Player, told_before: int, row: Outbox) -> str:
    """Keep what a report shows in its row, and give the link to it.

    The token follows "#", so that a browser keeps it from every server.
    """
    shown = Shown(
        seat=seat.name,
        viewer=live.viewer(seat),
        told_before=told_before,
        told=seat.told,
        seen=seat.seen,
        seen_version=seat.seen_version,
        prompt=live.prompt(seat),
        status=live.record.status,
        version=position_version(live, seat),
        ending=how_it_ended(live, seat.name),
    )
    digest = hmac.digest(player.key.encode(), f"link {row.message_id}".encode(), "sha256")
    row.link = base64.b32encode(digest[:10]).decode().lower()
    row.shown = SHOWN.dump_json(shown).decode()
    return f"{live.tx.settings.web_url}/r/{row.link}#{row.token}"
