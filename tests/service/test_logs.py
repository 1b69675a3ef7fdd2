import logging
import re


def test_lines_about_a_game_name_it_and_others_do_not(office, caplog, monkeypatch):
    office.start()
    caplog.set_level(logging.INFO, "pbem")

    def logged():
        lines = caplog.messages
        caplog.clear()
        return lines

    office.web.reply("PLACE G 1312")
    assert [line[:16] for line in logged()] == ["[red-dust] Mail "] * 2
    office.other.send("HELP")
    assert [line[:5] for line in logged()] == ["Mail "] * 2
    office.wait(hours=97)
    assert "[red-dust] The seat web has run out of time" in logged()
    monkeypatch.setattr("pbem.service.inbound.handler.dispatch", lambda *_: [][0])
    office.un.reply("STATUS")
    assert logged()[0].startswith("[red-dust] Mail 6 is set aside: IndexError")


def test_a_fault_in_writing_a_report_names_its_game(office, monkeypatch, caplog):
    office.start()
    monkeypatch.setattr("pbem.service.delivery.sender.compose", lambda _: [][0])
    office.un.reply("STATUS")
    assert re.search(r"\[red-dust\] Mail out-\d+ could not be written: IndexError", caplog.text)
