"""Takes one stored mail from its sender's name to the judge's reply."""

from pbem.mail.incoming import Incoming
from pbem.service import answers, clocks, confirming, faults, running, screening, tokens
from pbem.service.call import Call
from pbem.service.commands.account import Yes
from pbem.service.commands.anyone import Stop
from pbem.service.commands.playing import Check
from pbem.service.context import read_in_context
from pbem.service.desk import Desk
from pbem.service.request import Request
from pbem.service.screening import Arrival
from pbem.service.turns import Mistaken
from pbem.store.tables import GameRecord, Inbox

_IDLE_MAILS, _GARBLED_MAILS = 3, 10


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
    refusal = screening.objection(desk, arrival)
    if refusal is None:
        # Forged mail must not restart a clock that a bounce has stopped.
        if token or not clocks.is_spared_by_bounce(desk, call.player):
            faults.resume_mail(desk, call.player)
        _attend(call, arrival, typed)
    elif refusal and not _is_idle(call, garbled=True):
        call.reply.headline = "Your mail was not run."
        call.reply.say(refusal, "bad")
    call.send_reply(mail.head.message_id)


def _attend(call: Call, arrival: Arrival, typed: list[str]) -> None:
    held = confirming.recall(call, arrival.token)
    mail, player = arrival.mail, call.player
    request = _find_request(call, mail, typed)
    if call.authenticated and not request.find(Stop):
        if not player.confirmed:
            player.stopped = False  # A stranger's first real answer takes back their STOP.
        player.confirmed = True
    if request.understood:
        player.idle_mails = 0
    elif _is_idle(call, garbled=bool(request)):
        return
    if not request:
        last = player.idle_mails == _IDLE_MAILS
        answers.found_nothing(call, mail.set_aside, asked=held is not None, last=last)
        call.reply.held = held
    confirmed = False
    if held and request.find(Yes) and not (request.mistakes or request.find(Check)):
        request, confirmed = confirming.release(call, held, request), not request.is_grave
    try:
        _carry_out(call, request, mail.head.sender, confirmed)
    except Mistaken as mistaken:
        answers.refuse(call, mistaken.mistakes)
    if request and call.authenticated:
        answers.point_out_buried(call, mail.set_aside)
    if request.ignored and (call.authenticated or not request):
        answers.list_ignored(call, request.ignored)


def _find_request(call: Call, mail: Incoming, typed: list[str]) -> Request:
    """The body's commands, or else a .txt attachment's, or else a fresh mail's subject's."""
    call.files = call.files or [attachment.text for attachment in mail.attachments]
    subject = mail.head.subject
    texts = [each.text for each in mail.attachments if each.name.lower().endswith(".txt")]
    spares = [text.splitlines() for text in texts]
    if not mail.head.is_reply:
        spares.append([subject])
    request = read_in_context(call, typed, subject)
    for lines in spares:
        if not request and (spare := read_in_context(call, lines, subject)):
            return spare
    return request


def _is_idle(call: Call, *, garbled: bool) -> bool:
    """Some robots carry no mark, so mail after mail with no command goes unanswered.

    A player who mistypes gets more patience, which forged mail cannot use up.
    """
    player = call.player
    if call.authenticated or player.idle_mails <= _IDLE_MAILS:
        player.idle_mails += 1
    return player.idle_mails > (_GARBLED_MAILS if garbled and call.authenticated else _IDLE_MAILS)


def _carry_out(call: Call, request: Request, sender: str, confirmed: bool) -> None:
    if request.needs_token and not call.authenticated:
        if request.mistakes:
            raise Mistaken(*request.mistakes)
        confirming.hold(call, request, sender)
    elif request.mistakes or request.find(Check):
        answers.checked(call, request, running.rehearse(call, request))
    elif request.is_grave and not confirmed:
        running.rehearse(call, request)
        confirming.hold(call, request, call.player.address)
    else:
        running.run(call, request)
