"""Does the slow part of handling a mail, with no lock held: reading it and parsing its lines."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from pbem.mail.reading.incoming import Head, Incoming, OverLimit, UnreadFile, read_head
from pbem.mail.reading.mime import TOO_BIG
from pbem.service import players, roster, tokens
from pbem.service.commands.account import Yes
from pbem.service.commands.playing import Check
from pbem.service.inbound import confirm, inbox, mail_worker, pending_lines
from pbem.service.inbound.mail_worker import Typed
from pbem.service.inbound.request import Parser, Request
from pbem.service.inbound.sources import Sources, read_sources
from pbem.service.inbound.target import address
from pbem.service.transaction import Transaction
from pbem.service.workers import Budget, OverBudget, Worker
from pbem.store.tables import GameRecord, Held, Inbox, Player, Seat, Token

READING_SECONDS = 2.5
"""The processor time for reading and parsing one mail. The answer is ready within 3 seconds."""


@dataclass
class Prepared:
    """A mail, read and parsed. It names rows by id, since they may change before it runs."""

    mail: Incoming
    over_limit: str = ""
    """The sentence that refuses it, if it is past a limit."""
    key: str | None = None
    """The token on its KEY line."""
    request: Request = field(default_factory=Request)
    game_id: int | None = None
    game_name: str = ""
    turn: int | None = None
    joins_thread: bool = False
    """Whether the answer belongs in that game's thread, whatever its commands do."""
    files: Sequence[str] = ()
    held_id: int | None = None
    """The held mail that it replies to, or that a YES with no token must be meant for."""
    confirms: bool = False
    """Whether it says YES to that mail, whose lines are then part of `request`."""
    needs_confirmation: bool = False
    ignored: Sequence[str] = ()
    """The prose that is no cause for doubt."""
    doubts: Sequence[str] = ()
    """The lines that will not run, but may have been meant as orders."""
    unread: Sequence[UnreadFile] = ()

    @property
    def all_doubts(self) -> list[str]:
        """The doubtful lines, and the names of the unread files that could hold orders."""
        return [*self.doubts, *(file.name for file in self.unread if file.is_document)]


def prepare(tx: Transaction, row: Inbox, worker: Worker) -> Prepared:
    """Read and parse a stored mail. `tx` is only read from."""
    head = read_head(row.raw)
    prepared = Prepared(Incoming(head, head.kind, from_list=head.from_list))
    budget = Budget(READING_SECONDS)
    try:
        if row.oversize:
            raise OverLimit(TOO_BIG)
        sent = inbox.quotable(tx, head)
        read = mail_worker.read if row.board_version is None else mail_worker.read_from_board
        load_rows = partial(_load_likely_rows, tx, head, row.recipient)
        mail = worker.run(read, row.raw, sent, budget=budget, meanwhile=load_rows)
        if isinstance(mail, str):
            raise OverLimit(mail)
        prepared.mail = mail
        prepared.key, typed = tokens.take_key(mail.typed)
        token = tokens.authenticate(tx, head, row.recipient, prepared.key)
        player = tokens.owner(tx, token) if token else players.find_player(tx, head.sender)
        is_banned = roster.is_banned(tx, player or Player(address=head.sender))
        if inbox.is_from_a_person(row, mail, has_token=token is not None) and not is_banned:
            body = Typed(typed, mail.signature, paragraphs=mail.paragraphs)
            _parse(Parser(tx, player, worker, budget), prepared, body, token, sent)
    except OverLimit as limit:
        prepared.over_limit = str(limit)
    except OverBudget as limit:
        prepared.over_limit = explain_over_budget(limit)
    return prepared


def _load_likely_rows(tx: Transaction, head: Head, recipient: str) -> None:
    """Load the rows that the token in a mail's headers leads to. `tx` keeps them for later."""
    if token := tokens.authenticate(tx, head, recipient, None):
        roster.is_banned(tx, tokens.owner(tx, token))
        tx.first_once(GameRecord, id=token.game_id)  # A row that is kept serves `tx.get` too.
        tx.first_once(Seat, game_id=token.game_id, player_id=token.player_id)


def explain_over_budget(limit: OverBudget) -> str:
    return (
        f"Reading your mail took {limit.kind}: the limits are 3 seconds and 300 MB. "
        "Send only your orders, as plain text, with nothing attached."
    )


def _parse(
    parser: Parser, prepared: Prepared, body: Typed, token: Token | None, sent: Sequence[str]
) -> None:
    """Find the request and its game. A YES or a FIX stands for the lines that were kept."""
    tx = parser.tx
    held = confirm.find_held(tx, token)
    origin = held or token
    by_token = tx.get(GameRecord, origin.game_id or 0) if origin else None
    sources = read_sources(parser, prepared.mail, body, by_token, sent)
    found = sources.found
    request = found.request
    _note_what_is_not_run(parser, prepared, sources)
    is_yes = request.find(Yes) and not (request.orders.mistakes or request.find(Check))
    if is_yes and held:
        prepared.confirms = True
        found = address(parser, Typed([*held.lines, *request.lines]), by_token, "")
        found.request.drop(Yes)
        found.request.read_ahead(tx, tx.get_one(Player, held.player_id))
    elif is_yes and not token and (held := _latest_held(parser)):
        origin = held  # This YES lost its token on the way, so the question is put again.
        by_token = tx.get(GameRecord, held.game_id or 0)
        found = address(parser, Typed(held.lines), by_token, "")
    elif token and found.record:
        found = pending_lines.expand(parser, pending_lines.read_bare_answer(parser, found))
        request = found.request
        prepared.ignored = [line for line in prepared.ignored if not _is_read(line, request)]
    record = found.record
    if token and record:
        pending_lines.add_suggestion(parser, found.request, record)
    prepared.doubts = list(dict.fromkeys([*prepared.doubts, *found.request.doubts]))
    found.request.has_doubt = bool(prepared.all_doubts)
    prepared.request = found.request
    prepared.needs_confirmation = request.needs_confirmation
    prepared.held_id = held.id if held else None
    attached = [file.text for file in prepared.mail.attachments]
    prepared.files = held.files if held and held.files else attached
    prepared.game_id = record.id if record else None
    prepared.game_name = record.name if record else ""
    prepared.turn = origin.turn if origin and by_token and record is by_token else None
    is_for_the_game = found.request.orders.lines or not found.request.understood
    prepared.joins_thread = found.is_named or bool(token and (by_token or is_for_the_game))


def _note_what_is_not_run(parser: Parser, prepared: Prepared, sources: Sources) -> None:
    """Sort the lines that will not run into doubts and plain prose."""
    request = sources.found.request
    signature = [line for line in request.signature if line.strip("; ")]
    prepared.unread = sources.unread
    if request.kind:
        run = {text.upper() for text in request.understood}
        quoted = [line for line in sources.quoted if line.upper() not in run]
        signed = [*signature, *prepared.mail.marked_signature]
        prepared.doubts = request.doubts
        if quoted or signed:
            untyped = parser.run(mail_worker.find_doubts, request.kind, quoted, signed)
            prepared.doubts = [*request.doubts, *untyped]
    doubts = set(prepared.doubts)
    prepared.ignored = [
        line for line in (*request.orders.ignored, *signature) if line not in doubts
    ]
    untyped_doubts = set(prepared.all_doubts) - set(request.doubts)
    if pending_lines.answers_doubts(parser, sources.found, untyped_doubts):
        # The player has seen the doubt, and their signature or file may well be there again.
        prepared.doubts = request.doubts
        prepared.unread = ()


def _is_read(line: str, request: Request) -> bool:
    """Whether a line of prose has been read after all, as a bare answer is."""
    return any(text.partition(" ")[2] == line for text in request.understood)


def _latest_held(parser: Parser) -> Held | None:
    held = parser.tx.all(Held, Held.player_id == parser.player.id) if parser.player else ()
    return held[-1] if held and held[-1].lines else None
