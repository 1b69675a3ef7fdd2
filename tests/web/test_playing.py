"""Orders from the board run as a mail's do, and its players get no more mail than they need."""

import re

import pytest

from pbem.service.board import playing
from pbem.service.board.playing import Sending
from pbem.store.tables import Inbox, Player
from tests.service.office import write
from tests.web.visitor import WEB_URL, link_in

PLAY = "/games/red-dust/play"


@pytest.fixture
def un(office, visit):
    office.to_un_turn()
    return visit().sign_in(office.un)


def test_a_repeated_request_acts_once_and_gets_the_same_answer(office, un):
    press = un.press("MOVE H1 0221")
    first = un.json(PLAY, press)
    un.play("UNDO")
    assert un.json(PLAY, press) == first
    assert first["result"] == "ran"
    assert office.orders_run().count("MOVE H1 0221") == 1


def test_a_page_that_is_out_of_date_runs_nothing(office, un):
    press = un.press("MOVE H2 0123", "DONE")
    office.un.reply("MOVE H1 0221")
    response = un.post(PLAY, json=press)
    assert response.status_code == 409 and "Nothing was run" in response.json()["error"]
    assert "MOVE H2 0123" not in office.orders_run()


def test_a_mail_that_is_stored_first_wins_and_the_tap_is_refused(office, un):
    office.judge.receive(
        write(office.un.address, "MOVE H1 0221", answering=office.un.last).as_bytes()
    )
    answer = un.play("MOVE H2 0123", "DONE")
    assert answer["result"] == "refused" and "the game changed" in answer["html"]
    assert office.orders_run()[-1] == "MOVE H1 0221"


def test_stored_orders_run_after_a_restart(office, un):
    [player] = office.rows(Player, Player.address == office.un.address)
    sending = Sending("a" * 8, ["MOVE H1 0221"], "red-dust", un.state()["version"])
    playing.send(office.judge, player, sending)
    assert "MOVE H1 0221" not in office.orders_run()
    office.wait(minutes=3)
    un.work()
    assert office.orders_run()[-1] == "MOVE H1 0221"


def test_the_hourly_limit_is_the_same_as_for_mail(open_office, visit):
    office = open_office(web_url=WEB_URL, mails_per_hour=4)
    office.to_un_turn()
    browser = visit(office).sign_in(office.un)
    answers = [browser.play(f"SAY {number}") for number in range(3)]
    assert [answer["result"] for answer in answers] == ["ran", "ran", "refused"]
    assert "4 mails an hour" in answers[-1]["html"]


def test_a_turn_played_in_parts_gets_one_receipt_with_all_of_it(office, un):
    assert un.play("MOVE H1 0101")["result"] == "refused"
    for line in "MOVE H1 0221", "MOVE H2 0123":
        answer = un.play(line)
        un.look()
        office.wait(minutes=1)
    assert "H2" in answer["html"] and "H1" not in answer["html"]
    assert office.un.unread() == []
    un.play("DONE")
    office.wait(minutes=10)
    [receipt] = office.un.unread()
    assert "You moved H1 and H2" in receipt
    assert "board.invalid" not in receipt.raw.decode()


def test_a_player_who_leaves_in_mid_turn_gets_the_receipt_and_can_answer_it(office, un):
    un.play("MOVE H1 0221")
    un.look()
    office.wait(minutes=3)
    [receipt] = office.un.unread()
    assert "H1 moves" in receipt
    assert office.un.reply("DONE").result == "ran"


@pytest.mark.parametrize(("is_seen", "mails"), [(True, 0), (False, 1)])
def test_a_report_is_mailed_unless_it_was_seen_on_the_board(office, un, visit, is_seen, mails):
    web = visit().sign_in(office.web)
    known = web.look()["letters"]
    un.play("DONE")
    assert web.json("/news", letters=known)["letters"] > known
    assert office.web.unread() == []
    if is_seen:
        assert web.look()["owes"]
    office.wait(minutes=3)
    assert len(office.web.unread()) == mails


def test_words_that_were_not_seen_are_mailed_whatever_follows_them(office, un):
    un.play("MOVE H1 0221")
    un.look()
    office.mod.confirm("ADMIN PAUSE red-dust the hall is flooded")
    office.mod.reply("ADMIN RESUME red-dust")
    office.wait(minutes=3)
    mails = office.un.unread()
    assert any("flooded" in mail for mail in mails)
    assert sum("H1 moves" in mail for mail in mails) == 1


def test_a_close_up_is_mailed_since_the_page_has_no_such_picture(office, un):
    un.play("MAP H1")
    assert "close-up" in office.un.last


@pytest.mark.parametrize("line", ["--", "SAY On Monday 4 Jan 2027, you wrote:", "Cheers,"])
def test_no_line_is_taken_for_a_quotation_or_a_signature(office, un, line):
    un.play("MOVE H1 0221", line, "MOVE H2 0123")
    assert office.orders_run()[-2:] == ["MOVE H1 0221", "MOVE H2 0123"]


def test_a_seat_that_has_had_no_report_has_no_story_yet(office, visit):
    office.start()
    assert visit().sign_in(office.un).json("/games/red-dust/story")["steps"] == []


def test_the_answer_to_a_real_mail_is_never_held(office, un):
    un.look()
    assert office.un.reply("MOVE H1 0221").result == "ran"


def test_resigning_is_confirmed_on_the_page_and_the_last_report_is_mailed(office, un):
    asked = un.play(un.look()["commands"]["Resign"])
    assert (asked["result"], office.record().status) == ("held", "playing")
    un.json(PLAY, un.press("YES") | {"confirms": asked["number"]})
    assert un.look()["headline"].startswith("Game over")
    assert "Game over" in office.un.last.subject


def test_the_last_reports_link_keeps_its_result_when_that_is_corrected(office, visit):
    office.to_un_turn()
    office.mod.confirm("ADMIN END red-dust WINNER web")
    link = link_in(office.un.last)
    office.mod.confirm("ADMIN ROLLBACK red-dust 1")
    office.mod.confirm("ADMIN END red-dust WINNER un")
    assert visit().state(link)["headline"].startswith("Game over, and you have lost.")
    corrected = visit().state(link_in(office.un.last))
    assert corrected["headline"].startswith("Game over, and you have won.")


def test_the_boards_tips_do_not_speak_of_typing(office, un):
    tips = " ".join(un.json("/games/red-dust/tips")["tips"])
    assert "closes the earlier ones" in tips and "a line" not in tips.lower()


def test_a_finished_game_can_be_stepped_through_as_each_seat_saw_it(office, un):
    office.web.confirm("RESIGN red-dust")
    whole = un.json("/games/red-dust/story")
    assert whole["viewers"] == ["Everything shown", "As the Web saw it", "As the UN saw it"]
    assert len(whole["chapters"]) >= 4
    assert any(step["text"].startswith("Told to the Web: ") for step in whole["steps"])
    knows_generator = [
        any(name == "G" for name, _, _ in part["picture"]["pieces"])
        for part in (un.json("/games/red-dust/story", viewer=viewer) for viewer in range(3))
    ]
    assert knows_generator == [True, True, False]
    assert un.get("/games/red-dust/story?chapter=99").status_code == 404


def test_what_happened_has_the_last_turn_and_nothing_of_a_turn_under_way(office, un, visit):
    web = visit().sign_in(office.web)
    un.play("MOVE H1 0221")
    assert "H1 moves" not in web.get("/games/red-dust/story").text
    un.play("DONE")
    [step] = [each for each in web.json("/games/red-dust/story")["steps"] if "H1 m" in each["text"]]
    assert step["places"] == ["0222", "0221"] and step["svg"] and step["isOthers"]


def test_the_story_leaves_out_what_was_rolled_back(office, un):
    un.play("MOVE H1 0221", "DONE")
    office.mod.confirm("ADMIN ROLLBACK red-dust 1")
    office.web.confirm("RESIGN red-dust")
    chapters = range(len(un.json("/games/red-dust/story")["chapters"]))
    story = "".join(un.get(f"/games/red-dust/story?chapter={each}").text for each in chapters)
    assert "H1" in story
    assert "H1 moves" not in story


def test_a_suggestion_comes_as_a_draft_and_runs_nothing(office, visit):
    office.un.confirm("NEW love-bytes NAMED red-dust VS BOT")
    browser = visit().sign_in(office.un)
    before = office.orders_run()
    answer = browser.play("SUGGEST")
    assert office.orders_run() == before
    assert browser.play(*answer["draft"])["result"] == "ran"


def test_the_front_page_lists_games_that_owe_first_and_takes_an_invitation(office, visit):
    office.to_un_turn()
    office.web.reply("NEW love-bytes NAMED owed VS BOT")
    office.un.reply("NEW love-bytes NAMED asked VS web@example.org")
    browser = visit().sign_in(office.web)
    page = browser.get("/").text
    assert page.index("· asked") < page.index("· owed") < page.index("· red-dust")
    joined = browser.json("/games/asked/play", {"key": "a" * 8, "lines": ["JOIN"]})
    assert joined["game"] == "asked"


def test_an_if_is_drawn_by_its_orders_and_not_by_its_facts(office, un):
    line = "IF H2 is alive THEN MOVE H1 0221 ELSE MOVE H1 0122"
    review = un.json("/games/red-dust/plan", {"version": un.state()["version"], "lines": [line]})
    assert review["unsure"] == ["MOVE H1 0221", "MOVE H1 0122"]


def test_the_front_page_lists_tournaments_and_takes_entries(office, visit):
    office.to_un_turn()
    for name, option in {"open": "", "hidden": "public=off", "asked": "public=off"}.items():
        office.mod.confirm(f"ADMIN TOURNAMENT NEW {name}-cup love-bytes format=swiss {option}")
    office.mod.confirm("ADMIN TOURNAMENT ADD asked-cup web@example.org")
    browser = visit().sign_in(office.web)

    def buttons():
        return re.findall(r'data-line="([^"]+)"', browser.get("/").text)

    assert buttons() == ["JOIN asked-cup", "DECLINE asked-cup", "JOIN open-cup"]
    for line in buttons()[1:]:
        assert browser.json("/play", {"key": "a" * 8, "lines": [line]})["result"] == "ran"
    page = browser.get("/").text
    assert not buttons()
    assert set(re.findall(r"\w+-cup", page)) == {"open-cup"} and "You are in ·" in page


def test_the_front_page_says_whose_move_it_is_while_the_clock_is_stopped(office, un):
    office.mod.confirm("ADMIN REPLACE red-dust web OPEN")
    page = un.get("/").text
    assert "<span>Your move</span>" in page and 'class="owes"' in page
    office.mod.confirm("ADMIN PAUSE red-dust")
    assert 'class="owes"' not in un.get("/").text


def test_names_and_messages_stay_text(office, un, visit):
    office.web.reply("SAY <img src=x onerror=alert(1)>")
    state = un.state()
    assert "&lt;img" in state["notices"][0]["html"]
    assert state["messages"][0]["text"] == "<img src=x onerror=alert(1)>"
    refused = un.play("MOVE H1 <script>")
    assert "<script>" not in refused["html"] and "&lt;script&gt;" in refused["html"]


def test_refused_orders_stay_on_the_page_and_leave_no_draft_to_run(office, un):
    refused = un.play("MOVE H2 0123", "H1 to 0210")
    assert refused["result"] == "refused" and "FIX" not in refused["html"]
    before = office.orders_run()
    assert un.play("YES")["result"] == "nothing"
    assert office.orders_run() == before


def test_an_answer_on_the_page_does_not_speak_of_a_mail(un):
    html = un.play("GAMES")["html"]
    assert "red-dust" in html and "your mail" not in html


def test_a_draw_is_not_offered_against_the_bot(office, un):
    assert "DRAW" in un.state()["commands"].values()
    office.mod.confirm("ADMIN REPLACE red-dust web BOT")
    assert "DRAW" not in un.state()["commands"].values()


def test_a_version_that_no_page_has_is_refused_before_it_is_stored(office, un):
    stored = len(office.rows(Inbox))
    assert un.post("/play", json=un.press("LIST") | {"version": "\0"}).status_code == 400
    assert len(office.rows(Inbox)) == stored


def test_the_rules_of_an_unknown_game_are_not_found(visit):
    assert visit().get("/rules/nothing").status_code == 404


def test_a_plan_is_checked_as_a_mail_is_and_stores_nothing(office, un):
    stored = len(office.rows(Inbox))
    review = un.plan("H2 to 0123", "MOVE H1 1010", "good luck", "SAY hello", "DONE")
    assert review["understood"] == {"H2 to 0123": "MOVE H2 0123"}
    assert [each["line"] for each in review["mistakes"]] == ["MOVE H1 1010"]
    assert (review["ignored"], review["endsTurn"]) == (["good luck"], True)
    labels = [each["label"] for each in review["choices"]]
    assert "Move H1" in labels and "Move H2" not in labels
    assert len(office.rows(Inbox)) == stored


def test_a_game_without_choices_gets_its_picture_and_checking(walk, office, visit):
    link = link_in(office.un.confirm("NEW my_walk NAMED red-dust VS BOT"))
    review = visit().plan(walk.orders[0].verb + " nonsense 99", base=link)
    assert review["choices"] == [] and review["picture"]["backdrop"]["svg"] and review["mistakes"]


def test_the_board_plays_on_postgresql(open_office, visit, postgres_url):
    office = open_office(web_url=WEB_URL, database_url=postgres_url)
    link = link_in(office.to_un_turn())
    browser = visit(office).sign_in(office.un)
    assert browser.plan(base=link)["choices"]
    browser.play("MOVE H1 0221")
    browser.look()
    assert browser.play("DONE")["result"] == "ran"
    assert "H1 moves" in office.un.last
    for path in "/r/%00", "/games/%00", "/watch/%00":
        assert browser.get(path).status_code == 404
