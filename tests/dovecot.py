"""Debian's IMAP server on loopback, with one mailbox, and a mail provider built on it."""

import getpass
import grp
import os
import pwd
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from aiosmtpd.smtp import AuthResult
from imapclient import IMAPClient

from tests.servers import Smtp, accepts, eventually, free_port, program

USER, PASSWORD = "family@example.net", "an app/password"
CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
auth_failure_delay = 0
auth_mechanisms = {mechanisms}
imap_fetch_failure = {fetch_failure}
mail_location = maildir:{folder}/home/mail
mail_fsync = never
{tls}
passdb {{
  driver = passwd-file
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/home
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


class Dovecot:
    """With a trustme `certificate` it also offers STARTTLS, and TLS on `tls_port`.

    With XOAUTH2 among its `mechanisms`, the token that it wants is the password.
    """

    def __init__(self, certificate=None, password=PASSWORD, mechanisms="plain", hangs_up=True):
        self._password = password
        self._program = program("dovecot")
        self._folder = folder = Path(tempfile.mkdtemp(prefix="lamapost-imap-"))
        self.port, self.tls_port = free_port(), free_port() if certificate else 0
        # Dovecot keeps no mail as root.
        user = "nobody" if os.geteuid() == 0 else getpass.getuser()
        group = grp.getgrgid(pwd.getpwnam(user).pw_gid).gr_name
        shutil.chown(folder, user, group)
        (folder / "users").write_text(f"{USER}:{{PLAIN}}{password}\n")
        tls = "ssl = no"
        if certificate:
            certificate.private_key_and_cert_chain_pem.write_to_path(folder / "pem")
            tls = f"ssl_cert = <{folder}/pem\nssl_key = <{folder}/pem"
        ports = {"port": self.port, "tls_port": self.tls_port}
        ways = {"mechanisms": mechanisms}
        ways["fetch_failure"] = "disconnect-immediately" if hangs_up else "no-after"
        config = CONFIG.format(folder=folder, user=user, group=group, tls=tls, **ports, **ways)
        (folder / "conf").write_text(config)

    def url(self, scheme="imap", password="an%20app%2Fpassword"):
        port = self.tls_port if scheme == "imaps" else self.port
        return f"{scheme}://family%40example.net:{password}@127.0.0.1:{port}"

    @contextmanager
    def client(self):
        with IMAPClient("127.0.0.1", self.port, ssl=False) as client:
            client.plain_login(USER, self._password)
            yield client

    def put(self, raw, flags=(), folder="INBOX"):
        with self.client() as client:
            client.append(folder, raw, flags)

    def file_with(self, text):
        """Where a message is kept."""
        files = (self._folder / "home" / "mail").glob("[nc][eu][wr]/*")
        return next(each for each in files if text in each.read_bytes())

    def flags(self):
        """Those of each message, in order."""
        with self.client() as client:
            client.select_folder("INBOX", readonly=True)
            return [
                set(each) - {b"\\Recent"} for each in client.get_flags(client.search()).values()
            ]

    def __enter__(self):
        self._process = subprocess.Popen([self._program, "-F", "-c", self._folder / "conf"])
        eventually(lambda: self._process.poll() is not None or accepts(self.port))
        assert self._process.poll() is None, "Dovecot did not start"
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()
        shutil.rmtree(self._folder, ignore_errors=True)


class Provider(Smtp):
    """An SMTP server that files mail for the family's address in its mailbox."""

    def __init__(self, dovecot, password=None, **options):
        """With a password, it wants a sign-in."""
        if password:
            options["auth_require_tls"] = False
            options["authenticator"] = lambda *given: AuthResult(
                success=tuple(given[-1]) == (USER.encode(), password.encode()), handled=False
            )
        super().__init__(**options)
        self._dovecot = dovecot

    async def handle_DATA(self, server, session, envelope):
        if not envelope.rcpt_tos[0].startswith("family"):
            return await super().handle_DATA(server, session, envelope)
        self._dovecot.put(envelope.content)
        return "250 OK"
