import logging
import subprocess
from contextlib import closing

import dkim
import pytest

from pbem.config import Settings
from pbem.mail.errors import Undelivered
from pbem.mail.transport.carrier import Carrier
from tests.manual.pages import blocks_of
from tests.servers.programs import needs

MAIL = "From: judge@example.org\nReply-To: judge+sesame@example.org\n\ncafé\n.\n".encode()


def test_what_arrives_verifies_and_what_is_altered_does_not(smtp_sink, tmp_path, caplog):
    needs("openssl")
    (tmp_path / "data").mkdir()
    (recipe,) = [block for block in blocks_of("hosting.md", "sh") if "openssl genrsa" in block]
    record = subprocess.check_output(["sh", "-ec", recipe], cwd=tmp_path).strip()
    key_file = tmp_path / "data/dkim.pem"
    caplog.set_level(logging.ERROR, "mail.log")  # That is the receiving server's.
    caplog.set_level(logging.DEBUG)
    settings = Settings(address="judge@example.org", dkim_key_file=key_file, **smtp_sink.settings())
    with closing(Carrier(settings)) as carrier:
        carrier.send(MAIL, "un@example.org")
    assert "sesame" not in caplog.text
    dns = {b"pbem._domainkey.example.org.": record}

    def verifies(raw):
        return dkim.verify(raw, dnsfunc=lambda name, timeout: dns[name])

    raw = smtp_sink.mails[0].raw
    assert verifies(raw)
    assert not verifies(raw.replace(b"caf", b"kaf"))
    assert not verifies(raw.replace(b"judge+sesame", b"web"))
    assert not verifies(b"Cc: web@example.org\r\n" + raw)


def test_a_bad_key_holds_mail_back_and_names_the_fix(smtp_sink, certificate, tmp_path):
    (tmp_path / "text.pem").write_text("not a key")
    for path in (tmp_path / "missing.pem", tmp_path / "text.pem", certificate.key):
        carrier = Carrier(Settings(dkim_key_file=path, **smtp_sink.settings()))
        with pytest.raises(Undelivered, match="dkim_key_file") as caught:
            carrier.send(b"From: judge@example.org\r\n\r\n", "un@example.org")
        assert caught.value.cause == "server"
