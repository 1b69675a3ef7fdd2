"""What players and moderators write in a game is kept, and shown only to those who may read it."""

from pbem.service.matches import messages
from pbem.service.matches.live_game import load_game


def readable(office):
    with office.judge.reading() as tx:
        live = load_game(tx, tx.game_named("red-dust"))
        return {
            live.player_in(seat).called: [each.text for each in messages.readable_by(live, seat)]
            for seat in live.members
        }


def test_a_message_is_for_the_players_and_a_dispute_for_its_author(office):
    office.un.confirm("NEW love-bytes NAMED red-dust VS web@example.org\nSAY Fancy a game?")
    office.web.reply("JOIN\nSAY Gladly.")
    office.other.confirm("WATCH red-dust")
    assert office.un.reply("CHECK\nSAY Never sent.").result == "checked"
    office.web.reply("DISPUTE That looks wrong.")
    assert readable(office) == {
        "un": ["Fancy a game?", "Gladly."],
        "web": ["Fancy a game?", "Gladly.", "That looks wrong."],
        "other": [],
    }
