"""Mail that tells a player of a change in who can get into their account."""

from lamapost_service.accounts import mail_tokens
from lamapost_service.jobs.job import MailJob
from lamapost_service.notifications.outgoing_mail import recipients
from lamapost_service.notifications.outgoing_mail.writing.blocks import Link, Text
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.notifications.webhooks import subscriptions
from lamapost_service.site import Site


def password(site: Site, job: MailJob, now: float) -> Letter | None:
    player_id, how = str(job.player_id), job.data["how"]
    if not (to := recipients.player(site, player_id, job.data["address"])):
        return None
    letter = Letter(site, job, to, now)
    _ = letter.words
    letter.heading = _("Your account has a new password")
    letter.take_replies()
    what = {
        "set": _("The account “%(name)s” had no password, and now has one.", name=to.name),
        "changed": _("The password of the account “%(name)s” was changed.", name=to.name),
        "reset": _(
            "The password of the account “%(name)s” was reset. Every browser, program and "
            "linked app has been signed out.",
            name=to.name,
        ),
    }
    letter.add(Text(what[how]))
    if how != "reset":
        ended = _(
            "Linked apps and all other browsers have been signed out. The API tokens that you "
            "made yourself still work, until you revoke them or reset the password."
        )
        letter.add(Text(ended))
    if hosts := subscriptions.hosts(site, player_id):
        warning = _(
            "Your webhooks at %(hosts)s remain, and can get the news of your games, with the "
            "cards that you draw. Remove any that you do not know.",
            hosts=", ".join(hosts),
        )
        letter.add(Text(warning))
        _add_link(letter, _("See my webhooks"), "/settings/programs")
    letter.add(Text(_("If that was not you, reset the password now, from the sign-in page.")))
    _add_link(letter, _("Get my account back"), "/forgot")
    return letter


def address_removed(site: Site, job: MailJob, now: float) -> Letter | None:
    """It takes no replies and does not name the new address: the mailbox may have a new owner."""
    if not (to := recipients.player(site, str(job.player_id), job.data["address"])):
        return None
    letter = Letter(site, job, to, now)
    _ = letter.words
    letter.heading = _("This address is no longer your account's")
    if job.data["how"] == "replaced":
        what = _(
            "The account “%(name)s” has a new main address in place of this one.", name=to.name
        )
    else:
        what = _("This address was removed from the account “%(name)s”.", name=to.name)
    follows = _("It gets no more of the account's mail, and cannot sign in or reset the password.")
    remedy = _(
        "If that was not you, sign in with the account's name, set a new password and put this "
        "address back. If you cannot sign in, show this mail to whoever runs this site, who can "
        "give you a link that resets the password."
    )
    letter.add(Text(what), Text(follows), Text(remedy))
    _add_link(letter, _("Get my account back"), "/settings/account")
    return letter


def _add_link(letter: Letter, label: str, path: str) -> None:
    if letter.site.settings.mail_links:
        letter.add(Link(label, mail_tokens.base_url(letter.site) + path))
