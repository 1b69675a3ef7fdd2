"""Faults to plant in a real process, through `prepare`."""

import os
import signal

from pbem.service import inbox, judge, printing


def _die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def die_on_poison():
    read_mail = inbox.read_mail
    inbox.read_mail = lambda raw, sent: _die() if b"poison" in raw else read_mail(raw, sent)


def die_in_drawing():
    printing.render_html = lambda *_, **__: _die()


def raise_on_poison():
    """The exception quotes the mail, token and all, as many do."""

    def dispatch(desk, row, *rest):
        real(desk, row, *rest)
        if b"poison" in row.raw:
            raise ValueError(row.raw)

    real, judge.dispatch = judge.dispatch, dispatch


def raise_in_filing():
    def file_mail(desk, raw, *_, **__):
        raise ValueError(raw)

    inbox.file_mail = file_mail
