"""Pages that stay open while players and the moderator change the game in a random order."""

from random import Random

import pytest

from pbem.store.tables import Inbox, InboxState, Seat
from tests.web.visitor import link_in

pytestmark = pytest.mark.slow

GAME = "/games/red-dust"
RULINGS = (
    *("PAUSE red-dust", "RESUME red-dust", "RESUME red-dust", "FORCE red-dust"),
    *("END red-dust DRAW", "ROLLBACK red-dust 0", "ROLLBACK red-dust 1", "ROLLBACK red-dust 1"),
    *("REPLACE red-dust {seat} OPEN", "REPLACE red-dust {seat} BOT"),
    *("REPLACE red-dust {seat} un@example.org", "REPLACE red-dust {seat} web@example.org") * 2,
)


def ask_everything(visitor, base, version):
    """Make each request of a page. A fault of the judge's is raised here by the test client."""
    answers = [visitor.get(f"{base}{part}") for part in ("", "/report", "/story", "/tips")]
    for part in "/plan", "/steps", "/about":
        body = {"version": version, "lines": ["DONE"], "paths": [[0]], "name": "H1"}
        answers.append(visitor.post(f"{base}{part}", json=body))
    assert {each.status_code for each in answers} <= {200, 303, 400, 404, 409}


def version_at(visitor, base):
    return visitor.get(f"{base}/state").json().get("version")


@pytest.mark.parametrize("kind", ["olympica scenario=intro", "love-bytes"])
def test_no_old_page_fails_or_runs_orders_for_another_position(open_office, visit, kind):
    rng = Random(0)
    office = open_office(web_url="https://play.example.org", mails_per_hour=1000)
    office.un.confirm(f"NEW {kind} NAMED red-dust VS {office.web.address}")
    office.web.reply("JOIN")
    seats = [seat.name for seat in office.rows(Seat)]
    visitors = {person: visit(office).sign_in(person) for person in (office.un, office.web)}
    public = visit(office)
    pages = []
    for step in range(25):
        person, visitor = rng.choice(list(visitors.items()))
        person.collect()
        link = link_in([mail for mail in person.mails if "/r/" in mail][-1])
        for who, base in (visitor, GAME), (public, link), (public, "/watch/red-dust"):
            if version := version_at(who, base):
                pages.append((who, base, version))
        state = visitor.get(f"{GAME}/state").json()
        if state.get("owes") and rng.random() < 0.8:
            visitor.play(*office.bot_orders(state["seat"]).splitlines())
        else:
            asked = office.mod.send(f"ADMIN {rng.choice(RULINGS)}".format(seat=rng.choice(seats)))
            office.mod.reply("YES", asked)
        who, base, version = rng.choice(pages[-9:])
        ask_everything(who, base, version)
        if base == GAME and version != version_at(who, base):
            before = office.orders_run()
            press = {"key": f"old-page-{step}", "version": version, "lines": ["DONE"]}
            assert who.post(f"{GAME}/play", json=press).status_code in (404, 409)
            assert office.orders_run() == before
    assert not office.rows(Inbox, Inbox.state == InboxState.ASIDE)
