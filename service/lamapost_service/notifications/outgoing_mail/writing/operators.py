"""Mail to operators, and to a player about what an operator has done."""

import sqlalchemy as sa

from lamapost_service.accounts import mail_tokens
from lamapost_service.common.times import rfc3339
from lamapost_service.common.values import OperatorAction
from lamapost_service.i18n.command_words import FOR_OPERATOR
from lamapost_service.i18n.languages import N_, translations
from lamapost_service.jobs.job import MailJob
from lamapost_service.jobs.payloads import MailPayload
from lamapost_service.notifications.outgoing_mail import recipients
from lamapost_service.notifications.outgoing_mail.recipients import Addressee
from lamapost_service.notifications.outgoing_mail.writing.blocks import (
    Button,
    Buttons,
    Lines,
    Link,
    Notice,
    Text,
)
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import OperatorLogRow, ReportRow

_DONE: dict[OperatorAction, str] = {
    "promote": N_("The account “%(name)s” is now an operator of this site."),
    "demote": N_("The account “%(name)s” is no longer an operator of this site."),
    "disable": N_(
        "An operator has disabled the account “%(name)s”. It cannot sign in, and a stand-in "
        "plays its games."
    ),
    "enable": N_("An operator has enabled the account “%(name)s” again, so you can sign in."),
    "rename": N_("An operator has renamed the account “%(detail)s”. Its name is now “%(name)s”."),
    "address": N_(
        "An operator has given the account “%(name)s” a new mail address. The change is made once "
        "the new address is confirmed, by the mail that we have sent there."
    ),
    "sign_in_link": N_(
        "An operator has sent you a link to sign in as “%(name)s”, in a mail of its own. They "
        "cannot see that link."
    ),
    "reset_link": N_(
        "An operator has made a link that sets a new password for the account “%(name)s”."
    ),
    "allow_mail": N_("An operator has allowed the invitations of “%(name)s”, so they now go out."),
    "resume_mail": N_("An operator has switched mail to the account “%(name)s” on again."),
    "remove_message": N_("An operator has removed something that “%(name)s” said at a table."),
    "backup": N_(
        "The operator “%(name)s” has downloaded a backup. It holds every player's address, cards "
        "and move links."
    ),
}


def action(site: Site, job: MailJob, now: float) -> Letter | None:
    """It takes no replies and names no address, since an old mailbox may have a new owner."""
    entry = site.db.first(sa.select(OperatorLogRow).filter_by(id=job.data["entry"]))
    # Not `recipients.player`: someone who is disabled must hear of that.
    reader = people.get(site.db, str(job.player_id))
    if not (entry and (address := job.data.get("address") or reader.mail_to)) or reader.deleted_at:
        return None
    to = Addressee(address, reader.locale, reader.timezone, reader.name, reader.id)
    letter, named = Letter(site, job, to, now), entry.player_id or entry.operator_id
    _ = letter.words
    facts = {"name": people.get(site.db, str(named)).name, "detail": entry.detail}
    letter.add(Text(translations(to.locale).gettext(_DONE[entry.action]) % facts))
    if entry.action == "backup":
        letter.heading = _("A backup was downloaded")
        _add_link(letter, _("See what operators have done"), "/operator/log")
        return letter
    letter.heading = _("A change to your account")
    if entry.action == "promote":
        _add_link(letter, _("See how the site is doing"), "/operator/health")
    else:
        _add_link(letter, _("If that seems wrong, write to the operator"), "/contact")
    return letter


def report(site: Site, job: MailJob, now: float) -> Letter | None:
    row = site.db.first(sa.select(ReportRow).filter_by(id=job.data["report"]))
    if not (row and (letter := _to_operator(site, job, now))):
        return None
    _ = letter.words
    letter.heading = _("A report") if row.source == "report" else _("A message for the operator")
    sender = people.get(site.db, row.sender_id).name if row.sender_id else row.address
    letter.add(Lines(_("From “%(name)s”", name=sender), row.text.splitlines()))
    if row.player_id:
        about = _("It is about “%(name)s”", name=people.get(site.db, row.player_id).name)
        letter.add(Lines(about, row.quote.splitlines()) if row.quote else Text(about))
    letter.add(Text(_("A reply to this mail does not reach them. Answer from the site's inbox.")))
    _add_link(letter, _("Open the inbox"), "/operator/inbox")
    return letter


def health(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (letter := _to_operator(site, job, now)):
        return None
    _, gettext = letter.words, translations(letter.to.locale).gettext
    what, remedy = (gettext(note["message"]) for note in job.data["told"])
    since = _.moment(rfc3339(job.data["since"]))
    if job.data["mended"]:
        letter.heading = _("It works again")
        over = _("This trouble began on %(time)s, and is now over:", time=since)
        letter.add(Text(over), Notice(what))
    else:
        letter.heading = _("Your site needs attention")
        again = _("It began on %(time)s. We write once more, when it is mended.", time=since)
        letter.add(Notice(what), Text(remedy), Text(again, small=True))
    _add_link(letter, _("See how the site is doing"), "/operator/health")
    return letter


def left_open(data: MailPayload) -> list[list[str]]:
    """For an answer's mail token: the words that a reply to it can pass on."""
    return [[FOR_OPERATOR, *words]] if (words := data.get("for_operator")) else []


def offer_to_pass_on(letter: Letter, place: int | None = None) -> None:
    """At this place among the blocks, or last. The letter must take replies already."""
    if not (words := letter.job.data.get("for_operator")):
        return
    _ = letter.words
    how = _(
        "To pass that to the operator, who looks after this site, reply %(operator)s. They get "
        "only those words, with your name and address.",
        operator=_.typed("operator"),
    )
    button = Button(_("Send to the operator"), letter.mailto("operator"), False)
    quoted = Lines(_("If this was meant for a person"), list(filter(None, words[1].splitlines())))
    place = len(letter.blocks) if place is None else place
    letter.blocks[place:place] = [quoted, Text(how), Buttons([button], [])]


def _to_operator(site: Site, job: MailJob, now: float) -> Letter | None:
    to = recipients.player(site, str(job.player_id))
    still_one = to and people.get(site.db, str(job.player_id)).operator
    return Letter(site, job, to, now) if to and still_one else None


def _add_link(letter: Letter, label: str, path: str) -> None:
    if letter.site.settings.mail_links:
        letter.add(Link(label, mail_tokens.base_url(letter.site) + path))
