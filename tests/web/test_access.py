"""Who may see a position, and who may act."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from pbem.service import sign_in
from pbem.web.guard import MOST_BYTES
from pbem.web.routes import make_app
from tests.web.visitor import WEB_URL, link_in

GAME = "/games/red-dust"


def everything_at(visitor, base):
    """Every response about a position, but for the flag that says that it is old."""
    state = visitor.state(base)
    state.pop("isStale", None)
    pages = [visitor.get(f"{base}{part}").text for part in ("", "/report", "/story", "/tips")]
    return state, pages, visitor.plan("MOVE H1 0221", base=base), visitor.follow(base=base)


def test_a_report_links_to_the_board_with_its_token_after_the_hash(office):
    report = office.to_un_turn()
    assert f"{WEB_URL}{link_in(report)}#{report.token}" in report.text
    assert report.part("text/html").count(f'href="{WEB_URL}{link_in(report)}#{report.token}"') == 2
    assert report.token not in link_in(report)


def test_without_a_web_url_a_report_has_no_link(open_office):
    report = open_office().to_un_turn()
    assert "http" not in report.text
    assert 'href="http' not in report.part("text/html")


def test_a_forwarded_link_can_neither_act_nor_see_a_later_turn(office, visit):
    report = office.to_un_turn()
    link = link_in(report)
    stranger = visit()
    before = everything_at(stranger, link)
    assert not stranger.state(link)["isStale"]
    assert not stranger.state(link)["mayAct"]
    assert report.token not in json.dumps(before) and "example.org" not in json.dumps(before)
    press = stranger.press("MOVE H1 0221", "DONE", base=link)
    assert stranger.post(f"{link}/play", json=press).status_code == 404
    assert stranger.post(f"{GAME}/play", json=press).status_code == 401
    assert "MOVE H1 0221" not in office.orders_run()

    office.un.reply("MOVE H1 0121\nDONE")
    office.web.reply("SAY A secret\nDONE")
    own = visit().sign_in(office.un)
    assert own.plan()["picture"] != stranger.plan(base=link)["picture"]
    assert stranger.state(link)["isStale"]
    assert everything_at(stranger, link) == before
    later = {"version": own.state()["version"], "lines": ["MOVE H1 0221"]}
    assert stranger.json(f"{link}/plan", later) == before[2]

    office.web.confirm("RESIGN red-dust")
    assert office.record().status == "over"
    assert everything_at(visit(), link) == before


def test_a_link_tells_of_no_earlier_report_and_of_no_standing_order(office, visit):
    office.to_un_turn()
    office.un.reply("MOVE H1 0221")
    link = link_in(office.un.reply("MOVE H2 0123\nDONE"))
    story = visit().get(f"{link}/story").text
    assert "H2 moves" in story and "H1 moves" not in story
    assert office.un.reply("RETREAT ASK").result == "ran"
    assert not visit().state(link)["isStale"]


@pytest.mark.parametrize("spoil", [lambda link: link[:-1], lambda link: f"{link}a", str.upper])
def test_an_altered_link_gets_a_plain_message(office, visit, spoil):
    link = spoil(link_in(office.to_un_turn())).replace("/R/", "/r/")
    response = visit().get(link, headers={"Accept": "text/html"})
    assert response.status_code == 404
    assert "This link does not work" in response.text


def test_a_link_lasts_sixty_days(office, visit):
    link = link_in(office.to_un_turn("scenario=intro deadline=90d"))
    for days, status in (59, 200), (2, 404):
        office.wait(days=days)
        office.judge.tidy()
        assert visit().get(f"{link}/state").status_code == status


def test_no_get_changes_anything(office, visit):
    link = link_in(office.to_un_turn())
    player = visit().sign_in(office.un)
    parts = {"link": link[3:], "name": "red-dust", "public": "red-dust"}
    parts |= {"tournament": "none", "kind": "olympica"}
    routes = make_app(player.site).app.app.routes
    paths = [route.path.format_map(parts) for route in routes]

    def rows():
        with closing(sqlite3.connect(office.judge.database.file)) as database:
            return list(database.iterdump())

    before = rows()
    for visitor in player, visit():
        statuses = {visitor.get(path, params={"letters": -1}).status_code for path in paths}
        assert {200, 405} <= statuses
    assert rows() == before


def test_a_code_goes_to_the_seat_and_signs_the_browser_in_once(office, visit):
    link = link_in(office.to_un_turn())
    browser = visit()
    asked = browser.ask_for_code(office.un, link)
    assert visit().post("/sign-in", json=asked | {"ticket": "another"}).status_code == 400
    spaced = asked | {"code": f" {asked['code'][:4]} {asked['code'][4:]} "}
    cookie = browser.post("/sign-in", json=spaced).headers["Set-Cookie"].lower()
    assert all(part in cookie for part in ("httponly", "samesite=lax", "secure"))
    assert browser.get(link).headers["Location"] == f"{GAME}#"
    assert browser.state()["mayAct"]
    assert visit().post("/sign-in", json=asked).status_code == 400
    browser.json("/sign-out", {})
    assert browser.get(f"{GAME}/state").status_code == 401


def test_a_code_ends_after_five_tries_or_fifteen_minutes(office, visit):
    office.to_un_turn()
    browser = visit()
    asked = browser.ask_for_code(office.un)
    for _ in range(sign_in.MOST_TRIES):
        assert browser.post("/sign-in", json=asked | {"code": "1"}).status_code == 400
    assert browser.post("/sign-in", json=asked).status_code == 400
    asked = browser.ask_for_code(office.un)
    office.wait(minutes=16)
    assert browser.post("/sign-in", json=asked).status_code == 400


def test_a_player_is_sent_five_codes_an_hour_and_ten_a_day(office, visit):
    link = link_in(office.to_un_turn())
    browser = visit()
    for allowed in 5, 5, 0:
        statuses = [browser.post(f"{link}/code", json={}).status_code for _ in range(6)]
        assert statuses == [200] * allowed + [429] * (6 - allowed)
        assert len(office.un.unread()) == allowed
        office.wait(minutes=61)


def test_asking_by_address_does_not_tell_who_plays_and_mails_no_stranger(office, visit):
    office.to_un_turn()
    browser = visit()
    answers = set()
    for person in office.un, office.other:
        ticket = browser.json("/code", {"address": person.address.upper()})
        answers.add(browser.post("/sign-in", json=ticket | {"code": "1"}).text)
    assert len(answers) == 1
    assert (len(office.un.unread()), len(office.other.unread())) == (1, 0)


@pytest.mark.parametrize(
    "end",
    [
        lambda office: office.un.reply("NEWKEY"),
        lambda office: office.un.confirm("FORGET ME"),
        lambda office: office.mod.confirm("ADMIN BAN un@example.org"),
    ],
    ids=["NEWKEY", "FORGET ME", "BAN"],
)
def test_sign_ins_codes_and_links_end(office, visit, end):
    link = link_in(office.to_un_turn())
    browser = visit().sign_in(office.un)
    other = visit().sign_in(office.web)
    unused = visit().ask_for_code(office.un)
    press = browser.press("DONE")
    end(office)
    assert browser.get(link).status_code == 404
    assert browser.post(f"{GAME}/play", json=press).status_code == 401
    office.mod.confirm("ADMIN UNBAN un@example.org")
    assert browser.get(f"{GAME}/state").status_code == 401
    assert browser.post("/sign-in", json=unused).status_code == 400
    assert other.state()["mayAct"]


def test_a_replaced_player_loses_that_seat_alone(office, visit):
    link = link_in(office.to_un_turn())
    browser = visit().sign_in(office.un)
    office.un.reply("NEW love-bytes NAMED second VS BOT")
    press = browser.press("DONE")
    browser.plan()
    office.mod.confirm("ADMIN REPLACE red-dust un other@example.org")
    for part in "play", "plan":
        assert browser.post(f"{GAME}/{part}", json=press).status_code == 404
    assert browser.get(link).status_code == 404
    assert browser.state("/games/second")["mayAct"]


def test_a_watchers_link_ends_when_they_take_a_seat(office, visit):
    office.to_un_turn()
    link = link_in(office.other.confirm("WATCH red-dust"))
    assert visit().get(f"{link}/state").status_code == 200
    office.mod.confirm("ADMIN REPLACE red-dust un other@example.org")
    assert visit().get(f"{link}/state").status_code == 404


def test_another_seats_version_does_not_open_that_seats_board(office, visit):
    office.to_un_turn()
    browser = visit().sign_in(office.web)
    browser.plan()
    asked = {"version": browser.state()["version"], "lines": []}
    browser.sign_in(office.un)
    assert browser.post(f"{GAME}/plan", json=asked).status_code == 409


def test_a_sign_in_lasts_ninety_days(office, visit):
    office.to_un_turn()
    browser = visit().sign_in(office.un)
    for days, status in (89, 200), (2, 401):
        office.now += timedelta(days=days)
        assert browser.get(f"{GAME}/state").status_code == status


def test_a_ban_on_a_domain_shuts_out_a_player_who_stops_being_a_member(office, visit):
    link = link_in(office.to_un_turn())
    browser = visit().sign_in(office.un)
    for line in "MEMBER ADD un@example.org", "BAN @example.org":
        office.mod.confirm(f"ADMIN {line}")
    assert browser.state()["mayAct"]
    office.mod.confirm("ADMIN MEMBER REMOVE un@example.org")
    assert browser.get(f"{GAME}/state").status_code == 401
    assert browser.get(link).status_code == 404


def test_another_site_cannot_act(office, visit):
    office.to_un_turn()
    browser = visit().sign_in(office.un)
    press = browser.press("MOVE H1 0221")
    path = f"{GAME}/play"
    assert (
        browser.post(path, json=press, headers={"Origin": "https://x.example"}).status_code == 403
    )
    assert browser.post(path, json=press, headers={"Origin": "null"}).status_code == 403
    as_form = {"Content-Type": "text/plain"}
    assert browser.post(path, content=json.dumps(press), headers=as_form).status_code == 415
    assert "MOVE H1 0221" not in office.orders_run()
    assert browser.post(path, json=press, headers={"Origin": WEB_URL}).status_code == 200


def test_requests_have_limits_of_size_and_rate(office, visit, monkeypatch):
    link = link_in(office.to_un_turn())
    browser = visit()
    plan = f"{link}/plan"
    assert browser.post(plan, json={"version": "x" * MOST_BYTES}).status_code == 413
    assert browser.post(plan, content=iter([b"{}"])).status_code == 411
    too_many = browser.post(plan, json={"version": "", "lines": ["DONE"] * 201})
    assert too_many.status_code == 400 and "200" in too_many.json()["error"]
    joined = {"version": "", "lines": ["; ".join(["MOVE H1 0221"] * 101)] * 2}
    assert "200 orders" in browser.post(plan, json=joined).json()["error"]
    lost = browser.post(f"{link}/steps", json={"version": "", "paths": [[9999]]})
    assert lost.status_code == 400
    monkeypatch.setattr("pbem.web.site.REQUESTS.amount", 3)
    assert [browser.get(link).status_code for _ in range(4)] == [200, 200, 200, 429]


@pytest.mark.parametrize("path", ["/", "/r/x", "/r/%00", "/watch/%00", "/static/board.js", "/mail"])
def test_every_response_has_the_security_headers(visit, path):
    response = visit().get(path)
    assert response.status_code in (200, 404)
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert "unsafe" not in response.headers["Content-Security-Policy"]
    assert response.headers["Referrer-Policy"] == "no-referrer"


def test_the_public_sees_what_a_watcher_was_sent_and_no_private_game(office, visit):
    office.to_un_turn()
    office.un.reply("NEW olympica NAMED hidden VS BOT public=off")
    public = visit()
    assert public.get("/watch/hidden").status_code == 404
    before = everything_at(public, "/watch/red-dust")
    assert before[3] == {}
    assert not any(name == "G" for name, _, _ in before[2]["picture"]["pieces"])
    office.un.confirm("GAME red-dust\nMOVE H1 0221")
    assert "MOVE H1 0221" in office.orders_run()
    assert everything_at(visit(), "/watch/red-dust") == before
    office.un.reply("DONE")
    assert "H1 moves" in public.get("/watch/red-dust/story").text


def test_a_caller_whose_requests_are_slow_is_made_to_wait(office, visit):
    link = link_in(office.to_un_turn())
    browser = visit()
    browser.site.charge(20, "link", link[3:])
    assert [browser.get(path).status_code for path in (link, "/watch/red-dust")] == [429, 200]


def test_with_members_only_a_stranger_cannot_watch(office, visit):
    office.to_un_turn()
    office.mod.confirm("ADMIN MEMBER ADD un@example.org")
    office.settings.members_only = True
    visitors = visit(), visit().sign_in(office.web), visit().sign_in(office.un)
    assert [each.get("/watch/red-dust").status_code for each in visitors] == [401, 400, 200]


def test_healthz_fails_while_nothing_reads_mail(visit):
    response = visit().get("/healthz")
    assert (response.status_code, response.json()["failing"]) == (503, ["running"])
