"""Faults to plant in a real process, through `prepare`."""

import os
import signal

from pbem.service.delivery import render
from pbem.service.inbound import handler, inbox


def _die(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def die_on_poison():
    prepare = handler.prepare
    handler.prepare = lambda tx, row, *rest: (
        _die() if b"poison" in row.raw else prepare(tx, row, *rest)
    )


def die_in_drawing():
    render.render_html = lambda *_, **__: _die()


def raise_on_poison():
    """The exception quotes the mail, token and all, as many do."""
    real = handler.dispatch

    def dispatch(tx, row, *rest):
        real(tx, row, *rest)
        if b"poison" in row.raw:
            raise ValueError(row.raw)

    handler.dispatch = dispatch


def raise_in_filing():
    def store_mail(tx, row):
        raise ValueError(row.raw)

    inbox.store_mail = store_mail


def die_in_drawing_for_poison():
    with_html = render._with_html
    render._with_html = lambda mail, *rest: (
        _die() if mail.to.startswith("poison") else with_html(mail, *rest)
    )
