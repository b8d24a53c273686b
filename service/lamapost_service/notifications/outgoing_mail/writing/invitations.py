"""Mail about an invitation. Each gives None if it is no longer worth sending."""

from lamapost_service.accounts import addresses, mail_allowances
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.common.times import DAY
from lamapost_service.i18n.languages import N_
from lamapost_service.invitations import answers, mailing, targets
from lamapost_service.invitations.targets import LeagueTarget, SeatTarget, Target
from lamapost_service.jobs.job import MailJob
from lamapost_service.leagues.views import Summary
from lamapost_service.notifications.narration import player_name
from lamapost_service.notifications.outgoing_mail import recipients
from lamapost_service.notifications.outgoing_mail.recipients import Addressee
from lamapost_service.notifications.outgoing_mail.writing import guide, position
from lamapost_service.notifications.outgoing_mail.writing.blocks import Bullet, Lines, Notice, Text
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.notifications.outgoing_mail.writing.words import Words
from lamapost_service.site import Site
from lamapost_service.store import people

_SPARE = N_(
    "If you need longer, you also have %(time)s of spare time for the whole game. Each deadline "
    "includes what is left of it."
)
_SPARE_IN_A_MATCH = N_(
    "If you need longer, you also have %(time)s of spare time in each round. Each deadline "
    "includes what is left of it."
)
_TO_A_TABLE = N_(
    "You are invited by %(name)s to a game of L.L.A.M.A., a light card game that you can play "
    "from your inbox. Each turn is one mail, and you have %(time)s to answer it."
)
_TO_A_LIVE_TABLE = N_(
    "You are invited by %(name)s to play L.L.A.M.A. now, in your browser. You have %(time)s for "
    "each turn and no mail tells you of it, so keep the table open."
)
_ROUTINE = N_("Routine turns are played for you, so you are asked only when there is a choice.")


def invitation(site: Site, job: MailJob, now: float) -> Letter | None:
    if (asked := mailing.due(site, job, now)) is None:
        return None
    address = asked.email or people.get(site.db, str(asked.player_id)).mail_to
    mail_token = MailToken(asked.player_id, asked.game_id, None, address, league_id=asked.league_id)
    target = targets.of(site, mail_token)
    if not (target.is_open and mailing.admit(job, asked, target, now)):
        return None
    if (letter := _letter(job, target, now)) is None:
        return None
    if isinstance(target, SeatTarget):
        _to_seat(letter, target)
    elif isinstance(target, LeagueTarget):
        _to_league(letter, target)
    else:
        _ = letter.words
        letter.heading = _("There is a place for you")
        letter.take_replies("reply-welcome")
        ask_to_join(letter, target)
    letter.add(guide.rules(letter.words, letter.ends_at))
    if target.inviter_id:
        letter.offer_unsubscribe()
    return letter


def ask_to_join(letter: Letter, target: Target) -> None:
    _ = letter.words
    words = {"join": _.typed("join"), "decline": _.typed("decline")}
    if isinstance(target, SeatTarget):
        buttons = {"join": _("Join the game"), "decline": _("No, thank you")}
        how = _("Reply %(join)s to take your seat, or %(decline)s to pass.", **words)
    elif isinstance(target, LeagueTarget):
        buttons = {"join": _("Join the league"), "decline": _("No, thank you")}
        how = _("Reply %(join)s to take part, or %(decline)s to pass.", **words)
    else:
        welcome = _("You are invited to play L.L.A.M.A. with us, a turn at a time, by mail.")
        letter.add(Text(welcome))
        buttons = {"join": _("Make my account")}
        how = _("Or reply %(join)s, and we make one for you.", join=words["join"])
    letter.offer(target.purpose, **buttons)
    if answers.JOIN_WITH_NEW_ACCOUNT in (letter.mail_token.pending or ()):
        how = _(
            "If that account is yours, first answer our mail that asks you to confirm this "
            "address, and then reply %(join)s here. To make a new account instead, reply %(yes)s.",
            join=words["join"],
            yes=_.typed("yes"),
        )
        how = _.joined([_(answers.CLAIMED), how])
    letter.add(Text(how))


def withdrawn(site: Site, job: MailJob, now: float) -> Letter | None:
    """For someone whose place was taken back, or who was still invited when it was cancelled."""
    data, player_id = job.data, job.player_id
    address = people.get(site.db, player_id).mail_to if player_id else data["address"]
    mail_token = MailToken(player_id, job.game_id, None, address, league_id=data.get("league"))
    target, is_cancelled = targets.of(site, mail_token), data["kind"] != "withdrawn"
    inviter = people.get(site.db, str(target.inviter_id))
    if not address or (target.state in ("invited", "joined") and not is_cancelled):
        return None
    unwanted = addresses.is_muted(site, address) or people.has_blocked_at(
        site.db, address, inviter.id
    )
    if unwanted or inviter.disabled_at or (letter := _letter(job, target, now)) is None:
        return None
    # Taking a place back again and again must not fill a mailbox.
    place = f"withdrawn {job.game_id or data.get('league')} {people.mailbox(address)}"
    if not recipients.within_ration(site, job, "reminders", place):
        return None
    _ = letter.words
    letter.heading = (
        _("Your invitation has ended") if is_cancelled else _("Your place is withdrawn")
    )
    letter.take_replies()
    facts = {"title": target.title, "name": player_name(_.locale, inviter.name)}
    if is_cancelled:
        told = _("“%(title)s”, to which %(name)s invited you, was called off.", **facts)
    else:
        told = _("You no longer have a place in “%(title)s”, which %(name)s organises.", **facts)
    letter.add(Bullet("", _.joined([told, _("There is nothing to do.")])))
    letter.offer_unsubscribe()
    return letter


def held(site: Site, job: MailJob, now: float) -> Letter | None:
    player_id = str(job.player_id)
    to, count = recipients.player(site, player_id), len(mail_allowances.held(site, player_id))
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


def next_table(_: Words, league: Summary) -> str:
    if league["status"] == "waiting":
        return _("Its organiser will start the league. You then get a mail with your table.")
    if league["stage"] < league["stages"]:
        return _("The league is under way, so you play from its next stage.")
    return _("The league is in its last stage, so there will be no new table.")


def _letter(job: MailJob, target: Target, now: float) -> Letter | None:
    site, reader, player_id = target.site, target.reader, target.player_id
    locale = reader.locale if target.invitation else job.data.get("locale", reader.locale)
    to: Addressee | None = Addressee(target.address, locale, str(reader.timezone), reader.name)
    if player_id:
        to = recipients.player(site, player_id, target.address)
    if to is None or to.mail == "none":
        return None
    if target.inviter_id and not mail_allowances.know_each_other(
        site, target.inviter_id, player_id
    ):
        to = to._replace(is_stranger=True)
    letter = Letter(site, job, to, now, target.view if isinstance(target, SeatTarget) else None)
    if isinstance(target, LeagueTarget):
        letter.mail_token, letter.league = (
            letter.mail_token._replace(league_id=target.row.id),
            target.league,
        )
    return letter


def _to_seat(letter: Letter, target: SeatTarget) -> None:
    _, view = letter.words, target.view
    letter.heading = _("An invitation to play")
    letter.take_replies()
    welcome = _(
        _TO_A_LIVE_TABLE if view["live"] else _TO_A_TABLE,
        name=player_name(_.locale, view["organiser_name"]),
        time=_.duration(view["turn_seconds"]),
    )
    letter.add(Text(welcome))
    ask_to_join(letter, target)
    if view["match"]:
        kind = _.ngettext(
            "This is a match of %(n)d round, and the fewest points win.",
            "This is a match: its %(n)d rounds are played at the same time, one mail shows all "
            "that wait for you, and the fewest points in all win.",
            view["match"]["size"],
        )
    else:
        kind = _(
            "This is the classic game: one round after another, until someone has %(points)d "
            "points.",
            points=view["ends_at"],
        )
    letter.add(Text(_.joined([kind, _(_ROUTINE) if view["routine"] else ""])))
    if bank := view["bank_seconds"]:
        spare = _SPARE_IN_A_MATCH if view["match"] else _SPARE
        letter.add(Text(_(spare, time=_.duration(bank))))
    letter.add(position.seating(_, view))


def _to_league(letter: Letter, target: LeagueTarget) -> None:
    _, league, game = letter.words, target.league, target.league["game"]
    letter.heading = _("An invitation to a league")
    letter.take_replies()
    if letter.to.name:
        letter.add(Text(_("This invitation is for %(name)s.", name=letter.to.name)))
    welcome = _(
        "You are invited by %(name)s to a league of L.L.A.M.A., a light card game that you can "
        "play from your inbox. You join once, and each stage gives you a new table.",
        name=player_name(_.locale, league["organiser_name"]),
    )
    letter.add(Text(welcome))
    ask_to_join(letter, target)
    if league["status"] == "active":
        letter.add(Text(next_table(_, league)))
    terms = [
        _("Number of stages: %(count)d", count=league["stages"]),
        _("Longest time for a stage: %(time)s", time=_.duration(league["stage_days"] * DAY)),
        _("Usual number of players at a table: %(count)d", count=league["table_size"]),
        _("Time for a turn: %(time)s", time=_.duration(game["turn_seconds"])),
    ]
    if rounds := game.get("rounds_at_once"):
        terms.append(_("Rounds that a table plays at the same time: %(count)d", count=rounds))
    if game.get("routine"):
        terms.append(_(_ROUTINE))
    if league["visibility"] == "public":
        terms.append(_("Anyone can see the members' names and the standings, but no address."))
    letter.add(Lines(_("About this league"), terms))
