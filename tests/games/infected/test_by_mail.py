import pytest

from tests.service.office import Office

NAME = "block-party"


@pytest.mark.slow
def test_three_people_play_a_game_by_mail(tmp_path):
    office = Office(tmp_path)
    corp, bugs, guards = office.un, office.web, office.other
    others = f"{bugs.address} {guards.address}"
    corp.confirm(f"NEW infected NAMED {NAME} AS petrocorp VS {others} ucs=on turns=4")
    bugs.reply("JOIN")
    guards.reply("JOIN")

    assert "is not open to X1" in bugs.reply("place bug 0505")
    bugs.reply("Here goes.\nplace bugs 1816\nplace civilians at 1820, then place auto\ndone")
    client = office.look(NAME)[1].state.client
    assert f"The client is {client}" in guards.last
    guards.reply("place auto\ndone")
    corp.reply("place blue 1801\nplace red 3618\nPLACE AUTO\nDone.")

    people = {"petrocorp": corp, "infected": bugs, "ucs": guards}
    played = set()
    while office.record(NAME).status == "playing":
        game, match = office.look(NAME)
        [prompt] = game.prompts(match.state)
        assert all("The client is" not in mail for mail in [corp.last, *corp.mails])
        people[prompt.seat].reply(office.bot_orders(prompt.seat, NAME, "standard"))
        assert office.look(NAME)[1].state != match.state
        played.add(prompt.seat)

    assert played == set(people)
    for person in people.values():
        assert office.record(NAME).summary in person.last
        assert person.last.part("image/gif")
        assert max(len(mail.part("text/html") or "") for mail in person.mails) < 90_000
