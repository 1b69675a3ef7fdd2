"""A staged position, and mail sent to it."""

from pbem.engine.dice import Dice
from pbem.engine.match import Match
from pbem.engine.report import Report
from pbem.engine.run import run_orders
from pbem.games.love_bytes import GAME
from pbem.reports.text import render_text


def staged(*lines):
    return Match(GAME.stage(GAME.options_type(), [line.split() for line in lines]), Dice("table"))


def send(match, seat, *lines):
    return run_orders(GAME, match, seat, GAME.written(lines)).play.events


def heard(events, viewer):
    return [event for event in events if event.reaches(viewer)]


def words(match, viewer):
    report = Report("", sections=tuple(GAME.describe(GAME.view(match.state, viewer))))
    return " ".join(render_text(report, top="", bottom="").split())
