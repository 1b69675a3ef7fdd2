"""A refused, checked or suggested mail is kept, and YES or FIX runs it."""

from datetime import UTC, datetime

import pytest

from pbem.engine.match import save
from pbem.engine.registry import find_game
from pbem.games.olympica.state import AskRetreat
from pbem.service.inbound.mail_worker import Typed, parse
from pbem.service.matches.live_game import load_game
from pbem.service.matches.pending import PendingLine, find_pending, with_fixes, with_suggestions
from pbem.store.tables import Seat
from tests.games.olympica.profile import staged
from tests.service.test_doubts import MOVE, ran


def test_yes_runs_the_draft_with_the_suggested_fixes(office):
    office.to_un_turn()
    assert office.un.reply("MVOE H1 0221\nMOVE H2 0123\nSAY a; b\nDONE").result == "refused"
    assert office.un.reply("STATUS").result == "ran"
    assert office.un.reply("Yes please").result == "ran"
    assert ran(office)[-3:] == [MOVE, "MOVE H2 0123", "DONE"]
    assert "a; b" in office.web.last
    assert office.un.reply("YES").result == "nothing"


def test_fix_replaces_the_line_about_the_same_piece(office):
    office.to_un_turn()
    before = ran(office)
    office.un.reply("MOVE H1 9999\nMOVE T1 0322\nMOVE H2 9999\nDONE")
    assert office.un.reply("YES").result == "refused"
    assert office.un.reply("FIX MOVE H2 0123").result == "refused"
    assert ran(office) == before
    assert office.un.reply("fix move h1 0221").result == "ran"
    assert ran(office)[-4:] == ["move h1 0221", "MOVE T1 0322", "MOVE H2 0123", "DONE"]


@pytest.mark.parametrize(
    ("draft", "fixes"),
    [
        ("MOVE H8 9999\nMOVE H9 9999", [MOVE, "MOVE H2 0123"]),
        ("MOVE H2 9999\nMOVE H1 9999", ["MOVE H2 0123", MOVE]),
        ("FIRE 9999 WITH T9\nDASH L9 9999", [MOVE, "MOVE H2 0123"]),
        ("H1 and H2 to 9999", [MOVE, "MOVE H2 0123"]),
        ("move the first lot up a bit\nMOVE H2 9999", [MOVE, "MOVE H2 0123"]),
    ],
)
def test_fixes_find_their_lines_by_piece_by_verb_or_in_order(office, draft, fixes):
    office.to_un_turn()
    assert office.un.reply(f"{draft}\nend turn").result == "refused"
    assert office.un.reply("".join(f"Fix {fix}\n" for fix in fixes) + "done").result == "ran"
    assert ran(office)[-3:] == [*fixes, "DONE"]


def test_a_fix_goes_by_its_verb_before_its_place_in_the_mail(office):
    office.to_un_turn()
    office.un.reply("FIRE 9999 WITH T1\nMOVE H9 9999")
    answer = office.un.reply(f"FIX {MOVE}")
    assert "FIRE 9999 WITH T1" in answer
    assert "H9 9999" not in answer


def test_a_fix_without_yes_does_not_accept_the_suggestion_for_another_line(office):
    office.to_un_turn()
    before = ran(office)
    office.un.reply("MVOE H1 0221\nMOVE H2 9999")
    assert office.un.reply("FIX MOVE H2 0123").result == "refused"
    assert ran(office) == before


def test_a_fix_that_matches_nothing_adds_a_line(office):
    office.to_un_turn()
    office.un.reply(f"CHECK\n{MOVE}")
    assert office.un.reply("FIX MOVE H2 0123").result == "ran"
    assert ran(office)[-2:] == [MOVE, "MOVE H2 0123"]


@pytest.mark.parametrize(
    ("reply", "orders"),
    [
        ("fix: just drop that line", [MOVE, "MOVE T1 0322"]),
        ("FIX DELETE", [MOVE, "MOVE T1 0322"]),
        ("fix delete MOVE H2 9999", [MOVE, "MOVE T1 0322"]),
        ("FIX DELETE\nFix remove the line about T1", [MOVE]),
        ("FIX DELETE H1\nFIX MOVE H2 0123", ["MOVE H2 0123", "MOVE T1 0322"]),
    ],
)
def test_fix_deletes_a_line(office, reply, orders):
    office.to_un_turn()
    before = ran(office)
    assert "FIX DELETE" in office.un.reply(f"{MOVE}\nMOVE H2 9999\nMOVE T1 0322\nDONE")
    assert office.un.reply(reply).result == "ran"
    assert ran(office)[len(before) :] == [*orders, "DONE"]


@pytest.mark.parametrize("words", ["H7", "MOVE"])
def test_a_deletion_that_is_unclear_runs_nothing_and_keeps_the_draft(office, words):
    office.to_un_turn()
    before = ran(office)
    office.un.reply(f"CHECK\n{MOVE}\nMOVE H2 0123")
    assert "does not point to one line" in office.un.reply(f"FIX DELETE {words}")
    assert ran(office) == before
    office.un.reply("FIX DELETE H2")
    assert ran(office) == [*before, MOVE]


def test_two_unreadable_lines_stay_two(office):
    office.to_un_turn()
    long = "reinforcements wander in on the east edge, as close to 1311 as they can get"
    answer = office.un.reply(f"{long}\nH2 goes underground\nH1 up to 0221\nDONE")
    assert "get H2" not in answer
    assert "sentence above" not in answer


def test_a_fix_that_is_no_order_does_not_end_the_turn(office):
    office.to_un_turn()
    office.un.reply("MOVE H1 9999\nDONE")
    assert office.un.reply("Fix whatever seems wrong").result == "held"


def test_a_refusal_counts_and_explains_its_doubts_and_keeps_them_in_place(office):
    office.to_un_turn()
    answer = office.un.reply("H2 sneakily goes to 0123 like a ninja would\nMOVE H1 9999")
    assert "2 lines need a look" in answer
    assert "Such an order looks like MOVE H1 1210" in answer
    assert "would ← needs a FIX | MOVE H1 9999" in answer


@pytest.mark.parametrize(
    ("reply", "first"),
    [
        ("YES", []),
        ("done", []),
        ("FIX MOVE H2 0123", ["MOVE H2 0123"]),
        ("MOVE H2 0123\nend turn", ["MOVE H2 0123"]),
    ],
)
def test_orders_that_would_close_the_phase_of_a_doubt_are_held(office, reply, first):
    office.to_un_turn()
    before = ran(office)
    answer = office.un.reply("Move the slow fellow up a bit\nFIRE AUTO\nDONE")
    assert (answer.result, ran(office)) == ("held", before)
    assert 'does not know "slow", "fellow" or "bit"' in answer
    assert office.un.reply(reply).result == "ran"
    assert ran(office)[len(before) :] == [*first, "FIRE AUTO", "DONE"]


@pytest.mark.parametrize(("mark", "result"), [("", "held"), ("?", "ran")])
def test_a_question_that_opens_with_a_verb_holds_no_order_back(office, mark, result):
    office.to_un_turn()
    mail = f"move anything else that has a good path{mark}\nFIRE AUTO"
    assert office.un.reply(mail).result == result


@pytest.mark.parametrize(
    "line",
    [
        "The way in is at 1010. General advance: H1 makes haste for 1010.",
        "H1 moves to 0221 posthaste, that is enough.",
    ],
)
def test_talk_beside_an_order_that_cannot_be_read_still_holds_the_later_phases(office, line):
    office.to_un_turn()
    assert office.un.reply(f"{line}\nFIRE AUTO").result == "held"


def test_a_held_mail_offers_the_guess_at_its_doubt_as_a_fix(office):
    office.to_un_turn()
    held = office.un.reply("Cunningly and slyly and wisely send H1 to 0221\nFIRE AUTO")
    assert held.result == "held" and "FIX send H1 to 0221" in held
    assert office.un.reply("FIX send H1 to 0221").result == "ran"
    assert ran(office)[-2:] == [MOVE, "FIRE AUTO"]


def test_a_wish_for_shots_at_some_odds_keeps_the_turn_open(office):
    office.to_un_turn()
    assert office.un.reply(f"{MOVE}\nTake any shots at 2:1 or better.\nDONE").result == "partly"


def test_a_group_order_waits_for_a_doubt_of_its_own_phase(office):
    office.to_un_turn()
    assert office.un.reply("Move the slow fellow a bit\nMOVE ALL TOWARD 1312").result == "held"


@pytest.mark.parametrize(
    "mail",
    [
        "move anything else that has a good path\nFIRE AUTO",
        "shoot like a ninja once you move H1 sneakily\nFIRE AUTO",
        "H1 goes to 0221 very sneakily like a ninja\nIF H1 is alive THEN MOVE H2 0123",
    ],
)
def test_a_wordy_order_holds_what_would_spoil_it(office, mail):
    office.to_un_turn()
    assert office.un.reply(mail).result == "held"


@pytest.mark.parametrize("line", ["force H19 to crawl to 1208", "ADMNI PAUSE red-dust"])
def test_a_moderators_command_is_never_a_guess(office, line):
    office.to_un_turn()
    answer = office.un.reply(f"{line}\nMOVE H1 9999")
    assert line in answer
    assert "ADMIN" not in answer


def test_a_draft_keeps_a_doubt_so_that_yes_does_not_end_the_turn(office):
    office.to_un_turn()
    office.un.reply("MVOE H1 0221\nMaybe H2 could go to 0123\nDONE")
    assert office.un.reply("YES").result == "partly"
    assert "Maybe H2" in office.un.last
    assert ran(office)[-1] == MOVE
    assert office.un.reply("YES").result == "ran"
    assert ran(office)[-1] == "DONE"


def test_fix_replaces_a_doubt_and_not_the_line_with_a_suggestion(office):
    office.to_un_turn()
    office.un.reply("MVOE H1 0221\nMaybe H2 could go to 0123\nDONE")
    assert office.un.reply("YES\nFIX H2 to 0123").result == "ran"
    assert ran(office)[-3:] == [MOVE, "MOVE H2 0123", "DONE"]


def test_the_guess_at_a_line_fits_the_position(office):
    office.start()
    assert "Did you mean: PLACE G 1312" in office.web.reply("G 1312")
    assert office.web.reply("YES").result == "ran"


def test_other_orders_drop_the_draft(office):
    office.to_un_turn()
    office.un.reply("MVOE H1 0221\nDONE")
    office.un.reply("MOVE H2 0123")
    assert office.un.reply("YES").result == "nothing"
    assert office.un.reply(f"FIX {MOVE}").result == "refused"
    assert ran(office)[-1] == "MOVE H2 0123"


@pytest.mark.parametrize("first", ["MOVE H1 2501", "CHECK"])
def test_a_dropped_draft_gives_its_sound_lines_back(office, first):
    office.to_un_turn()
    office.un.reply(f"{first}\nMOVE H2 0123\nMOVE T1 0322")
    receipt = office.un.reply(MOVE)
    assert ran(office)[-1] == MOVE
    assert "Send those that you still want. MOVE H2 0123 MOVE T1 0322" in receipt


def test_a_refused_mail_that_replaces_a_draft_gives_it_back(office):
    office.to_un_turn()
    office.un.reply("MOVE H1 2501\nMOVE H2 0123")
    assert "Send those that you still want. MOVE H2 0123" in office.un.reply("MOVE H1 2502")


@pytest.mark.parametrize("reply", [f"FIX {MOVE}", f"{MOVE}\nMOVE H2 0123", f"{MOVE}\nDONE", "MAP"])
def test_a_draft_is_given_back_only_when_its_lines_may_be_missed(office, reply):
    office.to_un_turn()
    office.un.reply("MOVE H1 2501\nMOVE H2 0123\nMOVE T1 0322")
    assert "dropped your earlier draft" not in office.un.reply(reply)


@pytest.mark.parametrize(
    ("answer", "runs"),
    [("Yes, that's what I meant.", True), ("Yes, correct", True), ("Yes, that is not it", False)],
)
def test_yes_may_come_with_words_of_agreement(office, answer, runs):
    office.to_un_turn()
    office.un.reply("MVOE H1 0221")
    office.un.reply(answer)
    assert (ran(office)[-1] == MOVE) is runs


def test_a_quotation_says_when_it_is_in_the_judges_words(office):
    office.to_un_turn()
    assert "You wrote: | H1 to 2501" in office.un.reply("H1 to 2501")
    assert "You wrote, in other words:" in office.un.reply("H2 moves to 0123, H1 2501")


def test_a_draft_lapses_with_its_turn(office):
    office.to_un_turn()
    office.un.reply(f"CHECK\n{MOVE}")
    office.wait(hours=97)
    office.web.reply("DONE")
    assert office.un.reply("YES").result == "nothing"


def test_a_draft_is_only_for_the_player_who_wrote_it(office):
    office.to_un_turn()
    office.un.reply(f"CHECK\n{MOVE}")
    [seat] = office.rows(Seat, Seat.name == "un")
    assert find_pending(office.record(), seat)
    seat.player_id += 1
    assert find_pending(office.record(), seat) is None
    office.mod.confirm("ADMIN REPLACE red-dust un other@example.org")
    assert office.other.reply("YES").result == "nothing"


def test_a_draft_does_not_get_round_a_confirmation(office):
    office.to_un_turn()
    office.un.reply("MVOE H1 0221\nRESIGN red-dust")
    assert office.un.reply("YES").result == "held"
    assert office.record().status == "playing"


@pytest.mark.pictures
def test_check_draws_the_plan_and_yes_runs_it(office):
    report = office.to_un_turn()
    plain = office.un.reply("STATUS")
    checked = office.un.reply(f"{MOVE}\nCHECK", report)
    assert checked.result == "checked"
    assert checked.part("image/png") != plain.part("image/png")
    assert office.un.reply("YES").part("image/png") == checked.part("image/png")


def test_suggest_gives_a_draft_against_the_bot(office):
    office.un.confirm("NEW olympica NAMED red-dust AS web VS BOT scenario=intro")
    before = office.record().saved
    assert office.un.reply("SUGGEST").result == "held"
    assert office.record().saved == before
    assert office.un.reply("YES").result == "ran"
    assert ran(office, "web")[-1] == "DONE"


@pytest.mark.parametrize(("options", "result"), [("", "refused"), ("assist=on", "held")])
def test_between_people_suggest_needs_assist(office, options, result):
    office.start(f"scenario=intro {options}")
    assert office.web.reply("SUGGEST").result == result


def test_a_hex_alone_answers_a_question(office):
    office.to_un_turn()
    assert office.un.reply("1014").result == "nothing"
    with office.judge.writing() as tx:
        record = tx.game_named("red-dust")
        match = load_game(tx, record).match
        match.state = staged("turn 1 un fire; unit W1 1012; unit H1 1010")
        match.state.agenda.append(AskRetreat("un", "W1"))
        record.saved = save(find_game("olympica"), match)
    assert office.un.reply("Hmm, 1014 maybe").result == "nothing"
    answer = office.un.reply("1014")
    assert (answer.result, ran(office)[-1]) == ("ran", "RETREAT W1 1014")
    assert "Ignored" not in answer


def test_four_fixes_mend_one_mistake_and_three_doubts():
    draft = [
        PendingLine("Compel the BOAR to 2003", is_faulty=True),
        PendingLine("dig deep tunnels at 1210 and 1011", is_faulty=True),
        PendingLine("bring on 4 reinforcements and head them toward 0911", is_faulty=True),
        PendingLine("W8 goes down the tunnel to 1011U", is_faulty=True),
        PendingLine("W4 assaults T2"),
    ]
    fixes = ["compel T3 to 1712", "dig a deep tunnel at 1011", "enter all toward 0911"]
    fixes.append("move W8 to 1011U")
    for sent in (fixes, fixes[::-1]):
        assert with_fixes(find_game("olympica"), draft, sent) == [*fixes, "W4 assaults T2"]


def test_a_miscount_offers_to_mend_the_next_ones_without_asking(office):
    office.to_un_turn()
    assert "FIXES AUTO; YES" not in office.un.reply("MVOE H1 0221")
    assert "FIXES AUTO; YES" in office.un.reply("H1 to 0210")
    assert office.un.reply("FIXES AUTO; YES").result == "ran"
    receipt = office.un.reply("H2 to 0110")
    assert receipt.result == "ran"
    assert receipt.flat.count("was changed") == 2, "in the summary, and in the log"
    assert '"MOVE H2 0110" was changed to MOVE H2 TOWARD 0110' in receipt


def test_a_receipt_shows_how_lines_were_read_below_the_orders_and_above_the_log(office):
    office.to_un_turn()
    text = office.un.reply("H1 to 0221").text
    places = [text.index(f"== {it}") for it in ("Your orders", "How your words", "What happened")]
    assert places == sorted(places)


def test_a_mistake_that_an_unread_line_may_have_caused_says_so(office):
    office.to_un_turn()
    cause = "may be only because another line about H1 could not be read"
    assert cause in office.un.reply("MOVE H1 somewhere nice\nMOVE H2 0222").flat
    assert cause not in office.un.reply("MOVE H1 somewhere nice\nMOVE H3 2501").flat


def test_the_simplest_readings_share_a_line(office):
    office.to_un_turn()
    receipt = office.un.reply("H1 to 0221\nH2 heads for 1312\nT1 to 0322").flat
    assert '"H2 heads for 1312": MOVE H2 TOWARD 1312' in receipt
    assert "Just as you wrote: MOVE H1 0221; MOVE T1 0322" in receipt


def test_a_command_that_takes_any_words_is_not_guessed_from_a_look_alike(office):
    office.to_un_turn()
    assert "NAME" not in office.un.reply("Same plan: compel a tank to 0910").flat


@pytest.mark.parametrize(
    "opening", ["Yes, but", "Sorry, I meant", "Make that:", "OK,", "I meant H1."]
)
def test_a_correction_in_everyday_words_fixes_the_draft(office, opening):
    office.to_un_turn()
    assert office.un.reply("MOVE H1 2501\nMOVE H2 0123").result == "refused"
    assert office.un.reply(f"{opening} send H1 to 0221 instead").result == "ran"
    assert ran(office)[-2:] == [MOVE, "MOVE H2 0123"]


def test_an_opening_that_only_looks_like_a_correction_drops_the_draft(office):
    office.to_un_turn()
    office.un.reply("MOVE H1 2501\nMOVE H2 0123")
    office.un.reply("Make it count: H1 to 0221")
    assert ran(office)[-2:] == ["DONE", MOVE]


def test_a_deletion_in_everyday_words_fixes_the_draft(office):
    office.to_un_turn()
    office.un.reply("MOVE H1 2501\nMOVE H2 0123")
    assert office.un.reply("No, delete that line and run the rest.").result == "ran"
    assert ran(office)[-1] == "MOVE H2 0123"


@pytest.mark.parametrize("answer", ["Yes, my miscount. Leave H2 out.", "Yes, my mistake"])
def test_leaving_a_firer_out_keeps_the_rest_of_its_attack(answer):
    line = PendingLine("T1 and H2 fire on W1", True, "FIRE W1 WITH T1")
    [said] = parse(Typed([answer]), "olympica", datetime.now(UTC)).pieces
    fixes = [said.phrase.order] if said.phrase.verb == "FIX" else []
    draft = [line] if fixes else with_suggestions([line])
    assert with_fixes(find_game("olympica"), draft, fixes) == ["FIRE W1 WITH T1"]


def test_leaving_out_the_one_piece_of_a_line_takes_the_line_out(office):
    office.to_un_turn()
    office.un.reply("MOVE H1 2501\nMOVE H2 0123")
    assert office.un.reply("Oops. Leave H1 out.").result == "ran"
    assert ran(office)[-2:] == ["DONE", "MOVE H2 0123"]


@pytest.mark.parametrize("line", ["Just check this, don't play it yet:", "Don't run these yet"])
def test_asking_for_orders_not_to_be_run_is_a_check(office, line):
    office.to_un_turn()
    assert office.un.reply(f"{line}\n{MOVE}").result == "checked"


def test_an_answer_that_cannot_be_read_leaves_the_draft(office):
    office.to_un_turn()
    assert office.un.reply("MOVE H1 2501\nMOVE H2 0123").result == "refused"
    assert office.un.reply("YES though H1 had best tarry by 0221").result == "refused"
    assert office.un.reply(f"FIX {MOVE}").result == "ran"
    assert ran(office)[-2:] == [MOVE, "MOVE H2 0123"]


def test_sentences_that_a_draft_repeats_run_when_they_are_sent_again(office):
    office.to_un_turn()
    sentences = "H1 to 0221, please.\nH2 walks to 0123 as well.\nT1 goes to 0322 now."
    assert office.un.reply(f"{sentences}\nMOVE H3 9999").result == "refused"
    assert office.un.reply(f"{sentences}\nDONE").result == "ran"
    assert ran(office)[-4:] == [MOVE, "MOVE H2 0123", "MOVE T1 0322", "DONE"]


def test_a_receipt_quotes_the_players_words_and_not_the_judges(office):
    office.start()
    line = "Generator at 1312, two strongpoints at 0505 and 0606"
    assert f'"{line}": PLACE' in office.web.reply(line).flat
