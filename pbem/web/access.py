"""Decides whose position a request may see: a link's, a signed-in player's, or the public one."""

from dataclasses import dataclass

from pbem.service import roster
from pbem.service.board import sight
from pbem.service.board.plans import OpenBoard
from pbem.service.board.playing import OutOfDate
from pbem.service.board.sight import Sight
from pbem.service.matches.live_game import LiveGame
from pbem.service.replies.board_link import SHOWN
from pbem.service.transaction import Transaction
from pbem.store.tables import Outbox, Player, Seat
from pbem.web.site import Call, Site


@dataclass(frozen=True)
class Access:
    site: Site
    live: LiveGame
    seat: Seat | None = None
    """None for the public."""
    player: Player | None = None
    report: Outbox | None = None
    """The report whose link was followed."""

    @property
    def may_act(self) -> bool:
        return self.seat is not None and self.report is None

    def sight(self) -> Sight:
        if self.seat is None:
            return sight.public_sight(self.live)
        if self.report:
            return sight.linked_sight(self.live, self.seat, self.report)
        return sight.present_sight(self.live, self.seat)

    def board(self, version: str) -> OpenBoard:
        """The position that a page shows. A link has only its own, whichever is asked for."""
        if self.report:
            version = SHOWN.validate_json(self.report.shown).version

        def open_board() -> OpenBoard:
            found = self.sight()
            if found.version != version:
                raise OutOfDate("The game has moved on.")
            return OpenBoard(found, self.live.tx.now)

        holder = self.seat.id if self.seat else 0
        return self.site.boards.find((self.live.record.id, holder, version), open_board)


def access_of(call: Call, tx: Transaction) -> Access:
    """Raise NotFound or SignedOut unless the caller may see what the path names."""
    site = call.site
    if link := call.named("link"):
        report, player, live, seat = sight.follow_link(tx, link)
        call.count_for("link", link)
        return Access(site, live, seat, player, report)
    if name := call.named("public"):
        call.count_for("address", call.address)
        if tx.settings.members_only:
            roster.require_member(tx, call.player(tx))
        return Access(site, sight.public_game(tx, name))
    player = call.player(tx)
    return Access(site, *sight.seat_in(tx, player, call.named("name")), player)
