"""A real Dovecot. Every address has an account, under one password."""

import grp
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

from imapclient import IMAPClient

from tests.servers.programs import (
    HOST,
    IS_ROOT,
    OWNER,
    free_port,
    is_listening,
    needs,
    owned_folder,
    wait_for,
)

JUDGE, PASSWORD = "judge@example.org", "imap-password-1"

_CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = {host}
ssl_cert = <{certificate.file}
ssl_key = <{certificate.key}
auth_failure_delay = 0
auth_mechanisms = plain login
first_valid_uid = 1
mail_location = maildir:~/Maildir
mail_fsync = never
passdb {{
  driver = passwd-file
  mechanisms = plain login
  args = {folder}/passwords
}}
passdb {{
  driver = static
  mechanisms = plain login
  args = password={password} nodelay=y
}}
userdb {{
  driver = static
  args = uid={owner.pw_uid} gid={owner.pw_gid} home={folder}/homes/%u
}}
namespace inbox {{
  inbox = yes
  mailbox Unwanted {{
    special_use = \\Junk
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""
_UNPRIVILEGED = """
default_internal_user = {user}
default_login_user = {user}
default_internal_group = {group}
"""
_OAUTH = """
auth_mechanisms = plain login xoauth2
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {folder}/oauth2.conf
  default_fields = nodelay=y
}}
"""
_INTROSPECTION = """
introspection_mode = post
introspection_url = {provider.url}/introspect
tls_ca_cert_file = {provider.certificate.file}
username_attribute = email
active_attribute = active
active_value = true
"""


class Dovecot:
    """`port` is plain or STARTTLS, `tls_port` TLS. A folder named Unwanted is marked \\Junk."""

    def __init__(self, folder, certificate):
        self.folder, self.certificate = folder, certificate
        self.port, self.tls_port = free_port(), free_port()
        self.homes = owned_folder(folder / "homes")
        self._process = None
        self._config = _CONFIG.format(host=HOST, owner=OWNER, password=PASSWORD, **vars(self))
        if not IS_ROOT:
            group = grp.getgrgid(OWNER.pw_gid).gr_name
            self._config += _UNPRIVILEGED.format(user=OWNER.pw_name, group=group)
        (folder / "passwords").write_text("")

    def settings(self, address=JUDGE, security="tls"):
        """Keyword arguments for Settings that make the judge read this account."""
        return {
            "address": address,
            "imap_host": HOST,
            "imap_port": self.tls_port if security == "tls" else self.port,
            "imap_security": security,
            "imap_password": PASSWORD,
            "ca_file": self.certificate.file,
        }

    def start(self):
        config = self.folder / "dovecot.conf"
        config.write_text(self._config)
        (self.folder / "run/master.pid").unlink(missing_ok=True)
        command = [needs("dovecot"), "-F", "-c", config]
        self._process = subprocess.Popen(command, start_new_session=True)
        wait_for(lambda: self._process.poll() is not None or is_listening(self.port))
        assert self._process.poll() is None, "Dovecot did not start"

    def stop(self):
        """Kill it, dropping every connection."""
        if self._process:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._process = None
            wait_for(lambda: not is_listening(self.port) and not is_listening(self.tls_port))

    def restart(self, more_config=""):
        self.stop()
        self._config += f"{more_config}\n"
        self.start()

    def trust(self, token_server):
        """Take XOAUTH2 logins with that server's tokens."""
        (self.folder / "oauth2.conf").write_text(_INTROSPECTION.format(provider=token_server))
        self.restart(_OAUTH.format(folder=self.folder))

    def add_password(self, user, password):
        with (self.folder / "passwords").open("a", encoding="utf-8") as file:
            file.write(f"{user}:{{PLAIN}}{password}\n")
        self.restart()

    @contextmanager
    def client(self, user=JUDGE):
        with IMAPClient(HOST, self.port, ssl=False, timeout=30) as client:
            client.login(user, PASSWORD)
            yield client

    def append(self, raw, user=JUDGE, folder="INBOX", received=None, flags=()):
        with self.client(user) as client:
            if folder != "INBOX":
                with suppress(IMAPClient.Error):  # It exists already.
                    client.create_folder(folder)
            client.append(folder, raw, flags, received)

    def mails(self, user=JUDGE, folder="INBOX"):
        with self.client(user) as client:
            client.select_folder(folder, readonly=True)
            found = client.fetch(client.search(), ["BODY.PEEK[]"])
            return [found[uid][b"BODY[]"] for uid in sorted(found)]

    def change_uidvalidity(self, user=JUDGE):
        """Renumber the inbox from 1 in reverse order, as a move between servers might."""
        with self.client(user) as client:
            validity = client.select_folder("INBOX")[b"UIDVALIDITY"]
            found = client.fetch(client.search(), ["BODY.PEEK[]", "INTERNALDATE"])
        self.stop()
        maildir = self.homes / user / "Maildir"
        shutil.rmtree(maildir / "cur")
        shutil.rmtree(maildir / "new")
        for part in ("cur", "new"):
            owned_folder(maildir / part)
        for index in maildir.glob("dovecot*index*"):
            index.unlink()
        (maildir / "dovecot-uidlist").write_text(f"3 V{validity + 1} N1\n")
        self.start()
        for uid in sorted(found, reverse=True):
            self.append(found[uid][b"BODY[]"], user, received=found[uid][b"INTERNALDATE"])
