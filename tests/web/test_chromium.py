"""The board in Chromium, on a real `pbem serve`."""

import itertools
import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.servers.programs import free_port, wait_for
from tests.service.office import write
from tests.web.judge import WAIT_SECONDS, served
from tests.web.player import Tapper

pytestmark = pytest.mark.slow

_numbers = itertools.count()


@pytest.fixture
def un(club):
    return at_first_move(club)


def at_first_move(club):
    """The UN's player, at their first move, with H1, H2 and T1 far from any enemy."""
    number = next(_numbers)
    un, web = club.person(f"un{number}"), club.person(f"web{number}")
    un.confirm(f"NEW olympica AS un VS {web.address} scenario=intro")
    web.reply("JOIN", web.next_mail())
    web.reply("PLACE AUTO\nDROPS NEVER\nDONE")
    un.reply(
        "DROP H1 0222 H2 0223 T1 0323\nDONE", un.next_mail(lambda mail: "move" in mail.subject)
    )
    web.reply("DONE", web.next_mail(lambda mail: "Turn 1: your" in mail.subject))
    report = un.next_mail(lambda mail: "Turn 1: your" in mail.subject)
    un.url = re.search(r"http://\S+", report.text)[0]
    un.opponent = web
    return un


def test_a_turn_goes_from_a_link_through_mailto_and_real_smtp(un, open_phone):
    phone = open_phone(un.url)
    asked = []
    phone.page.on("request", lambda request: asked.append(f"{request.url} {request.post_data}"))
    phone.choose("Move H1", "0221", "Move H2", "0123", "Move T1", "0322")
    phone.tap("#end-turn")
    phone.tap("#plan li:nth-child(2) .remove")
    phone.page.reload()
    phone.settle()
    assert phone.plan == ["MOVE H1 0221", "MOVE T1 0322", "DONE"]
    assert not phone.page.locator("#play").is_visible()
    link = urlsplit(phone.page.get_attribute("a#send-by-mail", "href"))
    fields = {name: value for name, [value] in parse_qs(link.query).items()}
    receipt = un.post(
        write(un.address, fields["body"], unquote(link.path), subject=fields["subject"])
    )
    assert receipt.result == "ran" and "You moved H1 and T1" in receipt
    assert asked and not any(un.url.partition("#")[2] in each for each in asked)
    phone.page.reload()
    phone.settle()
    assert "The game has moved on" in phone.text("#message")
    assert urlsplit(un.url).path[3:] not in (un.office.settings.data / "log").read_text()


def test_a_group_and_an_if_with_three_facts_and_else_are_made_by_taps(un, open_phone):
    phone = open_phone(un.url).sign_in(un)
    phone.choose("Move a group toward", "H2", "T1", "Toward…", "0521")
    phone.choose("Only if…", "H2", "is alive", "And if…", "T1", "is not dusted", "And if…")
    phone.choose("A place…", "0221", "is empty", "Move H1", "0221", "Otherwise…", "Move H1", "0122")
    facts = "H2 is alive AND T1 is not dusted AND 0221 is empty"
    assert phone.plan == [
        "MOVE H2 T1 TOWARD 0521",
        f"IF {facts} THEN MOVE H1 0221 ELSE MOVE H1 0122",
    ]
    phone.play()
    assert phone.plan == [] and "You moved T1, H2 and H1" in phone.page.content()
    assert "THEN applies" in un.reply("HISTORY")


def test_a_plan_too_long_for_a_link_is_offered_to_copy(un, open_phone):
    phone = open_phone(un.url)
    phone.type("SAY " + "Good luck! " * 170)
    phone.tap("#send-by-mail")
    assert re.fullmatch(r"SAY Good.*\n\nKEY \w{16}\n", phone.page.input_value("#copy-text"))


def test_a_mistake_is_marked_and_its_fix_is_one_tap(un, open_phone):
    phone = open_phone(un.url)
    phone.type("h1 to 0210")
    assert "Rule" in phone.text("#plan .faulty")
    phone.tap("#plan .remarks button")
    assert len(phone.plan) == 1 and not phone.page.locator(".faulty").count()


def test_a_turn_can_be_made_by_keyboard_alone(un, open_phone):
    phone = open_phone(un.url, width=1280).sign_in(un)
    keys = phone.page.keyboard

    def press(words):
        for _ in range(80):
            if phone.page.evaluate("document.activeElement.innerText ?? ''").startswith(words):
                keys.press("Enter")
                return phone.settle()
            keys.press("Tab")
        pytest.fail(f"The keyboard cannot reach {words}")

    for words in "Move H1", "Or pick from a list", "MOVE H1 0221", "End turn", "Play":
        press(words)
    assert "H1 moves from 0222 to 0221" in un.next_mail()


def test_a_lost_answer_and_a_double_tap_run_the_orders_once(un, open_phone):
    phone = open_phone(un.url).sign_in(un)
    phone.choose("Move H1", "0221")
    phone.type("SAY Only once")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.page.route("**/play", lose_the_answer, times=1)
    phone.tap("#end-turn")
    phone.page.dblclick("#play")
    phone.page.wait_for_selector("#plan li", state="detached")
    phone.settle()
    assert "You moved H1" in phone.text("#notices")
    assert phone.page.locator("#messages blockquote").count() == 1


def test_a_double_tap_adds_a_typed_order_once_and_says_a_message_once(un, open_phone):
    phone = open_phone(un.url).sign_in(un)
    for line, selector in ("MOVE H1 0221", "#typing button"), ("Hello", "#say"):
        phone.page.fill("#line", line)
        phone.page.eval_on_selector(selector, "button => { button.click(); button.click(); }")
        phone.settle()
    assert phone.plan == ["MOVE H1 0221"]
    assert phone.page.locator("#messages blockquote").count() == 1


def test_a_message_never_runs_an_order(un, open_phone):
    phone = open_phone(un.url)
    phone.page.fill("#line", "Oh; done")
    phone.tap("#say")
    link = unquote(phone.page.get_attribute("a#send-by-mail", "href"))
    assert "PRESS Oh; done\r\nENDPRESS\r\n" in link
    phone.sign_in(un)
    phone.page.fill("#line", "Well; done")
    phone.tap("#say")
    assert phone.text("#messages").endswith("Well; done")
    assert phone.text("#headline").startswith("Your move")


def test_a_slow_double_tap_asks_for_one_code_and_does_not_pass_a_warning(un, open_phone):
    phone = open_phone(un.url)
    asked = []
    phone.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    phone.page.tap("#sign-in")
    phone.page.dblclick("#mail-code")
    phone.page.fill("#code", un.next_code())
    phone.page.tap("#code-form button")
    phone.page.wait_for_url(re.compile("/games/"))
    phone.settle()
    phone.choose("Move H1", "0221")
    for count in 1, 2:
        phone.page.dispatch_event("#play", "click", {"detail": count})
        phone.settle()
    assert "no longer drop" in phone.text("#message")
    assert (asked.count("code"), asked.count("play")) == (1, 0)


def test_a_message_that_cannot_be_sent_stays_in_the_box(un, open_phone):
    phone = open_phone(un.url).sign_in(un)
    phone.context.set_offline(True)
    phone.page.fill("#line", "Hello")
    phone.tap("#say")
    assert phone.page.input_value("#line") == "Hello"


def test_an_open_page_follows_an_end_a_rollback_and_the_loss_of_its_seat(un, open_phone):
    phone = open_phone(un.url).sign_in(un)
    name = phone.page.url.rstrip("#").rpartition("/")[2]
    moderator = un.office.person("mod")
    phone.choose("Move H1", "0221")
    moderator.confirm(f"ADMIN END {name} WINNER un")
    phone.page.wait_for_selector("#headline:has-text('Game over, and you have won')")
    phone.settle()
    assert phone.plan == [] and not phone.page.is_visible("#goal")
    assert not phone.offered("#spots") and not phone.offered("#choosing")
    phone.tap("#story-tab")
    phone.tap("#orders-tab")
    moderator.confirm(f"ADMIN ROLLBACK {name} 0")
    moderator.confirm(f"ADMIN END {name} WINNER web")
    phone.page.wait_for_selector("#headline:has-text('Game over, and you have lost')")
    phone.tap("#story-tab")
    assert not phone.text("#message") and "Turn 1" not in phone.text("#chapter")
    moderator.confirm(f"ADMIN ROLLBACK {name} 0")
    phone.page.wait_for_selector("#headline:has-text('Waiting for')")
    phone.settle()
    assert not phone.page.is_visible("#chapters")
    moderator.confirm(f"ADMIN REPLACE {name} un BOT")
    phone.page.wait_for_selector(".page:has-text('You have no seat')")


def test_a_lost_connection_keeps_the_plan(un, open_phone):
    phone = open_phone(un.url).sign_in(un)
    phone.choose("Move H1", "0221")
    phone.context.set_offline(True)
    phone.play()
    assert "cannot be reached" in phone.text("#message") and phone.plan == ["MOVE H1 0221"]
    phone.context.set_offline(False)
    phone.page.wait_for_selector("#notices :text('You moved H1')")


def test_orders_played_while_the_judge_is_down_run_once_when_it_is_back(tmp_path, open_phone):
    port = free_port()
    with served(tmp_path, port=port) as judge:
        un = at_first_move(judge)
        phone = open_phone(un.url).sign_in(un)
        other = phone.new_tab()
        other.goto(phone.page.url)
        phone.choose("Move H1", "0221")
        phone.type("SAY Only once")
        phone.tap("#end-turn")
        other.wait_for_selector("#plan li:has-text('DONE')")
    phone.tap("#play")
    assert "once, and only once" in phone.text("#message")
    with served(tmp_path, port=port):
        for page in phone.page, other:
            page.wait_for_selector("#headline:has-text('Waiting for')")
            page.wait_for_selector("#board[aria-busy=false]")
            assert page.locator("#messages blockquote").count() == 1
            assert not page.locator("#plan li").count()
        assert un.next_mail(lambda mail: "H1 moves from 0222 to 0221" in mail)


def test_two_tabs_share_a_plan_and_a_crossing_mail_loses_neither(un, open_phone):
    report = un.last
    phone = open_phone(un.url).sign_in(un)
    other = phone.new_tab()
    other.goto(phone.page.url)
    phone.choose("Move H1", "0221")
    other.wait_for_selector("#plan li")
    other.close()
    assert un.reply("MOVE H2 0123", report).result == "ran"
    phone.page.wait_for_selector("#message :text('changed'), #message:has-text('changed')")
    phone.settle()
    assert phone.plan == ["MOVE H1 0221"] and "Move H2" not in phone.offered()
    phone.play()
    assert "You moved H1" in phone.text("#notices")


def test_play_warns_of_phases_that_it_closes_and_takes_in_the_order_being_made(un, open_phone):
    phone = open_phone(un.url).sign_in(un)
    phone.choose("Let the judge drop")
    assert "DROP%20AUTO" in phone.page.get_attribute("#send-by-mail", "href")
    phone.tap(".level button")
    phone.choose("Move H1", "0221")
    phone.tap("#play")
    assert "no longer drop" in phone.text("#message")
    phone.choose("Let the judge drop", "1 drop")
    phone.tap("#undo")
    phone.choose("Let the judge drop")
    phone.tap("#play")
    assert phone.plan == [] and "You moved H1" in phone.text("#notices")


def test_the_map_pans_and_pinches(un, open_phone):
    phone = open_phone(un.url)
    touch = phone.context.new_cdp_session(phone.page)

    def gesture(*frames):
        kinds = ["touchStart", *["touchMove"] * (len(frames) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*frames, []], strict=True):
            points = [{"x": x, "y": 250, "id": at} for at, x in enumerate(fingers)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return [float(each) for each in phone.page.get_attribute("#map", "viewBox").split()]

    left, _, width, _ = gesture([200], [200])
    assert gesture([250], [220], [190])[0] == pytest.approx(left + 60 * width / 390, abs=2)
    assert gesture([150, 250], [125, 275], [100, 300])[2] == pytest.approx(width / 2, abs=5)


def serious_faults(page):
    found = Axe().run(page).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], [node["html"][:200] for node in each["nodes"][:3]]) for each in serious]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(un, open_phone, scheme):
    phone = open_phone(un.office.url, color_scheme=scheme)

    def check():
        assert serious_faults(phone.page) == []
        assert phone.page.evaluate("document.documentElement.scrollWidth") <= 390

    check()
    phone.open(un.url).choose("Move H1")
    check()
    phone.choose("0221")
    phone.type("MOVE H2 0101")
    for selector in "#story-tab", "#report-tab", "#sign-in":
        check()
        phone.tap(selector)
    check()
    phone.tap("#sign-in-dialog .close")
    phone.sign_in(un).play()
    check()
    for path in "/", "/r/altered":
        phone.open(f"{un.office.url}{path}")
        check()


def test_a_newcomer_follows_one_link_plays_and_reads_their_mail(tmp_path, open_phone):
    with served(tmp_path, local=True) as judge:
        stranger = open_phone(judge.url).page
        stranger.goto(f"{judge.url}/local#guess")
        stranger.wait_for_selector("#message:has-text('does not work')")
        assert stranger.request.get(f"{judge.url}/mail").status == 401
        phone = open_phone(judge.link)
        phone.start("love-bytes")
        Tapper(phone).play_once(orders=1)
        assert phone.plan == [] and phone.text("#notices")
        wait_for(lambda: len(list(tmp_path.glob("mail/*/new/*"))) == 2, WAIT_SECONDS)
        phone.open(f"{judge.url}/mail").page.tap(".cards a")
        assert phone.page.wait_for_selector("img").evaluate("img => img.naturalWidth") > 0
