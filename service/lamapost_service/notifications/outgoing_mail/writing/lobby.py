"""Mail about a game that has not started. Each gives None if it is no longer worth sending."""

from lamapost_service.accounts import mail_tokens
from lamapost_service.games import tables, views
from lamapost_service.invitations.organising import name_in
from lamapost_service.jobs.job import MailJob
from lamapost_service.notifications.outgoing_mail import recipients
from lamapost_service.notifications.outgoing_mail.recipients import Addressee
from lamapost_service.notifications.outgoing_mail.writing import invitations, position
from lamapost_service.notifications.outgoing_mail.writing.blocks import Link, Notice, Text
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.notifications.outgoing_mail.writing.opening import about_game
from lamapost_service.notifications.outgoing_mail.writing.words import Words
from lamapost_service.site import Site


def greet(letter: Letter) -> None:
    """For someone who has just joined, perhaps under a name that we made up."""
    _ = letter.words
    seated = _("You have your seat, and the table calls you “%(name)s”.", name=letter.to.name)
    letter.add(Notice(seated))
    to = recipients.seated(letter.site, str(letter.to.player_id), letter.game["id"])
    explain_account(letter, to)


def explain_account(letter: Letter, turns_go_to: Addressee | None) -> None:
    _, site = letter.words, letter.site
    if letter.view and letter.view["live"]:
        live = _(
            "This game is played now, and no mail tells you of your turn. Sign in and keep the "
            "table open."
        )
        letter.add(Text(live))
    else:
        letter.add(Text(_what_mail_follows(_, turns_go_to)))
    how = {"rename": _.typed("rename", "…"), "help": _.typed("help")}
    letter.add(Text(_("To change that name, reply %(rename)s. For more, reply %(help)s.", **how)))
    if site.settings.mail_links:
        letter.add(Link(_("Sign in by mail"), f"{mail_tokens.base_url(site)}/forgot"))


def _what_mail_follows(_: Words, to: Addressee | None) -> str:
    if to is None:
        return _("No turn mail can reach you until your main address is confirmed and works.")
    if to.mail == "none":
        return _(
            "Your mail is off, so you will not hear of your turns. To turn it on, reply %(on)s.",
            on=_.typed("subscribe"),
        )
    if to.mail == "digest":
        return _("Your turns come in your morning digest.")
    return _("We write to you when it is your turn.")


def declined(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (letter := _about_waiting_game(site, job, now)):
        return None
    _ = letter.words
    letter.heading = _("A seat is free again")
    table = tables.look_at(site, letter.game["id"])
    asked = table.seats[job.data["freed"]].invitation if "freed" in job.data else None
    if asked and asked.state == "declined" and (who := name_in(site, asked) or asked.email):
        letter.add(Text(_("%(name)s will not be playing this time.", name=who)))
    else:
        letter.add(Text(_("One of the seats is no longer held for anyone.")))
    return _with_ways_to_start(letter)


def expiry(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (letter := _about_waiting_game(site, job, now)):
        return None
    _ = letter.words
    letter.heading = _("Your game has not started")
    letter.add(Text(_("Not everyone has joined. In two days the game will be cancelled.")))
    return _with_ways_to_start(letter)


def cancelled(site: Site, job: MailJob, now: float) -> Letter | None:
    if "withdrawn" in job.data:
        return invitations.withdrawn(site, job, now)
    if not (letter := _to_seat_or_organiser(site, job, now)):
        return None
    _ = letter.words
    letter.heading = _("The game is cancelled")
    letter.take_replies()
    letter.add(Text(_("This game was called off. There is nothing to do.")))
    letter.offer_unsubscribe()
    return letter


def _about_waiting_game(site: Site, job: MailJob, now: float) -> Letter | None:
    letter = _to_seat_or_organiser(site, job, now)
    return letter if letter and letter.game["status"] == "waiting" else None


def _to_seat_or_organiser(site: Site, job: MailJob, now: float) -> Letter | None:
    table = tables.look_at(site, str(job.game_id))
    if job.player_id != table.organiser_id or table.seat_of(table.organiser_id):
        opened = about_game(site, job, now)
        return opened.letter if opened else None
    if not (to := recipients.player(site, table.organiser_id)) or to.mail == "none":
        return None
    return Letter(site, job, to, now, views.render(table.first, None))


def _with_ways_to_start(letter: Letter) -> Letter:
    _, view = letter.words, letter.game
    letter.take_replies()
    ways = _(
        "On the game's page you can invite someone else, start without the missing players or "
        "with bots in their seats, or cancel the game."
    )
    letter.add(position.seating(_, view), Text(ways))
    if letter.site.settings.mail_links:
        letter.add(
            Link(_("Open the game"), f"{mail_tokens.base_url(letter.site)}/games/{view['id']}")
        )
    letter.offer_unsubscribe()
    return letter
