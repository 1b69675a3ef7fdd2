"""A turn never ends on a doubt, and a signature is never a command."""

import pytest

from pbem.store.tables import Entry, Player
from tests.service.office import write

MOVE = "MOVE H1 0221"


def ran(office, seat="un"):
    return [text for entry in office.rows(Entry) for who, text in entry.orders if who == seat]


def with_file(office, text, name, content, subtype="plain"):
    mail = write(office.un.address, text, answering=office.un.last)
    maintype = "text" if subtype == "plain" else "application"
    mail.add_attachment(content.encode(), maintype=maintype, subtype=subtype, filename=name)
    return office.un.post(mail)


@pytest.mark.parametrize(
    "doubt",
    [
        "Fire everything you have at the usual suspects",
        "Maybe the tanks could try firing at that strongpoint",
        "> MOVE H2 0123",
        "-- \nMOVE H2 0123",
        "END\nMOVE H2 0123",
    ],
)
@pytest.mark.parametrize("answer", ["YES", "Done"])
def test_done_waits_and_then_yes_or_done_ends_the_turn(office, doubt, answer):
    office.to_un_turn()
    turn = office.record().turn
    receipt = office.un.reply(f"{MOVE}\nDONE\n\n{doubt}")
    assert (receipt.result, office.record().turn, ran(office)[-1]) == ("partly", turn, MOVE)
    assert receipt.flat.index(doubt[-10:]) < receipt.flat.index("H1 moves")
    assert office.un.reply(answer).result == "ran"
    assert office.record().turn == turn + 1


def test_chat_and_a_signature_do_not_hold_the_turn(office):
    office.to_un_turn()
    chat = "Hi, sorry I am late. If only I had more time!\nNice shot at H2 last turn."
    text = f"{chat}\n{MOVE}\nDONE\n\nRegards,\nAnn\nFire Safety Officer"
    assert office.un.reply(text).result == "ran"


def test_an_action_or_a_sealed_round_waits_whole(open_office):
    for kind, doubt in (("love-bytes", "Shoot whatever you like"), ("xj7128", "Steer well clear")):
        office = open_office()
        office.un.confirm(f"NEW {kind} NAMED red-dust VS BOT")
        before = office.record().saved
        orders = office.bot_orders("p1", kind="standard")
        assert office.un.reply(f"{orders}\n{doubt}").result == "held"
        assert office.record().saved == before
        assert office.un.reply("DONE").result == "ran"
        assert office.record().saved != before


@pytest.mark.parametrize("name", ["moves.txt", "ATT00001.txt"])
@pytest.mark.parametrize("body", ["", "DONE", "SAY Good luck\nDONE"])
def test_a_text_file_is_read_when_the_body_has_no_order_but_done(office, name, body):
    report = office.to_un_turn()
    quoted = "".join(f"> {line}\n" for line in report.text.splitlines())
    before = ran(office)
    assert with_file(office, body, name, f"{MOVE}\n\n{quoted}").result == "ran"
    assert ran(office)[len(before) :] == ([MOVE, "DONE"] if body else [MOVE])


@pytest.mark.parametrize(("name", "subtype"), [("moves.txt", "plain"), ("moves.rtf", "rtf")])
def test_a_file_that_was_not_read_is_named_and_holds_the_turn(office, name, subtype):
    office.to_un_turn()
    turn = office.record().turn
    receipt = with_file(office, f"{MOVE}\nDONE", name, "MOVE H2 0123", subtype)
    assert (receipt.result, office.record().turn) == ("partly", turn)
    assert name in receipt
    assert with_file(office, "YES", name, "Confidential.", subtype).result == "ran"
    assert office.record().turn == turn + 1


@pytest.mark.parametrize("first", ["moves.docx", ""])
def test_done_with_a_new_file_or_quotation_is_no_answer_to_an_earlier_doubt(office, first):
    office.to_un_turn()
    turn = office.record().turn
    if first:
        assert with_file(office, "DONE", first, MOVE, "msword").result == "held"
    else:
        assert office.un.reply("Fire everything at the usual suspects\nDONE").result == "held"
    assert office.un.reply(f"DONE\n\n> {MOVE}").result == "held"
    receipt = with_file(office, "DONE", "moves.rtf", MOVE, "rtf")
    assert (receipt.result, office.record().turn) == ("held", turn)
    assert "moves.rtf" in receipt
    assert with_file(office, "DONE", "moves.rtf", MOVE, "rtf").result == "ran"
    assert office.record().turn == turn + 1


@pytest.mark.parametrize(
    "signature", ["Dispute Resolution Team | ACME Ltd", "Ann Lee\nDispute and Claims\nACME Ltd"]
)
def test_a_signature_with_no_closing_and_no_known_name_neither_pauses_nor_refuses(
    office, signature
):
    office.to_un_turn()
    assert office.un.reply(f"{MOVE}\n\n{signature}").result == "ran"
    assert (ran(office)[-1], office.record().status) == (MOVE, "playing")
    office.un.reply("Dispute H1 went too far")
    assert office.record().status == "paused"


@pytest.mark.parametrize("opening", ["Best regards,\nAnn", "-- ", "Cheers"])
def test_a_signature_is_never_a_command(office, opening):
    office.to_un_turn()
    office.web.unread()
    signature = "Dispute Resolution Team\nSay hello to savings\nPRESS OFFICE\nName: Ann Lee\nGames"
    assert office.un.reply(f"{MOVE}\n\n{opening}\n{signature}").result == "ran"
    assert with_file(office, "STATUS", "ATT00001.txt", signature).result == "ran"
    assert office.record().status == "playing"
    assert not office.web.unread()
    assert not office.rows(Player, Player.name != "")


UNMARKED_SIGNATURES = [
    "\nName: Ann Lee\nTitle: Sales Manager",
    "\nName: Ann Lee\nTel: 555 0100",
    "\nNAME: Ann Lee\nann@acme.example",
    "\nHelp Desk\nACME Ltd.",
    "\nSay hello to savings!\nwww.acme.example",
    "\nAnn\nSay hello to savings",
    "\nPRESS OFFICE\n+44 20 7946 0000",
    "\nWatch Repairs\nJoin Us\n12 High Street",
    "\nAnn Lee\n\nHelp save paper.\n\nSay no to plastic.",
    "\nDispute Resolution Team\nSay hello to savings\nPRESS OFFICE\nName: Ann Lee",
    "Ann Lee\nSay hello to savings",
]


def test_a_signature_with_no_mark_is_known_by_its_shape(office):
    office.to_un_turn()
    office.web.unread()
    for signature in UNMARKED_SIGNATURES:
        receipt = office.un.reply(f"{MOVE}\n{signature}")
        assert (receipt.result, "looked like a signature" in receipt) == ("ran", True), signature
        assert "no help on" not in receipt
        assert not office.web.unread(), signature
        assert not office.rows(Player, Player.name != ""), signature
        assert office.un.reply("UNDO").result == "ran"


@pytest.mark.parametrize(
    "text",
    [
        "Say good luck",
        "Hi Bob\nSay good luck",
        "Dear Judge\n\nSay good luck\nAnn Lee",
        f"{MOVE}\n\nSay good luck",
        f"{MOVE}\n\nName: Red Leader\nSay good luck",
        f"{MOVE}\n\nSay good luck, and call 555 0100",
        f"{MOVE}\n\nSay good luck\nRegards\nAnn Lee\nTel: 555 0100",
        f"{MOVE}\n\nAnn Lee\nACME Ltd\nSAY good luck",
        f"{MOVE}\n\nBest Regards\nAnn Lee\n\nP.S. Say good luck",
        f"STATUS\n\nMy Turn\nSay good luck\n{MOVE}",
        f"{MOVE}\n\nPRESS Dear Bob\nACME Ltd wishes you\ngood luck\nENDPRESS",
        f"{MOVE}\n\nAnn Lee\nPRESS Dear Bob\n\ngood luck\nENDPRESS",
    ],
)
def test_a_command_near_the_end_of_a_mail_still_runs(office, text):
    office.to_un_turn()
    assert office.un.reply(text).result == "ran"
    assert "good luck" in office.web.last


def test_orders_below_a_closing_and_in_a_postscript_run(office):
    office.to_un_turn()
    assert office.un.reply(f"Hello\nThanks,\nAnn\n{MOVE}\n\nP.S. move h2 0123").result == "ran"
    assert len(ran(office)) == 4
    assert office.un.reply("MOVE T1 0322\nThanks,\ncheck").result == "checked"


def test_a_message_keeps_its_own_closing(office):
    office.to_un_turn()
    office.un.reply("PRESS\nGood luck.\nRegards,\nAnn\nDispute Resolution Team\nENDPRESS")
    assert "Dispute Resolution Team" in office.web.last
    assert office.record().status == "playing"


def test_a_long_sentence_that_cannot_be_read_leaves_the_next_line_alone(office):
    office.to_un_turn()
    unreadable = "H2 skulks through the gully at 0123 and loiters somewhere beyond 0124."
    answer = office.un.reply(f"{unreadable}\nH1 goes to 0221.")
    assert "0124. H1 goes" not in answer.flat


def test_no_fix_is_suggested_that_leaves_out_a_sentence_with_an_order(office):
    office.to_un_turn()
    answer = office.un.reply("H2 skulks beyond 0124. H1 goes to 0221.")
    assert (answer.result, "Did you mean" in answer) == ("refused", False)
