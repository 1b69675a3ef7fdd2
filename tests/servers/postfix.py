"""A real Postfix for example.org, delivering into a Dovecot's accounts and nowhere else."""

import shutil
import subprocess

import pytest

from tests.servers.programs import HOST, IS_ROOT, OWNER, free_port, is_listening, needs, wait_for

_MAIN = """
compatibility_level = 3.6
queue_directory = {folder}/queue
data_directory = {folder}/data
maillog_file = {folder}/log
maillog_file_prefixes = {folder}
myhostname = mail.example.org
mydestination =
alias_maps =
inet_interfaces = {host}
inet_protocols = ipv4
mynetworks = {host}/32
smtpd_peername_lookup = no
smtp_dns_support_level = disabled
default_transport = error:5.1.2 This Postfix sends nothing out
relay_transport = $default_transport
recipient_delimiter = +
virtual_mailbox_domains = example.org
virtual_mailbox_base = {homes}
virtual_mailbox_maps = inline:{{ {mailboxes} }}
virtual_uid_maps = static:{owner.pw_uid}
virtual_gid_maps = static:{owner.pw_gid}
"""
_MASTER = """
{host}:{port} inet n - n - - smtpd
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
proxymap unix - - n - - proxymap
smtp unix - - n - - smtp
error unix - - n - - error
retry unix - - n - - error
virtual unix - n n - - virtual
anvil unix - - n - 1 anvil
scache unix - - n - 1 scache
postlog unix-dgram n - n - 1 postlogd
"""
USERS = ("judge", "moderator", "un", "web")


class Postfix:
    def __init__(self, folder, dovecot):
        self._program = needs("postfix")
        if not IS_ROOT:
            pytest.skip("Postfix runs only as root")
        self.folder, self.port = folder, free_port()
        for part in ("etc", "queue", "data"):
            (folder / part).mkdir()
        shutil.chown(folder / "data", "postfix")
        boxes = ", ".join(f"{user}@example.org={user}@example.org/Maildir/" for user in USERS)
        self._main = _MAIN.format(
            folder=folder, host=HOST, owner=OWNER, homes=dovecot.homes, mailboxes=boxes
        )
        (folder / "etc/master.cf").write_text(_MASTER.format(host=HOST, port=self.port))

    def settings(self):
        """Keyword arguments for Settings that make the judge send here."""
        return {"smtp_host": HOST, "smtp_port": self.port, "smtp_security": "none"}

    def start(self, more_config=""):
        """Start it; the fixture does not, so that a test can add to main.cf first."""
        (self.folder / "etc/main.cf").write_text(f"{self._main}{more_config}\n")
        assert self._run("start") == 0, (self.folder / "log").read_text()
        wait_for(lambda: is_listening(self.port))

    def stop(self):
        if is_listening(self.port):
            self._run("abort")

    def _run(self, verb):
        return subprocess.run([self._program, "-c", self.folder / "etc", verb]).returncode
