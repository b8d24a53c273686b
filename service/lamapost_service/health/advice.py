"""Each finding in plain words, for an operator who is no programmer."""

from typing import NamedTuple

from lamapost_service.i18n.languages import N_


class Advice(NamedTuple):
    """Both texts are catalogue entries."""

    what: str
    remedy: str
    # Whether it is a failure, about which operators are mailed, and not only a way of running.
    alerts: bool = True


_ASK = N_("Show the details on the Health page to whoever installed the site.")
_SET_UP = N_("Ask whoever installed the site to run “lamapost setup”.")
_MAILBOX = N_(
    "Sign in to the site's mailbox at its provider, and see whether it is full, locked or has a "
    "new password. A new password is entered with “lamapost setup” on the server. If only the "
    "provider is down, this mends itself."
)

TROUBLES = {
    "mail_out": Advice(N_("The site cannot send mail."), _MAILBOX),
    "mail_in": Advice(N_("The site cannot read replies, so moves by mail must wait."), _MAILBOX),
    "mail_blocked": Advice(
        N_("Some mail providers refuse this site's mail."),
        N_(
            "Ask the provider of the site's mailbox to set up SPF, DKIM and DMARC for its address. "
            "People shows whose mail fails."
        ),
    ),
    "no_mail": Advice(N_("The site has no mailbox, so it sends no mail."), _SET_UP, False),
    "no_replies": Advice(N_("No reply has ever reached the site."), _SET_UP, False),
    "unfetched": Advice(
        N_("A message in the site's mailbox cannot be fetched."),
        N_("The site tries for a day, and reads the others meanwhile. You need do nothing."),
        False,
    ),
    "stopped": Advice(
        N_("The site's background work has stopped: bots, deadlines and mail."),
        N_("Restart the server, in your hosting company's panel. Players lose no time meanwhile."),
    ),
    "late": Advice(
        N_("Some background work is running late."),
        N_("After many invitations, that passes by itself. If it lasts, restart the server."),
    ),
    "jobs": Advice(
        N_("Some background work failed too often, and has been set aside."),
        N_("Mend any other trouble first. Then press “Try again” on the Health page."),
    ),
    "disk": Advice(
        N_("The server's disk is nearly full."),
        N_("Order more disk space from your hosting company. On a full disk, no move is saved."),
    ),
    "unwritable": Advice(N_("The site cannot write to its own folder."), _ASK),
    "database": Advice(N_("Something is wrong with the site's database."), _ASK),
    "backup_fails": Advice(N_("The nightly backup fails."), _ASK),
    "old_backup": Advice(
        N_("The site has no recent backup."),
        N_("Download one on the Health page, and ask whoever installed the site for nightly ones."),
        False,
    ),
    "no_backup_yet": Advice(
        N_("The site has no backup yet."), N_("It makes the first one tonight."), False
    ),
    "no_address": Advice(
        N_("The site does not know its own web address, so links in mail may not work."),
        _SET_UP,
        False,
    ),
    "certificate": Advice(
        N_("Browsers will warn that this site is not safe."),
        N_(
            "Its certificate is not valid. See that your domain is paid for and points to this "
            "server, and then restart the server."
        ),
    ),
    # Many servers cannot reach their own public address, though everyone else can.
    "unreachable": Advice(
        N_("The site could not open its own web address."),
        N_(
            "Open a link from one of its mails. If that works, all is well. If not, see that your "
            "domain is paid for and points to this server."
        ),
        False,
    ),
    "wrong_address": Advice(N_("The web address in the site's mail leads somewhere else."), _ASK),
    "settings": Advice(N_("One of the site's settings is wrong."), _ASK, False),
    "other": Advice(N_("Something on the server needs attention."), _ASK),
}
# By subject, for one whose findings are all `ok`.
SOUND = {
    "workers": N_("Bots, deadlines and reminders are running."),
    "SMTP": N_("The mail server lets the site in."),
    "base URL": N_("The site's web address works."),
    "database": N_("The database is sound."),
    "disk": N_("The disk has room."),
    "backup": N_("There is a recent backup."),
    "settings": N_("The settings are valid."),
}
