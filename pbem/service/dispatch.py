"""Takes one stored mail from its sender's name to the judge's reply."""

from collections.abc import Sequence

from pbem.engine.orders import Refused
from pbem.engine.report import Paragraph, Quote, Section
from pbem.engine.trial import Mistake
from pbem.mail.incoming import Incoming
from pbem.service import confirming, faults, manual, screening, tokens, turns
from pbem.service.call import Call, Command
from pbem.service.commands.account import Yes
from pbem.service.commands.anyone import Stop
from pbem.service.commands.playing import Check
from pbem.service.context import read_in_context
from pbem.service.desk import Desk
from pbem.service.request import Request, read_request
from pbem.service.screening import Arrival
from pbem.service.turns import Mistaken
from pbem.store.tables import GameRecord, Inbox

_IDLE_MAILS, _GARBLED_MAILS = 3, 10
_LINES_SHOWN, _WIDTH_SHOWN, _LINES_SEARCHED = 20, 200, 200


def dispatch(desk: Desk, row: Inbox, mail: Incoming, over_limit: str = "") -> None:
    key, typed = tokens.take_key(mail.typed)
    token = tokens.authenticate(desk, mail.head, row.recipient, key)
    row.state, row.authenticated = "handled", token is not None
    if not screening.is_for_the_judge(desk, row, mail, token):
        return
    arrival = Arrival(row, mail, token, tokens.writer(desk, mail.head, token), over_limit)
    call = Call(desk, arrival.player, authenticated=token is not None)
    if token and token.game_id:
        call.record = call.about = desk.session.get(GameRecord, token.game_id)
        call.turn, row.game_id = token.turn, token.game_id
    verdicts = (check(desk, arrival) for check in screening.CHECKS)
    refusal = next((verdict for verdict in verdicts if verdict is not None), None)
    if refusal is None:
        faults.resume_mail(desk, call.player)
        _attend(call, arrival, typed)
    elif refusal and not _is_idle(call, _GARBLED_MAILS):
        call.reply.headline = "Your mail was not run."
        call.reply.say(refusal, "bad")
    call.send_reply(mail.head.message_id)


def _attend(call: Call, arrival: Arrival, typed: list[str]) -> None:
    held = confirming.recall(call, arrival.token)
    request = _find_request(call, arrival.mail, typed)
    player = call.player
    if call.authenticated and not request.find(Stop):
        player.stopped &= player.confirmed
        player.confirmed = True
    if request.understood:
        player.idle_mails = 0
    elif _is_idle(call, _GARBLED_MAILS if request else _IDLE_MAILS):
        return
    confirmed = False
    if held and request.find(Yes) and not request.mistakes:
        request, confirmed = confirming.release(call, held, request), not request.is_grave
    try:
        _carry_out(call, request, arrival.mail, confirmed)
    except Mistaken as mistaken:
        _refuse(call, mistaken.mistakes)
    if request and call.authenticated:
        _point_out_buried(call, arrival.mail.set_aside)
    if request.ignored and not call.reply.held and (call.authenticated or not request):
        ignored = Quote("Ignored, as not orders", _excerpt(request.ignored))
        call.reply.closing.append(Section("Also in your mail", (ignored,)))


def _find_request(call: Call, mail: Incoming, typed: list[str]) -> Request:
    """The body's commands, or else a .txt attachment's, or else a fresh mail's subject's."""
    call.files = call.files or [attachment.text for attachment in mail.attachments]
    subject = mail.head.subject
    texts = [each.text for each in mail.attachments if each.name.lower().endswith(".txt")]
    spares = [text.splitlines() for text in texts] + [[subject]] * (not mail.head.is_reply)
    request = read_in_context(call, typed, subject)
    for lines in spares:
        if not request and (spare := read_in_context(call, lines, subject)):
            return spare
    return request


def _is_idle(call: Call, limit: int) -> bool:
    """Some robots carry no mark, so mail after mail with no command goes unanswered."""
    call.player.idle_mails += 1
    return call.player.idle_mails > limit


def _carry_out(call: Call, request: Request, mail: Incoming, confirmed: bool) -> None:
    if request.mistakes:
        raise Mistaken(*request.mistakes)
    if not request:
        if not confirmed:
            _found_nothing(call, mail.set_aside)
    elif request.needs_token and not call.authenticated:
        confirming.hold(call, request, mail.head.sender)
    elif request.find(Check):
        _check(call, request)
    elif request.is_grave and not confirmed:
        with call.attempt(keep=False):
            run_request(call, request)
        confirming.hold(call, request, call.player.address)
    else:
        with call.attempt():
            run_request(call, request)


def run_request(call: Call, request: Request) -> None:
    """Run it all, or raise Mistaken."""
    early = [pair for pair in request.commands if not pair[1].after_orders]
    late = [pair for pair in request.commands if pair[1].after_orders]
    _run_commands(call, early)
    with turns.blaming(request.orders or request.queries):
        if request.orders:
            turns.play(call, request.orders)
        if request.queries:
            turns.consult(call, request.queries)
    _run_commands(call, late)


def _run_commands(call: Call, commands: Sequence[tuple[str, Command]]) -> None:
    for text, command in commands:
        try:
            command.run(call)
        except Refused as refusal:
            raise Mistaken(Mistake(text, str(refusal))) from None


def _check(call: Call, request: Request) -> None:
    if request.orders or request.queries:
        with turns.blaming(request.orders or request.queries):
            turns.check(call, request.orders, request.queries)
    call.reply.headline = "CHECK found no mistake. Nothing was run."
    call.reply.say("To run this mail, send it again without CHECK.")
    call.reply.with_report = True


def _refuse(call: Call, mistakes: Sequence[Mistake]) -> None:
    reply, count = call.reply, len(mistakes)
    reply.subject = "Nothing was run"
    reply.headline = (
        f"Nothing was run: {count} {'line needs' if count == 1 else 'lines need'} a look."
    )
    for mistake in mistakes[: 2 * _LINES_SHOWN]:
        reply.lead.append(Quote("You wrote", mistake.line[:_WIDTH_SHOWN]))
        reply.lead.append(Paragraph(mistake.reason, "bad"))
    reply.say("No die was rolled and nothing changed. Mend it, and send all of it again.")
    reply.with_report = call.authenticated


def _found_nothing(call: Call, set_aside: Sequence[str]) -> None:
    reply = call.reply
    reply.subject, reply.headline = "No orders found", "The judge found no orders in your mail."
    if set_aside:
        reply.say(
            "Part of it looked like a quotation or a signature, which is never run. "
            "Type your orders at the very top, above any quoted mail."
        )
    if call.player.idle_mails == _IDLE_MAILS:
        reply.say("In case you are a robot, the judge will now answer only mail with a command.")
    reply.with_report = call.authenticated
    if call.about is None:
        reply.sections.append(manual.first_steps())


def _point_out_buried(call: Call, set_aside: Sequence[str]) -> None:
    """Orders typed into a quotation or a signature are not run, but neither do they vanish."""
    if call.record and set_aside:
        buried = read_request(call.desk, set_aside[:_LINES_SEARCHED], call.record.kind).orders
        if buried:
            title = "Not run, because it looked quoted or stood in a signature"
            call.reply.lead.append(Quote(title, _excerpt([written.text for written in buried])))


def _excerpt(lines: Sequence[str]) -> str:
    shown = [line[:_WIDTH_SHOWN] for line in lines[:_LINES_SHOWN]]
    more = len(lines) - len(shown)
    return "\n".join([*shown, f"…and {more} more lines"] if more else shown)
