"""Commands that change who a player is to the judge."""

from dataclasses import dataclass, field, replace
from typing import Self

from sqlmodel import col, update

from pbem.engine.events import WATCHER
from pbem.engine.orders import Refused
from pbem.engine.report import Bullets, Example, Examples, Item
from pbem.engine.words import Words
from pbem.service import names, players, sign_in
from pbem.service.commands.arguments import address, rest
from pbem.service.commands.base import Command, CommandContext
from pbem.service.commands.traces import FORMER_PLAYER, Search, Traces, what_remains
from pbem.service.matches import clocks, lobby, notices, progress
from pbem.service.matches.live_game import LiveGame, load_game
from pbem.service.replies.enqueue import write_replies
from pbem.service.tournaments import entries
from pbem.service.transaction import Transaction
from pbem.store.tables import (
    UNDER_WAY,
    Alias,
    GameStatus,
    Held,
    Inbox,
    InboxState,
    Message,
    Outbox,
    Player,
    Rating,
    Seat,
    Token,
    new_key,
)


@dataclass(frozen=True)
class SetAddress(Command):
    verb = "SET"
    syntax = "SET ADDRESS address"
    summary = "Moves your account. The old address and the new must both say YES."
    examples = ("SET ADDRESS new@example.org",)
    needs_confirmation = True
    address: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.expect("ADDRESS")
        return cls(address(rest(words, 1).removeprefix("to ").removeprefix("TO ")))

    def run(self, ctx: CommandContext) -> None:
        _claim(ctx, self.address, as_alias=False)
        ctx.reply.say(f"Your mail moves to {self.address} once that address has replied YES.")


@dataclass(frozen=True)
class AddAlias(Command):
    verb = "ALIAS"
    syntax = "ALIAS address"
    summary = "Adds another address to write from."
    examples = ("ALIAS work@example.org",)
    needs_confirmation = True
    address: str

    @classmethod
    def parse(cls, words: Words) -> Self:
        return cls(address(words.text()))

    def run(self, ctx: CommandContext) -> None:
        _claim(ctx, self.address, as_alias=True)
        if not ctx.tx.session.get(Alias, (ctx.player.id, self.address)):
            ctx.tx.add(Alias(player_id=ctx.player.id, address=self.address))
        ctx.reply.say(
            f"You can now reply from {self.address}. Reports still come to {ctx.player.address}."
        )


def _claim(ctx: CommandContext, wanted: str, *, as_alias: bool) -> None:
    """Ask the other address, so that nobody can take over one that is not theirs."""
    tx = ctx.tx
    player = ctx.player
    if wanted == player.address:
        raise Refused(f"{wanted} is your address already.")
    holder = players.player_at(tx, wanted)
    if not players.may_write(tx, holder, unasked=True):
        raise Refused(f"The judge may not write to {wanted} now.", legal="Try again tomorrow.")
    asked = Held.player_id == holder.id, Held.claimant_id == player.id
    if tx.count(Held, *asked) >= players.REQUESTS_WAITING:
        raise Refused(
            f"The judge has already asked {wanted} {players.REQUESTS_WAITING} times.",
            legal="Reply YES to one of those mails, from that address.",
        )
    players.count_contact(tx, player, holder)
    held = Held(player_id=holder.id, created_at=tx.now, claimant_id=player.id, as_alias=as_alias)
    draft = tx.drafts.to(holder)
    draft.held = tx.add(held)
    draft.unasked = True
    draft.subject = "Is this you?"
    draft.headline = "Reply YES if this is you."
    use = "also write from this address" if as_alias else "move their games to this address"
    draft.say(f"{player.address} asks to {use}. If that is not you, do nothing.")
    draft.lead.append(Examples((Example("YES", "this is me", complete=True),)))


def grant_claim(ctx: CommandContext, held: Held) -> Player:
    """Make an address that has said YES part of the claimant's account, and return the claimant."""
    tx = ctx.tx
    holder = ctx.player
    claimant = tx.session.get_one(Player, held.claimant_id)
    wanted = holder.address
    if players.seats_of(tx, holder) or entries.entered(tx, holder):
        raise Refused(f"{wanted} has games of its own.", legal="Finish them, then ask again.")
    tx.delete(Alias, Alias.address == wanted)
    claimant.member |= holder.member
    entries.pass_on_invitations(tx, holder, claimant)
    _erase(tx, holder)
    if held.as_alias:
        tx.add(Alias(player_id=claimant.id, address=wanted, proved=True))
        ctx.reply.say(f"Mail from {wanted} now counts as yours.")
    else:
        claimant.earlier_addresses = [*claimant.earlier_addresses, claimant.address]
        claimant.address = wanted
        names.replace_official_default(tx, claimant)
        claimant.bounced_at = None
        clocks.review_player(tx, claimant)
        ctx.reply.say(f"Your address is now {wanted}.")
        _replace_tokens(tx, claimant)
    return claimant


class NewKey(Command):
    verb = "NEWKEY"
    syntax = "NEWKEY"
    summary = "Cancels the tokens in all your earlier mail, and sends fresh reports."
    examples = ("NEWKEY",)

    def run(self, ctx: CommandContext) -> None:
        _replace_tokens(ctx.tx, ctx.player)
        ctx.reply.say("Replies to the judge's earlier mail no longer count as yours.")


def _replace_tokens(tx: Transaction, player: Player) -> None:
    player.key = new_key()
    tx.delete(Token, Token.player_id == player.id)
    sign_in.end_all(tx, player)
    for seat, record in players.seats_of(tx, player, *UNDER_WAY):
        seat.thread_root = ""
        tx.drafts.to(player, record).with_report = True


@dataclass(frozen=True)
class ForgetMe(Command):
    verb = "FORGET"
    syntax = "FORGET ME"
    summary = "Resigns your games, and deletes your address, name, ratings and mail."
    examples = ("FORGET ME",)
    needs_confirmation = True
    after_orders = True
    search: Search = field(default_factory=Search)

    @classmethod
    def parse(cls, words: Words) -> Self:
        words.expect("ME")
        return cls()

    def read_ahead(self, tx: Transaction, player: Player) -> Self:
        return replace(self, search=Traces(tx, player).search())

    def run(self, ctx: CommandContext) -> None:
        if ctx.is_trial:
            return  # It is never refused.
        tx = ctx.tx
        player = ctx.player
        traces = Traces(tx, player)
        player.name = FORMER_PLAYER
        for seat, record in players.seats_of(tx, player):
            live = load_game(tx, record)
            if seat.name == WATCHER:
                lobby.remove_watcher(live, seat)
            elif record.status == GameStatus.OPEN:
                lobby.cancel(live, "One of its players has left the judge.")
            elif not seat.resigned and not live.loads():
                _hand_to_bot(live, seat)
            elif not seat.resigned:
                progress.resign(live, seat, "has left the judge, and resigns")
        write_replies(tx)  # So that what this very mail has caused is searched too.
        addresses = traces.addresses
        tx.delete(Outbox, col(Outbox.to).in_(addresses))
        own_mail = update(Inbox).where(col(Inbox.sender).in_(addresses))
        tx.session.exec(own_mail.values(raw=b"", sender="", recipient="", state=InboxState.CLEARED))
        traces.remove(self.search)
        ctx.reply.to = player.address
        ctx.reply.farewell = True
        ctx.reply.record = None
        ctx.reply.headline = "The judge has forgotten you."
        ctx.reply.say(
            "Your address, name, ratings, messages and mail are deleted, from other people's "
            "stored mail too. This is the last mail."
        )
        ctx.reply.add("What remains", Bullets(tuple(map(Item, what_remains(tx.settings)))))
        _erase(tx, player)


def _hand_to_bot(live: LiveGame, seat: Seat) -> None:
    """Leave a game that does not load. Resigning needs its rules, so the bot takes the seat."""
    clocks.clear(live.tx, seat)
    seat.bot = True
    for other in notices.drafts_to(live, live.seats):
        other.say("One of the players has left the judge. The bot has their seat.")


def _erase(tx: Transaction, player: Player) -> None:
    """Leave only a nameless row, so that its id is never given to another player."""
    entries.forget(tx, player)
    for seat in tx.all(Seat, Seat.player_id == player.id):
        seat.player_id = None
        seat.pending = ""
    for table in (Token, Held, Alias, Rating, Message):
        tx.delete(table, table.player_id == player.id)
    tx.delete(Held, Held.claimant_id == player.id)
    sign_in.end_all(tx, player)
    for draft in tx.drafts:
        if draft.player is player:
            tx.drafts.remove(draft)
    player.address = f"forgotten-{player.id}"
    player.name = ""
    player.known_as = []
    player.earlier_addresses = []
    player.turns_on_time = 0
    player.turns_late = 0
    player.timezone = "UTC"
    player.key = new_key()
    player.away_until = None
    player.contacted = {}
    player.member = False
    player.stopped = True
    player.banned = True
    tx.session.flush()
