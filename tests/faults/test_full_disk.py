"""A disk that is really full: a small tmpfs, or without the right to mount one, a size limit."""

import resource
import smtplib
import subprocess
from contextlib import closing, suppress

import pytest

from pbem.store.database import Database
from pbem.store.tables import Inbox
from tests.faults.serving import exit_code, launch
from tests.servers.programs import wait_for
from tests.service.office import Office, write


class SmallDisk:
    def __init__(self, folder):
        self.folder = folder

    def fill(self, process):
        with suppress(OSError), (self.folder / "ballast").open("wb", buffering=0) as ballast:
            while True:
                ballast.write(bytes(4096))

    def free(self, process):
        (self.folder / "ballast").unlink()


class SizeLimit(SmallDisk):
    def fill(self, process):
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))

    def free(self, process):
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "pbem", folder]
    if subprocess.run(mount, capture_output=True).returncode:
        yield None
    else:
        yield SmallDisk(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.mark.parametrize("kind", ["tmpfs", "limit"])
@pytest.mark.slow
def test_serve_refuses_mail_for_now_and_recovers(kind, small_disk, tmp_path, serve, smtp_sink):
    disk = small_disk if kind == "tmpfs" else SizeLimit(tmp_path)
    if disk is None or not hasattr(resource, "prlimit"):
        pytest.skip("this user may not mount a tmpfs, or this is not Linux")
    smtp_sink.refuse("451 4.3.0 Not yet")
    server = serve(data=disk.folder / "data", **smtp_sink.settings()).start()
    first, second = write("un@example.org", "HELP"), write("web@example.org", "HELP")
    server.send(first)
    wait_for(lambda: smtp_sink.offered)
    disk.fill(server.process)
    smtp_sink.relent()
    with pytest.raises(smtplib.SMTPDataError) as refusal:
        server.send(second)
    assert refusal.value.smtp_code in (451, 452)
    wait_for(lambda: "Run pbem doctor" in server.log.read_text())
    disk.free(server.process)
    server.send(second)
    smtp_sink.wait_for(2)
    assert server.stop() == 0
    assert sorted(mail.to for mail in smtp_sink.mails) == [["un@example.org"], ["web@example.org"]]
    office = Office(disk.folder / "data")
    with closing(office.judge.database):
        assert [row.state for row in office.rows(Inbox)] == ["handled"] * 2


def test_deliver_and_backup_say_so_and_leave_nothing_half_done(small_disk, tmp_path):
    if small_disk is None:
        pytest.skip("this user may not mount a tmpfs")
    mail, log, file = tmp_path / "mail.eml", tmp_path / "log", small_disk.folder / "backup"
    mail.write_bytes(write("un@example.org", "HELP").as_bytes())
    on_disk, elsewhere = {"data": small_disk.folder / "data"}, {"data": tmp_path / "data"}
    for settings in (on_disk, elsewhere):
        Database(settings["data"]).close()
    assert exit_code(launch(["backup", str(file)], elsewhere, log)) == 0
    good = file.read_bytes()
    small_disk.fill(None)
    assert exit_code(launch(["deliver"], on_disk, log, mail)) == 75
    assert exit_code(launch(["backup", str(file)], elsewhere, log)) == 1
    assert exit_code(launch(["doctor"], on_disk, log)) == 1
    assert "Traceback" not in log.read_text()
    assert file.read_bytes() == good
    assert {path.name for path in small_disk.folder.iterdir()} == {"backup", "ballast", "data"}
    small_disk.free(None)
    assert exit_code(launch(["deliver"], on_disk, log, mail)) == 0
    assert len(list(on_disk["data"].glob("mail/un@example.org/new/*"))) == 1
