"""Mail about an account. Each gives None if it is no longer worth sending."""

from lamapost_service.accounts import addresses, mail_allowances, mail_tokens, sign_in_codes
from lamapost_service.jobs.job import MailJob
from lamapost_service.notifications.outgoing_mail import recipients
from lamapost_service.notifications.outgoing_mail.recipients import Addressee
from lamapost_service.notifications.outgoing_mail.writing.blocks import (
    Button,
    Buttons,
    Heading,
    Link,
    Notice,
    Text,
)
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.site import Site
from lamapost_service.store import people


def confirm(site: Site, job: MailJob, now: float) -> Letter | None:
    player_id, address = str(job.player_id), job.data["address"]
    wanted = any(
        each["email"].lower() == address.lower() and (each["bounced"] or not each["confirmed"])
        for each in addresses.listing(site, player_id)
    )
    to = recipients.player(site, player_id, address)
    if not (to and wanted and mail_allowances.admit(site, job, "confirm", player_id, address, now)):
        return None
    letter = Letter(site, job, to._replace(is_stranger=True), now)
    _ = letter.words
    letter.heading = _("Confirm your address")
    letter.take_replies("reply-confirm")
    ask_to_confirm(letter)
    return _unless_unasked(letter)


def ask_to_confirm(letter: Letter) -> None:
    _, name = letter.words, letter.to.name
    asked = _("The player “%(name)s” would like to play L.L.A.M.A. from this address.", name=name)
    claim = letter.mail_token
    if addresses.owner(letter.site, claim.address or "") not in (None, claim.player_id):
        # Only the address's reader learns this, never whoever claimed it.
        taken = _(
            "This address already belongs to another account, and cannot be confirmed for two. "
            "If both are yours, sign in as “%(name)s” and remove the address there, or remove it "
            "from the other account first.",
            name=name,
        )
        letter.add(Text(asked), Text(taken))
        return
    letter.add(
        Text(asked), Text(_("If that is you, reply %(confirm)s.", confirm=_.typed("confirm")))
    )
    letter.offer("confirm", confirm=_("Confirm this address"))


def sign_in(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (letter := _asked_for(site, job, now, "sign-in")):
        return None
    _ = letter.words
    letter.heading = _("Your link to sign in")
    _add_link_for_once(letter, "sign-in", _("Sign in"))
    code = sign_in_codes.issue(site, str(job.player_id), letter.to.address, job.id, now)
    instead = _(
        "If the link opens in the wrong browser, as for a site on an iPhone’s Home Screen, type "
        "this code where you asked for it. Tell it to nobody."
    )
    letter.add(Text(instead), Heading(code))
    return _unless_unasked(letter)


def reset(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (letter := _asked_for(site, job, now, "reset")):
        return None
    _ = letter.words
    letter.heading = _("Reset your password")
    _add_link_for_once(letter, "reset", _("Choose a new password"))
    return _unless_unasked(letter)


def deletion(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (letter := _asked_for(site, job, now, "delete")):
        return None
    _ = letter.words
    letter.heading = _("Delete your account?")
    letter.take_replies("reply-delete")
    warning = _(
        "To delete the account “%(name)s” for good, reply %(delete)s within an hour. "
        "A stand-in will finish your games.",
        name=letter.to.name,
        delete=_.typed("delete"),
    )
    letter.add(Text(warning))
    letter.offer("delete", delete=_("Delete my account"))
    return _unless_unasked(letter)


def deleted(site: Site, job: MailJob, now: float) -> Letter:
    letter = Letter(site, job, Addressee(job.data["address"], job.data["locale"]), now)
    _ = letter.words
    letter.heading = _("Your account is deleted")
    letter.add(Text(_("We have forgotten this address too, so this is our last mail to you.")))
    return letter


def stranger(site: Site, job: MailJob, now: float) -> Letter | None:
    to = recipients.player(site, str(job.player_id))
    if to is None or not recipients.within_ration(site, job, "answers", str(job.player_id)):
        return None
    letter = Letter(site, job, to, now)
    letter.mail_token = letter.mail_token._replace(address=job.data["address"])
    _ = letter.words
    letter.heading = _("A reply came from another address")
    letter.take_replies("reply-add-address")
    what = _(
        "One of your mails was answered from %(address)s. That is not a confirmed address of "
        "yours, so nothing was done.",
        address=job.data["address"],
    )
    how = _(
        "If it is yours, reply %(confirm)s with %(main)s as the sender. We then write to the new "
        "address, and once you confirm it there you can play from both.",
        confirm=_.typed("confirm"),
        main=to.address,
    )
    if job.data.get("again"):
        letter.add(Notice(_("Your answer came from the new address, which cannot add itself.")))
    letter.add(Text(what), Text(how))
    if job.data.get("held"):
        letter.add(Text(_("We keep the move, and make it then if its turn still waits.")))
    letter.offer("add-address", confirm=_("Add that address"))
    return letter


def webhook_off(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (to := recipients.player(site, str(job.player_id))):
        return None
    letter = Letter(site, job, to, now)
    _ = letter.words
    letter.heading = _("A webhook is off")
    letter.take_replies()
    what = _(
        "Deliveries to your webhook at %(host)s kept failing, so we switched it off. Your games "
        "go on. Once it works, switch it on again.",
        host=job.data["host"],
    )
    letter.add(Text(what))
    if site.settings.mail_links:
        letter.add(Link(_("Webhooks"), f"{mail_tokens.base_url(site)}/settings/programs"))
    return letter


def push_off(site: Site, job: MailJob, now: float) -> Letter | None:
    to = recipients.player(site, str(job.player_id))
    ended = people.get(site.db, str(job.player_id)).push_ended
    # The browser may have renewed it meanwhile.
    found = next((each for each in ended if each["endpoint"] == job.data["endpoint"]), None)
    if to is None or to.mail == "none" or found is None:
        return None
    letter = Letter(site, job, to, now)
    _ = letter.words
    letter.heading = _("Notifications have stopped")
    letter.take_replies()
    what = _(
        "Notifications no longer reach one of your devices. Your games and their clocks go on. "
        "To get them again, open the site on that device."
    )
    letter.add(Text(what), *([Text(found["device"], small=True)] if found["device"] else []))
    if site.settings.mail_links:
        letter.add(Link(_("Notifications"), f"{mail_tokens.base_url(site)}/settings/notifications"))
    letter.offer_unsubscribe()
    return letter


def _asked_for(site: Site, job: MailJob, now: float, purpose: str) -> Letter | None:
    to = recipients.player(site, str(job.player_id))
    fresh = now - job.created_at < mail_tokens.LIFETIMES[purpose]
    return Letter(site, job, to, now) if to and fresh else None


def _add_link_for_once(letter: Letter, purpose: str, label: str) -> None:
    """Even with links off: whoever asked for this has reached the site, and no reply can do it."""
    mail_token = letter.mail_token._replace(next_page=letter.job.data.get("next_page"))
    _, url = letter.words, letter.link(purpose, mail_token)
    letter.take_replies()
    once = _(
        "This link is for the account “%(name)s”. It works once, for an hour.", name=letter.to.name
    )
    letter.add(Text(once), Buttons([Button(label, url)], [Link(label, url).plain()]))


def _unless_unasked(letter: Letter) -> Letter:
    _ = letter.words
    letter.add(Text(_("If you did not ask for this, you can ignore it."), small=True))
    return letter
