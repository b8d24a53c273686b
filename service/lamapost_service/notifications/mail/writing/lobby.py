"""Mail about a game that has not started. Each gives None if it is no longer worth sending."""

from lamapost_service.accounts import mail_allowances, tickets
from lamapost_service.accounts.tickets import Ticket
from lamapost_service.games import tables, views
from lamapost_service.games.view_types import View
from lamapost_service.jobs.job import MailJob
from lamapost_service.languages import N_
from lamapost_service.lobby import guests, organising
from lamapost_service.notifications import narration
from lamapost_service.notifications.mail import recipients
from lamapost_service.notifications.mail.recipients import Addressee
from lamapost_service.notifications.mail.writing import guide, position
from lamapost_service.notifications.mail.writing.blocks import Link, Notice, Text
from lamapost_service.notifications.mail.writing.letter import Letter
from lamapost_service.notifications.mail.writing.opening import about_game, keep_quiet_hours
from lamapost_service.notifications.mail.writing.words import Words
from lamapost_service.site import Site

_SPARE = N_(
    "If you need longer, you also have %(time)s of spare time for the whole game. Each deadline "
    "includes what is left of it."
)
_SPARE_IN_A_MATCH = N_(
    "If you need longer, you also have %(time)s of spare time in each round. Each deadline "
    "includes what is left of it."
)


def invitation(site: Site, job: MailJob, now: float) -> Letter | None:
    if (to := recipients.invitee(site, job, now)) is None:
        return None
    view = guests.look(site, Ticket(to.player_id, job.game_id, None, to.address), now).view
    letter = Letter(site, job, to, now, view)
    _ = letter.words
    letter.heading = _("An invitation to play")
    letter.take_replies()
    welcome = _(
        "You are invited by %(name)s to a game of L.L.A.M.A., a light card game that you can play "
        "from your inbox. Each turn is one mail, and you have %(time)s to answer it.",
        name=narration.player_name(to.locale, view["organiser_name"]),
        time=_.duration(view["turn_seconds"]),
    )
    letter.add(Text(welcome))
    ask_to_join(letter)
    letter.add(Text(_kind_of_game(_, view)))
    if bank := view["bank_seconds"]:
        spare = _SPARE_IN_A_MATCH if view["match"] else _SPARE
        letter.add(Text(_(spare, time=_.duration(bank))))
    letter.add(position.seating(_, view), guide.rules(_, letter.of_match))
    letter.offer_unsubscribe()
    return letter


def _kind_of_game(_: Words, view: View) -> str:
    if view["match"]:
        kind = _.ngettext(
            "This is a match of %(n)d round, and the fewest points win.",
            "This is a match: its %(n)d rounds are played at the same time, one mail shows all "
            "that wait for you, and the fewest points in all win.",
            view["match"]["size"],
        )
    else:
        kind = _("This is the classic game: one round after another, until someone has 40 points.")
    routine = _("Routine turns are played for you, so you are asked only when there is a choice.")
    return _.joined([kind, routine if view["routine"] else ""])


def ask_to_join(letter: Letter) -> None:
    _ = letter.words
    letter.offer("invitation", join=_("Join the game"), decline=_("No, thank you"))
    words = {"join": _.typed("join"), "decline": _.typed("decline")}
    letter.add(Text(_("Reply %(join)s to take your seat, or %(decline)s to pass.", **words)))


def greet(letter: Letter) -> None:
    """For someone who has just joined, perhaps under a name that we made up."""
    _ = letter.words
    seated = _("You have your seat, and the table calls you “%(name)s”.", name=letter.to.name)
    letter.add(Notice(seated))
    to = recipients.seated(letter.site, str(letter.to.player_id), letter.game["id"])
    explain_account(letter, to)


def explain_account(letter: Letter, turns_go_to: Addressee | None) -> None:
    _, site = letter.words, letter.site
    letter.add(Text(_what_mail_follows(_, turns_go_to)))
    how = {"rename": _.typed("rename", "…"), "help": _.typed("help")}
    letter.add(Text(_("To change that name, reply %(rename)s. For more, reply %(help)s.", **how)))
    if site.settings.mail_links:
        letter.add(Link(_("Sign in by mail"), f"{tickets.base_url(site)}/forgot"))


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


def invitations_held(site: Site, job: MailJob, now: float) -> Letter | None:
    player_id = str(job.player_id)
    to, count = recipients.player(site, player_id), mail_allowances.held(site, player_id)
    if not (to and count):
        return None
    letter = Letter(site, job, to, now)
    _ = letter.words
    letter.heading = _("Some invitations are waiting")
    letter.take_replies()
    how_many = _.ngettext(
        "%(n)d of your invitations has not been mailed yet.",
        "%(n)d of your invitations have not been mailed yet.",
        count,
    )
    why = _(
        "A player can invite %(most)d new people a day by mail. Ask whoever runs this site to "
        "allow the rest, and they go out at once.",
        most=mail_allowances.TO_STRANGERS,
    )
    letter.add(Notice(how_many), Text(why))
    return letter


def declined(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (letter := _about_waiting_game(site, job, now)):
        return None
    _ = letter.words
    letter.heading = _("A seat is free again")
    table = tables.look_at(site, letter.game["id"])
    freed = organising.offer(site, table.seats[job.data["freed"]]) if "freed" in job.data else None
    if freed and freed["state"] == "declined" and (who := freed["name"] or freed["email"]):
        letter.add(Text(_("%(name)s will not be playing this time.", name=who)))
    else:
        letter.add(Text(_("One of the seats has been given up.")))
    return _with_ways_to_start(letter)


def expiry(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (letter := _about_waiting_game(site, job, now)):
        return None
    _ = letter.words
    letter.heading = _("Your game has not started")
    letter.add(Text(_("Not everyone has joined. In two days the game will be cancelled.")))
    return _with_ways_to_start(letter)


def cancelled(site: Site, job: MailJob, now: float) -> Letter | None:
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
    keep_quiet_hours(to, now)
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
        letter.add(Link(_("Open the game"), f"{tickets.base_url(letter.site)}/games/{view['id']}"))
    letter.offer_unsubscribe()
    return letter
