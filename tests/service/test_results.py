"""Finished games as plain data."""

from datetime import timedelta

from pbem.engine.registry import find_game
from pbem.service import players
from pbem.service.matches import lobby
from pbem.service.matches.results import finished_games
from pbem.service.ops.console import run_admin
from tests.service.office import START


def finish(office, name, result, *, bot=False, **options):
    with office.judge.desk() as tx:
        un, web = (players.player_at(tx, each.address) for each in (office.un, office.web))
        lobby.start_game(tx, find_game("love-bytes"), name, [un, None if bot else web], options)
    office.now += timedelta(days=1)
    if result is not None:
        run_admin(office.judge, ["end", name, result])


def test_finished_games_are_listed_newest_first_with_no_address(office):
    finish(office, "won", "WINNER p2")
    finish(office, "left", "no result, un@example.org left", bot=True, public="no")
    finish(office, "going", None)
    with office.judge.reading() as tx:
        left, won = finished_games(tx.session)
        assert finished_games(tx.session, limit=1) == [left]
        assert finished_games(tx.session, since=won.finished_at) == [left]
        named = finished_games(tx.session, with_addresses=True)
    assert (won.name, won.kind, won.finished_at) == ("won", "love-bytes", START + timedelta(days=1))
    assert [(seat.seat, seat.player) for seat in won.winners] == [("p2", "web")]
    assert (won.rated, won.public, left.rated, left.public) == (True, True, False, False)
    assert [seat.player for seat in left.seats] == ["un", "the bot"]
    assert "@" not in repr([left, won])
    assert [seat.address for seat in named[0].seats] == ["un@example.org", ""]
