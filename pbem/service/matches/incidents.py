"""Mail that could not be handled or delivered: who is told, and which clocks stop."""

from collections.abc import Collection
from datetime import timedelta

from sqlmodel import col, select

from pbem.engine.events import WATCHER
from pbem.engine.report import Quote
from pbem.mail.errors import blames_size, status_code
from pbem.mail.reading.incoming import Bounce
from pbem.service import players, tokens
from pbem.service.errors import FATAL_TRIES
from pbem.service.matches import clocks
from pbem.service.transaction import Transaction
from pbem.store.tables import (
    UNDER_WAY,
    GameRecord,
    Inbox,
    Outbox,
    OutboxState,
    Player,
    Seat,
    Token,
    Unfetched,
)

_FIRST_RESEND = timedelta(minutes=15)
_LONGEST_RESEND = timedelta(days=1)
_MOST_BOUNCES = 8


def report_set_aside(tx: Transaction, mail: Inbox) -> None:
    """Tell the moderators of a mail that could not be handled."""
    for moderator in players.moderators(tx):
        seated = {
            record.id for seat, record in players.seats_of(tx, moderator) if seat.name != WATCHER
        }
        notice = tx.drafts.to(moderator)
        notice.subject = notice.subject or f"Mail {mail.id} was set aside"
        if is_hidden(tx, mail, seated):
            notice.say(f"Mail {mail.id} was set aside. It may be for a game of yours.")
            notice.say("Only another moderator, or `pbem admin` on the host, can see or retry it.")
        else:
            notice.say(
                f"Mail {mail.id} from {mail.sender} raised {mail.fault}. The log says where."
            )
            notice.say(f"Once that is fixed, send: ADMIN RETRY {mail.id}")


def is_hidden(tx: Transaction, mail: Inbox, games: Collection[int]) -> bool:
    """Whether a mail may be about one of these games."""
    if mail.game_id:
        return mail.game_id in games
    sender = tx.first(Player, Player.address == mail.sender)
    return sender is not None and any(
        record.id in games for _, record in players.seats_of(tx, sender)
    )


def note_bounce(tx: Transaction, bounce: Bounce) -> None:
    """Pause mail to an address that a bounce blames. After any other, send the mail again."""
    mail = _returned_mail(tx, bounce) if bounce.final else None
    if mail is None or mail.state != OutboxState.SENT:
        return
    mail.bounces += 1
    reason = tokens.without_tokens(bounce.reason) or "The mail bounced."
    if bounce.blames_address:
        pause_mail(tx, mail, reason)
    elif not mail.letter or (mail.bounces > _MOST_BOUNCES and not clocks.waits_for(tx, mail)):
        give_up(tx, mail, reason)
        for seat in clocks.seats_of(tx, mail) if not mail.letter else ():
            _draft_report(tx, seat)
    else:
        mail.state = OutboxState.QUEUED
        doublings = min(mail.bounces - 1, _MOST_BOUNCES)
        mail.not_before = tx.now + min(_FIRST_RESEND * 2**doublings, _LONGEST_RESEND)
        mark_undelivered(tx, mail, reason)
        report_outage(tx, mail, reason)


def _returned_mail(tx: Transaction, bounce: Bounce) -> Outbox | None:
    """Anyone can write a bounce, so it must quote a secret of the mail: its id or its token."""
    for message_id in bounce.message_ids[:50]:
        if mail := tx.first(Outbox, Outbox.message_id == message_id):
            return mail
    token = tx.get(Token, bounce.token)
    if token is None:
        return None
    sent = select(Outbox).where(
        Outbox.to == tokens.owner(tx, token).address,
        Outbox.state == OutboxState.SENT,
        col(Outbox.message_id).startswith(f"<{token.value}."),
    )
    latest = sent.order_by(col(Outbox.sent_at).desc(), col(Outbox.id).desc())
    return tx.session.exec(latest.limit(1)).first()


def mark_undelivered(tx: Transaction, mail: Outbox, reason: str) -> None:
    """Record why a mail has not arrived, and stop the clock that waits for it."""
    mail.fault = reason
    if blames_size(reason):
        mail.crashes = max(mail.crashes, FATAL_TRIES)  # Such a mail is sent as text alone.
    for seat in clocks.seats_of(tx, mail) if clocks.waits_for(tx, mail) else ():
        clocks.review(tx, seat)


def report_outage(tx: Transaction, mail: Outbox, reason: str) -> None:
    """Tell the moderators, unless they know of mail that is held up with the same status code."""
    code = status_code(reason) or "no code"
    may_bounce_again = (col(Outbox.bounces) > 0) & (col(Outbox.sent_at) > tx.now - _LONGEST_RESEND)
    held_up = (col(Outbox.state) == OutboxState.QUEUED) | may_bounce_again
    is_known = mail.outage == code or tx.first(Outbox, Outbox.outage == code, held_up)
    mail.outage = code
    if not is_known:
        _tell_moderators(
            tx,
            "The judge's mail is not being delivered",
            reason,
            "No player's address is blamed. The judge keeps trying, and a clock is stopped while "
            "its report is undelivered. ADMIN QUEUE lists the mail.",
        )


def give_up(tx: Transaction, mail: Outbox, reason: str) -> None:
    """Set an outgoing mail aside, and tell the moderators once a day."""
    mail.state = OutboxState.FAILED
    mark_undelivered(tx, mail, reason)
    if mail.outage:
        return  # They know already, and a new notice would fail in the same way.
    advice = f"ADMIN QUEUE lists all such mail. To try again, send: ADMIN RETRY out-{mail.id}"
    _tell_moderators_daily(tx, "An outgoing mail was set aside", reason, advice)


def report_dropped(tx: Transaction, fault: str) -> None:
    advice = "Other mail is not affected. The log lists each mail that was dropped."
    reason = f"The database refused it with {fault}."
    _tell_moderators_daily(tx, "An incoming mail was dropped", reason, advice)


def report_unfetched(tx: Transaction, mail: Unfetched) -> None:
    _tell_moderators(
        tx,
        "A mail in the judge's mailbox was skipped",
        mail.fault,
        f"It has UID {mail.uid} in the folder {mail.folder}. Deadlines no longer wait for it, but "
        "the judge keeps trying. Open it in a mail app, since it may hold orders, then delete it.",
    )


def report_unread_mailbox(tx: Transaction, fault: str, since: str) -> None:
    _tell_moderators(
        tx,
        "The judge cannot read its mailbox",
        fault,
        f"Reading has failed since {since}. No deadline is enforced meanwhile, and the judge "
        "cannot see a reply to this mail. Run pbem doctor on its host. It keeps trying, and will "
        "write once more when it succeeds.",
    )


def report_mailbox_recovered(tx: Transaction, since: str) -> None:
    for moderator in players.moderators(tx):
        notice = tx.drafts.to(moderator)
        notice.subject = "The judge is reading its mailbox again"
        notice.say(f"Reading had failed since {since}. The mail that waited has now been fetched.")


def pause_mail(tx: Transaction, mail: Outbox, reason: str) -> None:
    """Keep a mail whose address is blamed, and all later mail to it, until mail resumes."""
    mail.state = OutboxState.FAILED
    mail.fault = reason
    player = tx.first(Player, Player.address == mail.to)
    if player is None or player.bounced_at:
        return
    player.bounced_at = tx.now
    clocks.review_player(tx, player)
    for moderator in players.moderators(tx):
        if moderator is not player:
            notice = tx.drafts.to(moderator)
            notice.subject = f"Mail to {mail.to} bounces"
            notice.headline = f"Mail to {mail.to} is paused, because it bounced."
            notice.lead.append(Quote("The server", reason))
            notice.say(
                "Their clocks are stopped for up to 7 days. Mail resumes when they write, or "
                f"when you send: ADMIN UNBAN {mail.to}"
            )


def resume_mail(tx: Transaction, player: Player) -> None:
    """End a pause. The player gets the mail that they missed, and a new report of each game."""
    if player.bounced_at is None:
        return
    player.bounced_at = None
    send_again(tx, player)
    clocks.review_player(tx, player)
    for seat, _ in players.seats_of(tx, player, *UNDER_WAY):
        _draft_report(tx, seat)


def send_again(tx: Transaction, player: Player) -> None:
    """Make all of a player's undelivered mail due now."""
    undelivered = col(Outbox.state).in_((OutboxState.QUEUED, OutboxState.FAILED))
    for mail in tx.all(Outbox, Outbox.to == player.address, undelivered, Outbox.leased_by == ""):
        if mail.letter and (mail.state == OutboxState.QUEUED or mail.bounces <= _MOST_BOUNCES):
            mail.state = OutboxState.QUEUED
            mail.not_before = None
            mail.fault = ""


def _draft_report(tx: Transaction, seat: Seat) -> None:
    player = tx.get_one(Player, seat.player_id)
    draft = tx.drafts.to(player, tx.get_one(GameRecord, seat.game_id))
    draft.with_report = True
    draft.say("Some mail to you was not delivered, so here is your current report.")


def _tell_moderators(tx: Transaction, subject: str, reason: str, advice: str) -> None:
    for moderator in players.moderators(tx):
        notice = tx.drafts.to(moderator)
        notice.subject = notice.subject or subject
        notice.lead.append(Quote("The cause", reason))
        notice.say(advice)


def _tell_moderators_daily(tx: Transaction, subject: str, reason: str, advice: str) -> None:
    """Tell the moderators at most once a day, since the notice may fail in the same way."""
    today = col(Outbox.created_at) > tx.now - timedelta(days=1)
    to_moderator = col(Outbox.to).in_(tx.settings.moderators)
    if not tx.count(Outbox, to_moderator, today, Outbox.subject == subject):
        _tell_moderators(tx, subject, reason, advice)
