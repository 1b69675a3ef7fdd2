"""Takes each stored mail through reading and running (commit 2), or sets it aside."""

from contextlib import ExitStack

from sqlalchemy import bindparam
from sqlmodel import col, update

from pbem.mail.reading.incoming import Incoming, read_head
from pbem.service import players, tokens
from pbem.service.drafts import Result
from pbem.service.errors import FATAL_TRIES, STORE_DOWN, catch_fault
from pbem.service.inbound import inbox, mail_worker
from pbem.service.inbound.dispatch import dispatch
from pbem.service.inbound.prepare import Prepared, prepare
from pbem.service.logs import about_game, game_logger
from pbem.service.matches import clocks, incidents
from pbem.service.replies.enqueue import write_replies
from pbem.service.transaction import Store, Transaction
from pbem.service.workers import Worker, WorkerDied
from pbem.store.tables import Inbox, InboxState

log = game_logger(__name__)

_SET_TRIES = update(Inbox).where(col(Inbox.id) == bindparam("mail_id"))


class MailHandler:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.worker = Worker()
        self._counted: int | None = None
        """The id of the mail whose present try is already counted."""

    def handle_next(self) -> bool:
        """Handle the oldest waiting mail. Return False if there is none."""
        with self.store.database.exclusive("inbox"):
            with self.store.reading() as tx:
                row = inbox.next_waiting(tx)
            if row is None:
                return False
            if row.tries >= FATAL_TRIES and row.id != self._counted:
                log.error("Mail %d is set aside: the judge died on it %d times", row.id, row.tries)
                self._set_aside(row.id, "a crash of the whole process", None)
            else:
                self._count_and_handle(row)
        return True

    def _count_and_handle(self, row: Inbox) -> None:
        """Count the try first, since a mail that kills the process leaves no other trace."""
        self.worker.load(mail_worker.load_grammar, "")  # Starting a worker is no part of the try.
        if row.id != self._counted:
            self._save_tries(row.id, row.tries + 1)
            self._counted = row.id
        try:
            self._handle(row)
        except STORE_DOWN:
            self._save_tries(row.id, 0)  # If this fails too, `_counted` still holds the id.
            self._counted = None
            raise
        self._counted = None

    def _save_tries(self, mail_id: int, tries: int) -> None:
        with self.store.writing() as tx:
            tx.execute(_SET_TRIES, mail_id=mail_id, tries=tries)

    def _handle(self, row: Inbox) -> None:
        prepared = None
        with ExitStack() as named, catch_fault(f"Mail {row.id} is set aside") as caught:
            try:
                with self.store.reading() as tx:
                    prepared = prepare(tx, row, self.worker)
            except WorkerDied:
                log.warning("The worker died on mail %d, which will be tried again", row.id)
                return
            named.enter_context(about_game(prepared.game_name))
            with self.store.writing() as tx:
                if claimed := inbox.claim(tx, row.id):
                    dispatch(tx, claimed, prepared)
                    write_replies(tx)
                    outcome = _outcome(claimed, prepared.mail)
                    log.info("Mail %d from %r: %s", row.id, row.sender, outcome)
        if caught.fault:
            self._set_aside(row.id, caught.fault, prepared)

    def _set_aside(self, mail_id: int, fault: str, prepared: Prepared | None) -> None:
        failing = f"Nobody could be told of mail {mail_id}"
        with catch_fault(failing) as caught, self.store.writing() as tx:
            if row := _mark_aside(tx, mail_id, fault):
                _tell_sender(tx, row, prepared.key if prepared else None)
                incidents.report_set_aside(tx, row)
            write_replies(tx)
        if caught.fault:  # Even so, the mail must stop holding up the rest.
            with self.store.writing() as tx:
                _mark_aside(tx, mail_id, fault)


def _mark_aside(tx: Transaction, mail_id: int, fault: str) -> Inbox | None:
    if row := inbox.claim(tx, mail_id):
        row.state = InboxState.ASIDE
        row.tries = 0
        row.fault = fault
    return row


def _tell_sender(tx: Transaction, row: Inbox, key: str | None) -> None:
    """Tell a person that their mail was set aside, and stop their clocks."""
    head = read_head(row.raw)
    token = tokens.authenticate(tx, head, row.recipient, key)
    mail = Incoming(head, head.kind, from_list=head.from_list)
    if not inbox.is_from_a_person(row, mail, has_token=token is not None):
        return
    sender = tokens.owner(tx, token) if token else players.find_or_add_player(tx, head.sender)
    draft = tx.drafts.to(sender)
    draft.answers = head.message_id
    draft.result = Result.HELD
    draft.subject = "Your mail was set aside"
    draft.headline = "The judge could not handle your mail, through a fault of its own."
    draft.say(f"None of it ran. It is kept as number {row.id}, and the moderator is told.")
    if token:
        draft.say("Your clocks are stopped until this mail is retried, or new orders of yours run.")
        row.game_id = token.game_id
        sender.has_mail_aside = True
        clocks.review_player(tx, sender)


def _outcome(row: Inbox, mail: Incoming) -> str:
    if mail.kind != "human" and not row.authenticated:
        return f"not answered, because it is automatic ({mail.kind})"
    return f"read, {'with' if row.authenticated else 'without'} a token"
