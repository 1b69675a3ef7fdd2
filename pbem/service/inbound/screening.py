"""The checks that a mail passes before anything in it is run."""

import hashlib
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import bindparam
from sqlmodel import col, func, select

from pbem.engine.wording import listed
from pbem.service import players, roster, tokens
from pbem.service.commands.anyone import Stop
from pbem.service.commands.base import CommandContext
from pbem.service.commands.playing import Game
from pbem.service.inbound.prepare import Prepared
from pbem.service.matches.live_game import load_game
from pbem.service.matches.seats import position_version
from pbem.store.tables import UNFINISHED, Alias, Entry, GameRecord, Inbox, InboxState, Player, Seat

IDLE_MAILS = 3
"""How many mails in a row with no command are answered."""
UNREADABLE_MAILS = 10
"""The same, for mail with a token whose every line has a mistake."""
REPEATED_MAILS = 5
"""How many mails in a day are answered that repeat the same commands and change nothing."""
MOST_COMMANDS = 30
"""The most commands in one mail. A game's orders are not counted."""
MOST_QUERIES = 100
"""The most questions to a game, such as ODDS, in one mail."""

OUT_OF_DATE = (
    "Nothing was run, because the game changed after your page last showed it. "
    "Look at the new position, and play again."
)

_FAILED_DMARC = (
    "Your mail failed the DMARC check of your own domain, so it may be forged, and its token does "
    "not count. Send your mail through your mail provider's own server, with no forwarding."
)

_LAST_ENTRY = select(func.max(Entry.id)).where(Entry.game_id == GameRecord.id).scalar_subquery()
_GAMES_OF_PLAYER = (
    select(Seat.id, Seat.due_at, GameRecord.status, _LAST_ENTRY)
    .join(GameRecord)
    .where(Seat.player_id == bindparam("player_id"), col(GameRecord.status).in_(UNFINISHED))
    .order_by(col(Seat.id))
)
_OTHER_MAILS_HANDLED = select(func.count()).where(
    Inbox.id != bindparam("mail_id"),
    col(Inbox.sender).in_(players.ADDRESSES),
    col(Inbox.received_at).between(bindparam("start"), bindparam("end")),
    Inbox.authenticated == bindparam("authenticated"),
    Inbox.state != InboxState.WAITING,
)


@dataclass(frozen=True)
class Rejection:
    reason: str = ""
    """What the sender is told. With no reason, the mail gets no answer."""


def screen(ctx: CommandContext, row: Inbox, prepared: Prepared) -> Rejection | None:
    """Run each check in turn. None lets the mail through."""
    limits = _banned, _too_many_mails, _idle, _repeated, _over_limit
    for check in (*limits, _unclear_token, _out_of_date):
        if rejection := check(ctx, row, prepared):
            return rejection
    return None


def note_command(ctx: CommandContext, prepared: Prepared) -> None:
    """Confirm an address that has sent a command with its token, and lift a stranger's STOP."""
    request = prepared.request
    player = ctx.player
    has_command = bool(request.understood or prepared.confirms)
    if player.confirmed or not (ctx.caller.authenticated and has_command) or request.find(Stop):
        return
    player.confirmed = True
    if not any(command.is_refusal for _, command in request.commands):
        player.stopped = False


def _banned(ctx: CommandContext, row: Inbox, prepared: Prepared) -> Rejection | None:
    return Rejection() if roster.is_banned(ctx.tx, ctx.player) else None


def _too_many_mails(ctx: CommandContext, row: Inbox, prepared: Prepared) -> Rejection | None:
    """Limit mails an hour. Those with a token are counted separately, to keep forgers out of it."""
    if row.board_version is not None and not ctx.tx.settings.web_url:
        return None  # The board is then on loopback, for whoever runs the judge.
    limit = ctx.tx.settings.mails_per_hour
    last_hour = {
        "mail_id": row.id,
        "player_id": ctx.player.id,
        "start": row.received_at - timedelta(hours=1),
        "end": row.received_at,
        "authenticated": row.authenticated,
    }
    with ctx.tx.touching_only(Player, Alias):  # This mail's own row is not flushed yet.
        count = 1 + ctx.tx.execute(_OTHER_MAILS_HANDLED, **last_hour).scalar_one()
    if count <= limit:
        return None
    if count > 2 * limit or _count_as_idle(ctx, is_unreadable=True):
        return Rejection()  # Only a robot goes on this long, and an answer would keep it going.
    return Rejection(
        f"The judge takes {limit} mails an hour from one player. Wait, then send this again."
    )


def _idle(ctx: CommandContext, row: Inbox, prepared: Prepared) -> Rejection | None:
    """Stop answering mail after mail with no command, since some robots carry no mark."""
    if prepared.request.understood or prepared.confirms:
        ctx.player.idle_mails = 0
        return None
    is_unreadable = bool(prepared.request or prepared.over_limit)
    return Rejection() if _count_as_idle(ctx, is_unreadable=is_unreadable) else None


def _count_as_idle(ctx: CommandContext, *, is_unreadable: bool) -> bool:
    """Count a mail that ran nothing, and say whether there have been too many to answer.

    A player who mistypes is allowed more, and forged mail cannot use those up.
    """
    player = ctx.player
    authenticated = ctx.caller.authenticated
    if authenticated or player.idle_mails <= IDLE_MAILS:
        player.idle_mails += 1
    return player.idle_mails > (UNREADABLE_MAILS if is_unreadable and authenticated else IDLE_MAILS)


def _repeated(ctx: CommandContext, row: Inbox, prepared: Prepared) -> Rejection | None:
    """Stop answering the same commands again and again, as from a robot's signature."""
    player = ctx.player
    is_counted = prepared.request.understood and not prepared.confirms
    digest = _digest(ctx, prepared) if is_counted else ""
    is_same = bool(digest) and digest == player.last_request
    if is_same and player.repeats >= REPEATED_MAILS:
        return Rejection()
    began = player.repeats_since
    if not (is_same and began and row.received_at - began < timedelta(days=1)):
        player.last_request = digest
        player.repeats = 0
        player.repeats_since = row.received_at
    player.repeats += 1
    if player.repeats == REPEATED_MAILS:
        ctx.reply.say(
            f"Your last {REPEATED_MAILS} mails had the same commands, and changed nothing. In case "
            "you are a robot, the judge will not answer again until your mail is different or one "
            "of your games moves.",
            "bad",
        )
    return None


def _digest(ctx: CommandContext, prepared: Prepared) -> str:
    """Hash what a mail asks for, with the account and the games as they stand before it runs.

    So a mail that changes anything, or a move by anyone else, gives the next one a new digest.
    """
    request = prepared.request
    player = ctx.player
    # Any line beside a game's orders can decide whether they run. A robot's prose may vary.
    has_orders = request.orders.changes_game
    lines = request.lines if has_orders else request.understood
    mistakes = [mistake.line for mistake in request.orders.mistakes]
    files = prepared.files if request.takes_file else ()
    asked = lines, mistakes, files, request.has_doubt, prepared.game_id, prepared.turn
    account = player.key, player.name, player.timezone, player.text_only, player.stopped
    with ctx.tx.touching_only(Seat, GameRecord, Entry):
        standing = ctx.tx.execute(_GAMES_OF_PLAYER, player_id=player.id).all()
    everything = repr((asked, ctx.caller.authenticated, account, standing))
    return hashlib.sha256(everything.encode()).hexdigest()


def _over_limit(ctx: CommandContext, row: Inbox, prepared: Prepared) -> Rejection | None:
    request = prepared.request
    if prepared.over_limit:
        return Rejection(prepared.over_limit)
    if len(request.commands) > MOST_COMMANDS:
        return Rejection(
            f"Your mail has {len(request.commands):,} commands to the judge, and the limit is "
            f"{MOST_COMMANDS}. A game's orders do not count. Split it over several mails."
        )
    if len(request.orders.queries) > MOST_QUERIES:
        return Rejection(
            f"Your mail has {len(request.orders.queries):,} questions about the game, and the "
            f"limit is {MOST_QUERIES}. Split it over several mails."
        )
    return None


def _unclear_token(ctx: CommandContext, row: Inbox, prepared: Prepared) -> Rejection | None:
    """Explain a token that does not count, and ask which game is meant if tokens disagree."""
    head = prepared.mail.head
    request = prepared.request
    identity = tokens.identify(ctx.tx, head, row.recipient, prepared.key)
    if identity.failed_dmarc:
        ctx.reply.say(_FAILED_DMARC, "bad")
    is_only_stop = request.find(Stop) and len(request.understood) == 1
    if is_only_stop:
        return None
    if identity.is_other_address:
        return Rejection(_how_to_alias(head.sender))
    if len(identity.game_ids) > 1 and not request.find(Game):
        row.game_id = None  # The answer's own token must not choose one of them.
        names = [ctx.tx.get_one(GameRecord, each).name for each in identity.game_ids]
        choices = listed((f"GAME {name}" for name in names), "or")
        return Rejection(
            f"Which game is this for? Your mail's address and the mail that it replies to name "
            f"different games: {listed(names)}. Send it again with a line that says {choices}"
        )
    return None


def _out_of_date(ctx: CommandContext, row: Inbox, prepared: Prepared) -> Rejection | None:
    """Refuse orders from the board if a mail, a deadline or another page has got in first."""
    record = ctx.tx.get(GameRecord, row.game_id or 0) if row.board_version else None
    live = load_game(ctx.tx, record) if record and record.saved else None
    seat = live.seat_of(ctx.player) if live and live.loads() else None
    if live and seat and position_version(live, seat) != row.board_version:
        return Rejection(OUT_OF_DATE)
    return None


def _how_to_alias(sender: str) -> str:
    return (
        f"You wrote from {sender}, but the mail that you replied to was sent to another address. "
        "Send your reply again from that address. To write from this one too, first send this "
        f'line from that address: "ALIAS {sender}". If the mail was forwarded to you and you want '
        "a game of your own, reply to this one with HELP."
    )
