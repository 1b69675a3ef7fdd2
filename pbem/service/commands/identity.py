"""Commands that change who a player is to the judge."""

from dataclasses import dataclass
from typing import Self

from sqlmodel import col

from pbem.engine.events import WATCHER
from pbem.engine.orders import Refused
from pbem.engine.words import Words
from pbem.service import clocks, lobby
from pbem.service.call import Call, Command
from pbem.service.commands.arguments import address, rest
from pbem.service.desk import Desk
from pbem.service.sitting import sit
from pbem.store.tables import Alias, Held, Inbox, Outbox, Player, Rating, Seat, Token, new_key


@dataclass(frozen=True)
class SetAddress(Command):
    verb, syntax = "SET", "SET ADDRESS address"
    summary = "Moves your account. The old address and the new must both say YES."
    examples = ("SET ADDRESS new@example.org",)
    grave = True
    address: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.expect("ADDRESS")
        return cls(address(rest(words, 1).removeprefix("to ").removeprefix("TO ")))

    def run(self, call: Call) -> None:
        _claim(call, self.address, as_alias=False)
        call.reply.say(f"Your mail moves to {self.address} once that address has replied YES.")


@dataclass(frozen=True)
class AddAlias(Command):
    verb, syntax, summary = "ALIAS", "ALIAS address", "Adds another address to write from."
    examples = ("ALIAS work@example.org",)
    grave = True
    address: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(address(words.text()))

    def run(self, call: Call) -> None:
        _claim(call, self.address, as_alias=True)
        if not call.desk.session.get(Alias, (call.player.id, self.address)):
            call.desk.add(Alias(player_id=call.player.id, address=self.address))
        call.reply.say(
            f"You can now reply from {self.address}. Reports still come to {call.player.address}."
        )


def _claim(call: Call, wanted: str, *, as_alias: bool) -> None:
    """Ask the other address, so that nobody can take over one that is not theirs."""
    desk, player = call.desk, call.player
    if wanted == player.address:
        raise Refused(f"{wanted} is your address already.")
    holder = desk.player_at(wanted)
    if not desk.may_write(holder, unasked=True):
        raise Refused(f"The judge may not write to {wanted} now.", legal="Try again tomorrow.")
    held = Held(player_id=holder.id, created_at=desk.now, claimant_id=player.id, as_alias=as_alias)
    draft = desk.draft(holder)
    draft.held, draft.unasked = desk.add(held), True
    draft.subject, draft.headline = "Is this you?", "Reply YES if this is you."
    use = "also write from this address" if as_alias else "move their games to this address"
    draft.say(f"{player.address} asks to {use}. If that is not you, do nothing.")


def grant_claim(call: Call, held: Held) -> None:
    """The address that was asked has said YES, and becomes part of the claimant's account."""
    desk, holder = call.desk, call.player
    claimant, wanted = desk.session.get_one(Player, held.claimant_id), holder.address
    if desk.places(holder):
        raise Refused(f"{wanted} has games of its own.", legal="Finish them, then ask again.")
    desk.delete(Alias, Alias.address == wanted)
    _erase(desk, holder)
    if held.as_alias:
        desk.add(Alias(player_id=claimant.id, address=wanted, proved=True))
        call.reply.say(f"Mail from {wanted} now counts as yours.")
    else:
        claimant.address, claimant.bounced_at = wanted, None
        clocks.review_player(desk, claimant)
        call.reply.say(f"Your address is now {wanted}.")
        _rekey(desk, claimant)
    call.player = call.reply.player = claimant


class NewKey(Command):
    verb, syntax = "NEWKEY", "NEWKEY"
    summary = "Cancels the tokens in all your earlier mail, and sends fresh reports."
    examples = ("NEWKEY",)

    def run(self, call: Call) -> None:
        _rekey(call.desk, call.player)
        call.reply.say("Replies to the judge's earlier mail no longer count as yours.")


def _rekey(desk: Desk, player: Player) -> None:
    player.key = new_key()
    desk.delete(Token, Token.player_id == player.id)
    for seat, record in desk.places(player, "playing", "paused"):
        seat.thread_root = ""
        desk.draft(player, record).with_report = True


class ForgetMe(Command):
    verb, syntax = "FORGET", "FORGET ME"
    summary = "Resigns your games, and deletes your address, name, ratings and mail."
    examples = ("FORGET ME",)
    grave = after_orders = True

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.expect("ME")
        return cls()

    def run(self, call: Call) -> None:
        desk, player = call.desk, call.player
        player.name = "A former player"
        for seat, record in desk.places(player):
            sitting = sit(desk, record)
            if seat.name == WATCHER:
                sitting.unseat(seat)
            elif record.status == "open":
                lobby.cancel(sitting, "One of its players has left the judge.")
            elif not seat.resigned:
                sitting.resign(seat, "has left the judge, and resigns")
        aliases = desk.all(Alias, Alias.player_id == player.id, Alias.proved)
        addresses = [player.address, *(alias.address for alias in aliases)]
        desk.delete(Outbox, col(Outbox.to).in_(addresses))
        for mail in desk.all(Inbox, col(Inbox.sender).in_(addresses)):
            mail.raw, mail.sender, mail.recipient, mail.state = b"", "", "", "cleared"
        call.reply.to, call.reply.farewell, call.about = player.address, True, None
        call.reply.headline = "The judge has forgotten you."
        call.reply.say("Your address, name, ratings and mail are deleted. This is the last mail.")
        _erase(desk, player)


def _erase(desk: Desk, player: Player) -> None:
    """Leave only a nameless row, so that its id is never given to another player."""
    for seat in desk.all(Seat, Seat.player_id == player.id):
        seat.player_id = None
    for table in (Token, Held, Alias, Rating):
        desk.delete(table, table.player_id == player.id)
    desk.delete(Held, Held.claimant_id == player.id)
    for key in [key for key in desk.drafts if key[0] == player.id]:
        del desk.drafts[key]
    player.address, player.name, player.timezone = f"forgotten-{player.id}", "", "UTC"
    player.key, player.away_until, player.stopped, player.banned = new_key(), None, True, True
    desk.session.flush()
