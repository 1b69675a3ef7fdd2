"""Finds a mail's request in its body, its text files or its subject, and what went unread."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from pbem.engine.prose import fold
from pbem.mail.characters import tidy
from pbem.mail.reading.incoming import Attachment, Incoming, OverLimit, UnreadFile
from pbem.mail.reading.mime import check_length
from pbem.service.inbound import mail_worker
from pbem.service.inbound.mail_worker import Typed
from pbem.service.inbound.request import Parser, Request
from pbem.service.inbound.target import Addressed, address
from pbem.store.tables import GameRecord

_ORDER_FILES = (".txt", ".text", ".orders")
_MOST_FILES = 5
_BODY_HAD_ORDERS = "Send orders in the mail itself or in a .txt file, but not in both."
_NOT_A_TXT = "Put the orders in the mail itself, or in a file whose name ends in .txt."


@dataclass
class Sources:
    found: Addressed
    unread: list[UnreadFile] = field(default_factory=list)
    quoted: list[str] = field(default_factory=list)
    """The lines of quotations that the judge did not write."""


def read_sources(
    parser: Parser, mail: Incoming, body: Typed, by_token: GameRecord | None, sent: Sequence[str]
) -> Sources:
    """Parse the body, and add its .txt files if it has no game order but DONE.

    If neither has a command and the mail is no reply, parse the subject.
    """
    subject = mail.head.subject
    sources = Sources(address(parser, body, by_token, subject), [*mail.unread], [*mail.set_aside])
    request = sources.found.request
    files = [] if request.takes_file else list(mail.attachments)
    if len(files) == 1 and (with_file := _give_file_to_order(request, body, files[0])):
        sources.found = address(parser, with_file, by_token, subject)
        files = []
    readable = [file for file in files if file.name.lower().endswith(_ORDER_FILES) or not file.name]
    if readable and request.has_only_done and len(readable) <= _MOST_FILES:
        _add_files(parser, sources, readable, body, by_token, sent)
    else:
        sources.unread += [_unread(file, _BODY_HAD_ORDERS) for file in readable]
    sources.unread += [_unread(file, _NOT_A_TXT) for file in files if file not in readable]
    if not sources.found.request and not mail.head.is_reply:
        by_subject = address(parser, Typed([subject]), by_token, subject)
        sources.found = by_subject if by_subject.request else sources.found
    return sources


def _give_file_to_order(request: Request, body: Typed, file: Attachment) -> Typed | None:
    """Fold a file into the line of an order that takes one and has no text, if there is one."""
    for text, order in request.orders.actions:
        if order.takes_file and len(text.split()) == 1 and text in body.lines:
            lines = list(body.lines)
            lines[lines.index(text)] = fold(order.verb, tidy(file.text))
            return replace(body, lines=lines)
    return None


def _add_files(
    parser: Parser,
    sources: Sources,
    files: Sequence[Attachment],
    body: Typed,
    by_token: GameRecord | None,
    sent: Sequence[str],
) -> None:
    """Parse the files' lines ahead of the body's.

    Beside a body with commands of its own, a file is often a footer that a mail server attached.
    So only its game orders are then run.
    """
    has_commands = bool(sources.found.request)
    typed = Typed([])
    for file in files:
        try:
            reading = parser.run(mail_worker.read_file, file.text, sent)
            if isinstance(reading, str):
                raise OverLimit(reading)
            check_length([*typed.lines, *reading.typed, *body.lines])
        except OverLimit as limit:
            if not has_commands:
                raise
            sources.unread.append(_unread(file, str(limit)))
            continue
        attached = frozenset(range(len(reading.typed))) if has_commands else frozenset()
        typed = typed.followed_by(
            Typed(reading.typed, reading.signature, attached, reading.paragraphs)
        )
        sources.quoted += reading.set_aside
    record = sources.found.record or by_token
    both = address(parser, typed.followed_by(body), record, "")
    sources.found = Addressed(both.request, both.record, both.is_named or sources.found.is_named)


def _unread(file: Attachment, advice: str) -> UnreadFile:
    return UnreadFile(file.name or "a text with no name", True, advice)
