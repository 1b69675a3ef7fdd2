"""The public pages, read by someone who has not signed in."""

import re
from itertools import product
from urllib.parse import urljoin

import lxml.html
import pytest
from limits import RateLimitItemPerMinute

from benchmarks.tournament import add_swiss
from pbem.store.tables import Outbox, Player
from pbem.web.server import WebServer
from pbem.web.site import Site
from tests.service.tournaments.club import Club
from tests.web.test_chromium import serious_faults
from tests.web.visitor import WEB_URL

CUP = "/club/tournaments/cup"
MARKUP = '<i id="x">&amp;'


@pytest.fixture
def office(install_games, open_office):
    install_games(duel="tests.service.tournaments.club:DUEL")
    return open_office(web_url=WEB_URL, mails_per_hour=1000)


@pytest.fixture
def members(office):
    return Club(office)


def read(visitor, path):
    response = visitor.get(path)
    assert response.status_code == 200, (path, response.text)
    return lxml.html.fromstring(response.text)


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def rows(page):
    return [list(map(words, row)) for row in page.iter("tr")]


def cards(page):
    return list(map(words, page.xpath("//ul[@class='cards']/li")))


def crawl(visitor):
    """Every page that the front page leads to, by its path."""
    found, waiting = {}, ["/"]
    while waiting:
        path = waiting.pop()
        if path not in found:
            found[path] = read(visitor, path)
            links = [urljoin(path, link) for link in found[path].xpath("//a/@href")]
            waiting += [link for link in links if link.startswith("/")]
    return found


def rename(office, **names):
    with office.judge.writing() as tx:
        for player in tx.all(Player):
            player.name = names.get(player.called, player.name)


def play_round(members, games):
    """Whoever comes first in the alphabet wins."""
    for game in games:
        members.decide(game, min(game.pair))
    return members.new_games()


def test_a_round_robin_has_standings_a_cross_table_results_and_ratings(members, visit):
    games = members.start("ann bob cy")
    [last] = play_round(members, play_round(members, games))
    members.decide(last, None)
    visitor = visit()
    assert last.pair == {"ann", "cy"}
    assert cards(read(visitor, "/club")) == ["cup A round robin of Duel Over · 3 players"]
    assert rows(read(visitor, CUP))[1:] == [
        ["1", "ann", "3", "2.5", "1/1/0"],
        ["2", "bob", "2", "1", "1/0/1"],
        ["3", "cy", "1", "1.5", "0/1/1"],
    ]
    cross = read(visitor, f"{CUP}/cross-table")
    assert rows(cross)[1:] == [
        ["1 ann 3", "", "2", "1"],
        ["2 bob 2", "0", "", "2"],
        ["3 cy 1", "1", "0", ""],
    ]
    assert cross.xpath("//td/a/@href")[1] == f"/watch/{last.name}"
    results = cards(read(visitor, "/club/results"))
    assert len(results) == 3 and last.name in results[0] and "Drawn." in results[0]
    assert ["Won by" in each for each in results] == [False, True, True]
    assert any("Won by bob" in each for each in results)
    assert cards(read(visitor, f"{CUP}/games")) == results
    assert cards(read(visitor, "/club/games")) == ["No public game is under way."]
    ratings = rows(read(visitor, "/club/ratings"))[1:]
    assert [row[1] for row in ratings] == ["ann", "bob", "cy"]
    assert " ".join(map(" ".join, ratings)) in members.send(members["ann"], "RATINGS duel").flat


def test_a_swiss_has_a_column_for_each_round(members, visit):
    [first] = members.start("ann bob cy", "format=swiss")
    members.decide(first, "ann")
    assert first.pair == {"ann", "bob"}
    table = {row[0].split()[1]: row for row in rows(read(visit(), f"{CUP}/cross-table"))[1:]}
    number = {name: row[0].split()[0] for name, row in table.items()}
    assert table["ann"][1:] == [f"2 v {number['bob']}", f"… v {number['cy']}"]
    assert table["bob"][1:] == [f"0 v {number['ann']}", "2 bye"]


def test_with_both_sides_a_cell_has_both_games(members, visit):
    members.decide(members.start("ann bob", "format=round-robin sides=both")[0], "ann")
    assert rows(read(visit(), f"{CUP}/cross-table"))[1] == ["1 ann 2", "", "2 …"]


def test_a_ladder_and_a_tournament_that_has_not_begun(members, visit):
    members.open("ann bob", "format=ladder")
    visitor = visit()
    assert "JOIN cup to judge@localhost. Players ann bob" in words(read(visitor, CUP)).replace(
        " .", "."
    )
    members.admin("START cup")
    assert rows(crawl(visitor)[CUP])[:2] == [["Rung", "Player", "W/D/L"], ["1", "ann", "0/0/0"]]
    assert visitor.get(f"{CUP}/cross-table").status_code == 404


def test_no_page_has_an_address_a_secret_or_markup_from_a_name(office, members, visit):
    ended, _ = members.start("ann bob cy di")
    rename(office, ann=MARKUP, bob="bob@example.org")
    ruling = f"ADMIN END {ended.name} WINNER north as cy@example.org saw {MARKUP}"
    assert members.send(members.mod, ruling).result == "ran"
    office.start()
    rename(office, web="web@example.org")
    office.web.confirm("RESIGN red-dust")
    visitor = visit()
    found = crawl(visitor)
    assert {f"/watch/{ended.name}", "/watch/red-dust", f"{CUP}/cross-table"} < set(found)
    secrets = [row.key for row in office.rows(Player)]
    secrets += [row.token for row in office.rows(Outbox) if row.token]
    secrets += [row.link for row in office.rows(Outbox) if row.link]
    secrets.append(re.search(r"[0-9a-f]{32,}", office.record().saved)[0])  # The dice's seed.
    for path, page in found.items():
        source = lxml.html.tostring(page, encoding="unicode")
        assert [each for each in ["example.org", *secrets] if each in source] == [], path
        assert not page.xpath("//i | //*[@id='x'] | //*[@style] | //style"), path
    assert "web (the Web) " in visitor.get("/watch/red-dust/story").text
    for name, part in product([ended.name, "red-dust"], ["state", "story", "report"]):
        source = visitor.get(f"/watch/{name}/{part}").raise_for_status().text
        assert [each for each in ["example.org", *secrets] if each in source] == [], (name, part)
    for path in CUP, f"{CUP}/cross-table", f"{CUP}/games":
        assert MARKUP in words(found[path])
    assert f"as cy saw {MARKUP}" in words(found["/club/results"])


def test_what_is_private_is_left_out_and_answers_as_if_it_did_not_exist(office, members, visit):
    ended, _ = members.start("ann bob cy di", "format=round-robin public=off")
    members.decide(ended, ended.north)
    office.start("scenario=intro public=off")
    visitor = visit()
    for page in crawl(visitor).values():
        assert not re.search("cup|red-dust", lxml.html.tostring(page, encoding="unicode"))
    for tab in "", "/cross-table", "/games":
        private, missing = visitor.get(CUP + tab), visitor.get(f"/club/tournaments/none{tab}")
        assert (private.status_code, private.text) == (404, missing.text)
    assert "/club" not in members.send(members["ann"], "STANDINGS cup").text


def test_mails_link_to_the_pages(members, visit):
    play_round(members, members.start("ann bob"))
    ann = members["ann"]
    mails = members.about("ann", "cup")[-1], members.send(ann, "STANDINGS cup")
    for mail, path in (mails[0], CUP), (mails[1], CUP), (members.send(ann, "LIST"), "/club"):
        assert f"\n{WEB_URL}{path}\n" in mail.text
        assert f'href="{WEB_URL}{path}"' in mail.part("text/html")
        read(visit(), path)
    members.office.settings.web_url = ""
    assert "/club" not in members.send(ann, "STANDINGS cup\nLIST").text


def test_a_long_table_comes_in_small_pages(office, visit):
    add_swiss(office.judge, "cup", 101, rounds_left=4)
    visitor = visit()
    for path in CUP, f"{CUP}/cross-table":
        parts = [visitor.get(path, params={"page": number}).text for number in (1, 2, 3)]
        names = [set(re.findall(r">(player\d+)<", part)) for part in parts]
        assert list(map(len, names)) == [50, 50, 1] and len(set.union(*names)) == 101
        assert ['rel="next"' in part for part in parts] == [True, True, False]
    games = [cards(read(visitor, f"{CUP}/games?page={number}")) for number in (1, 2)]
    assert len({*games[0], *games[1]}) == 100


def test_the_lists_are_read_from_postgresql_too(open_office, postgres_url, visit):
    office = open_office(web_url=WEB_URL, database_url=postgres_url)
    add_swiss(office.judge, "cup", 4, rounds_left=1)
    visitor = visit(office)
    assert [len(cards(read(visitor, path))) for path in ("/club/results", f"{CUP}/games")] == [2, 2]


@pytest.mark.parametrize(
    ("path", "status", "reason"),
    [
        ("/club?page=0", 400, "page: Input should be greater than 0"),
        ("/club/games?page=two", 400, "page: Input should be a valid integer"),
        (f"/club/results?page={10**30}", 404, "This list has only 1 page."),
        ("/club/ratings/chess", 404, "Nobody has a rating in a game of that name."),
    ],
)
def test_a_wrong_link_is_explained(visit, path, status, reason):
    response = visit().get(path)
    assert response.status_code == status and reason in response.text


def test_an_address_shares_one_limit_with_watching(visit, monkeypatch):
    monkeypatch.setattr("pbem.web.site.REQUESTS", RateLimitItemPerMinute(2))
    visitor = visit()
    paths = "/club", "/watch/none", "/club/ratings"
    assert [visitor.get(path).status_code for path in paths] == [200, 404, 429]


@pytest.mark.slow
def test_the_pages_fit_a_phone_and_axe_finds_no_serious_fault(office, members, open_phone):
    names = [f"p{letter}" for letter in "abcdefghijklmnop"]
    play_round(members, play_round(members, members.start(" ".join(names))))
    rename(office, pa="W" * 40, pb="Player with a long name", pc=MARKUP)
    add_swiss(office.judge, "open", 60, rounds_left=1)
    paths = ["/club", "/club/games", "/club/results", "/club/ratings", CUP, f"{CUP}/games"]
    paths += ["/club/tournaments/open/cross-table", f"{CUP}/cross-table"]
    with WebServer(Site(office.judge, lambda: None), "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.port}"
        for scheme in "light", "dark":
            phone = open_phone(url, color_scheme=scheme)
            for path in paths:
                phone.open(url + path)
                assert serious_faults(phone.page) == [], path
                assert phone.page.evaluate("document.documentElement.scrollWidth") <= 390, path
        last_row = phone.page.locator("tbody tr").last
        last_row.locator("td").last.scroll_into_view_if_needed()
        name, cell = (last_row.locator(tag).last.bounding_box() for tag in ("th", "td"))
        assert 0 <= name["x"] < name["x"] + name["width"] < cell["x"] < 390 - cell["width"]
        last_row.locator("a").last.tap()
        phone.page.wait_for_url(re.compile("/watch/cup-"))
        phone.settle()


def test_a_withdrawal_on_the_board_ends_one_game_once_and_the_round_goes_on(members, visit):
    left, other = members.start("ann bob cat dan")
    base = f"/games/{left.name}"
    staying, leaving = (visit().sign_in(members[name]) for name in (left.north, left.south))
    old_page = staying.press("DECIDE SOUTH", base=base)
    asked = leaving.play("WITHDRAW cup", base=base)
    yes = leaving.press("YES", base=base) | {"confirms": asked["number"]}
    assert [leaving.json(f"{base}/play", yes)["result"] for _ in range(2)] == ["ran", "ran"]
    assert staying.post(f"{base}/play", json=old_page).status_code == 409
    assert staying.state(base)["headline"].startswith("Game over, and you have won")
    visit().sign_in(members[other.north]).play("DECIDE DRAW", base=f"/games/{other.name}")
    assert members.points()[left.north] == 2
    assert any("cup-2-1" in card for card in cards(read(staying, "/")))
