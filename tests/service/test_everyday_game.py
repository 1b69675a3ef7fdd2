"""The opening of an advanced game of Olympica, played by mail in everyday words alone."""

from tests.service.test_doubts import ran

MAILS = [
    (
        "web",
        "Setup:\nG 1312\nW1 to W4 around the generator\nplace the rest for me\nDROPS NEVER\n"
        "That's it, done",
    ),
    (
        "un",
        "Drop H1 to H9 near 0222\ndrop two lights and a tank on 0422\nThat's all for this turn",
    ),
    ("web", "bring on reinforcements\nall strongpoints fire at will\nDone, over to you"),
    (
        "un",
        "Moves:\nT1 stays put\neveryone else heads for the generator\n\nlights dash towards 1312. "
        "End turn.\n\nGood luck!",
    ),
]


def test_every_mail_runs_and_ends_its_turn(office):
    office.start("scenario=advanced")
    for seat, text in MAILS:
        assert getattr(office, seat).reply(text).result == "ran", text
        assert ran(office, seat)[-1] == "DONE"
    assert ran(office)[-4:-1] == ["HOLD T1", "MOVE ALL TOWARD G", "DASH LIGHTS TOWARD 1312"]
