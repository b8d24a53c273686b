"""Mail about a league. Each gives None if it is no longer worth sending."""

from babel.numbers import format_decimal

from lamapost_service.accounts import mail_tokens
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.games.model.view_types import own_seat_in
from lamapost_service.invitations.targets import LeagueTarget
from lamapost_service.jobs.job import MailJob
from lamapost_service.leagues import announcements, excerpts
from lamapost_service.leagues.standings import Standing
from lamapost_service.leagues.views import Summary
from lamapost_service.notifications.narration import player_name
from lamapost_service.notifications.outgoing_mail import recipients, replies
from lamapost_service.notifications.outgoing_mail.recipients import Addressee
from lamapost_service.notifications.outgoing_mail.writing import invitations, lobby
from lamapost_service.notifications.outgoing_mail.writing.blocks import (
    Lines,
    Link,
    Notice,
    Row,
    Rows,
    Text,
)
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.notifications.outgoing_mail.writing.words import Words
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.models import LeagueTableRow

_MOST_WINNERS_NAMED = 6


def stage(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (opened := _open(site, job, recipients.player(site, str(job.player_id)), now)):
        return None
    letter, seen = opened
    _, league, number = letter.words, seen.league, job.data["stage"]
    table = _own_table(letter, league, number) if seen.state == "joined" else None
    if league["status"] == "cancelled" or not (table or job.player_id == league["organiser"]):
        return None
    letter.heading = _("Stage %(stage)d of %(stages)d", stage=number, stages=league["stages"])
    if table is None:
        return _stage_for_organiser(letter, seen, number)
    # A reply can then talk to the table, or give it orders.
    letter.mail_token = letter.mail_token._replace(game_id=table.game_id)
    letter.take_replies()
    _show_table(letter, league, table)
    _show_standings(letter, seen, _("The standings so far"), _standings(letter, seen, number))
    how = _(
        "To write to your table, begin a line with %(say)s. To leave the league, reply "
        "%(decline)s.",
        say=_.typed("say", "…"),
        decline=_.typed("decline"),
    )
    letter.add(Text(how, small=True))
    letter.offer_unsubscribe()
    return letter


def _stage_for_organiser(letter: Letter, seen: LeagueTarget, number: int) -> Letter:
    _, tables = letter.words, excerpts.seating(letter.site, seen.row.id, number)
    begun = _(
        "This stage has begun. Members: %(members)d. Tables: %(tables)d. There is nothing that "
        "you need to do.",
        members=sum(map(len, tables)),
        tables=len(tables),
    )
    letter.take_replies()
    letter.add(Text(begun))
    _show_standings(letter, seen, _("The standings so far"), _standings(letter, seen, number))
    letter.offer_unsubscribe()
    return letter


def drop_out(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (opened := _open(site, job, recipients.player(site, str(job.player_id)), now)):
        return None
    letter, seen = opened
    _, player = letter.words, people.get(site.db, job.data["player"])
    if not seen.is_open or (seen.has_joined(player.id) and not player.disabled_at):
        return None
    letter.heading = _("“%(name)s” is out of the league", name=player_name(_.locale, player.name))
    letter.take_replies()
    if seen.status == "active":
        letter.add(
            Text(_("The stand-in finishes their table, and they keep their row in the standings."))
        )
    left = sum(not row["withdrawn"] for row in _standings(letter, seen).every)
    letter.add(Text(_("Members who still play: %(count)d.", count=left)))
    _link_to_league(letter, seen.league)
    letter.offer_unsubscribe()
    return letter


def announcement(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (opened := _open(site, job, recipients.player(site, str(job.player_id)), now)):
        return None
    letter, seen = opened
    _, written = letter.words, announcements.find(site, job.data["entry"])
    if (
        not written
        or seen.state != "joined"
        or people.get(site.db, seen.row.organiser_id).disabled_at
    ):
        return None
    organiser = player_name(_.locale, seen.league["organiser_name"])
    letter.heading = _("From the organiser")
    letter.take_replies()
    # As a list, so that no line is taken for a command when a reply quotes it.
    letter.add(
        Lines(
            _("From “%(name)s”", name=organiser), list(filter(None, written["text"].splitlines()))
        )
    )
    letter.add(Text(_("A reply to this mail does not reach %(name)s.", name=organiser), small=True))
    _link_to_league(letter, seen.league)
    letter.offer_unsubscribe()
    return letter


def result(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (opened := _open(site, job, recipients.player(site, str(job.player_id)), now)):
        return None
    letter, seen = opened
    _ = letter.words
    has_won = job.player_id in _winners(seen)
    letter.heading = _("You won the league") if has_won else _("The league has ended")
    letter.take_replies()
    _show_outcome(letter, seen)
    letter.offer_unsubscribe()
    return letter


def cancelled(site: Site, job: MailJob, now: float) -> Letter | None:
    if "withdrawn" in job.data:
        return invitations.withdrawn(site, job, now)
    if not (opened := _open(site, job, recipients.player(site, str(job.player_id)), now)):
        return None
    letter, seen = opened
    _ = letter.words
    letter.heading = _("The league is cancelled")
    letter.take_replies()
    _show_outcome(letter, seen)
    letter.offer_unsubscribe()
    return letter


def about(letter: Letter) -> LeagueTarget:
    """Make the letter one about its job's league, and give that as its reader sees it."""
    letter.mail_token = letter.mail_token._replace(league_id=letter.job.data["league"])
    seen = LeagueTarget(letter.site, letter.mail_token)
    letter.league = seen.league
    return seen


def greet(letter: Letter, league: Summary) -> None:
    """For someone who has just joined, perhaps under a name that we made up."""
    _ = letter.words
    letter.add(Notice(_("You have joined the league, as “%(name)s”.", name=letter.to.name)))
    table = _own_table(letter, league, league["stage"])
    if not (table and table.status == "active") or _has_left(letter, table):
        letter.add(Text(invitations.next_table(_, league)))
    lobby.explain_account(letter, recipients.player(letter.site, str(letter.to.player_id)))


def show(letter: Letter) -> None:
    """How the league stands for the reader of an answer. Only those in it see its standings."""
    _, seen = letter.words, LeagueTarget(letter.site, letter.mail_token)
    league = seen.league
    if seen.can_join:
        invitations.ask_to_join(letter, seen)
    elif seen.state != "joined" and letter.to.player_id != league["organiser"]:
        letter.add(Text(_("That invitation is no longer open.")))
    elif league["status"] == "waiting":
        letter.add(Text(invitations.next_table(_, league)))
    elif league["status"] == "active":
        if table := _own_table(letter, league, league["stage"]):
            _show_table(letter, league, table)
        _show_standings(letter, seen, _("The standings so far"), _standings(letter, seen))
    else:
        _show_outcome(letter, seen)


def _open(
    site: Site, job: MailJob, to: Addressee | None, now: float
) -> tuple[Letter, LeagueTarget] | None:
    if to is None or to.mail == "none":
        return None
    letter = Letter(site, job, to, now)
    return letter, about(letter)


def _own_table(letter: Letter, league: Summary, stage: int) -> LeagueTableRow | None:
    return excerpts.table_of(letter.site, league["id"], stage, letter.to.player_id)


def _has_left(letter: Letter, table: LeagueTableRow) -> bool:
    view = replies.game_of(letter.site, str(letter.to.player_id), table.game_id)
    return not (view and view["you"]) or own_seat_in(view)["state"] == "left"


def _show_table(letter: Letter, league: Summary, table: LeagueTableRow) -> None:
    _ = letter.words
    names = excerpts.names(letter.site, league["id"], table.players)
    letter.add(Lines(_("Your table"), [player_name(_.locale, names[p]) for p in table.players]))
    if table.status == "active" and (ends_at := league["stage_ends_at"]):
        until = _(
            "Your turns come in separate mail. If the table is still playing on %(moment)s, "
            "stand-ins finish it.",
            moment=_.moment(ends_at),
        )
        letter.add(Text(until))
    else:
        letter.add(Text(_("This table has already finished.")))
    path = f"matches/{table.match_id}" if table.match_id else f"games/{table.game_id}"
    _link(letter, _("Open your table"), path, is_public=False)


def _standings(letter: Letter, seen: LeagueTarget, before: int | None = None) -> excerpts.Excerpt:
    return excerpts.of_standings(letter.site, seen.row, letter.to.player_id, before)


def _winners(seen: LeagueTarget) -> list[str]:
    return [row["player_id"] for row in seen.row.final_standings or () if row["winner"]]


def _show_outcome(letter: Letter, seen: LeagueTarget) -> None:
    _, winners, league = letter.words, _winners(seen), seen.league
    if league["status"] == "cancelled":
        letter.add(
            Text(_("This league was called off, and its tables too. There is nothing to do."))
        )
    elif len(winners) > _MOST_WINNERS_NAMED:
        shared = _("First place is shared by %(count)d players.", count=len(winners))
        letter.add(Text(shared))
    elif winners:
        called = excerpts.names(letter.site, league["id"], winners)
        names = _.listed([player_name(_.locale, called[each]) for each in winners])
        letter.add(Text(_("The league goes to %(winners)s. Congratulations!", winners=names)))
    else:
        letter.add(
            Text(_("Nobody wins the league, since none of its remaining members played a table."))
        )
    final = _standings(letter, seen)
    if any(row["tables"] for row in final.every):
        _show_standings(letter, seen, _("The final standings"), final)


def _show_standings(
    letter: Letter, seen: LeagueTarget, label: str, excerpt: excerpts.Excerpt
) -> None:
    _, reader, league = letter.words, letter.to.player_id, seen.league
    shown, rows = excerpt
    if not any(row["tables"] for row in rows):
        letter.add(Text(_("The standings are level, since no table has finished yet.")))
    else:
        letter.add(Rows(label, [_row(_, row, row["player_id"] == reader) for row in shown]))
        if len(shown) < len(rows):
            part = _("These are %(shown)d rows out of %(all)d.", shown=len(shown), all=len(rows))
            letter.add(Text(part, small=True))
    how = _(
        "At each table you score the share of your opponents who end with more points than you, "
        "and a level one counts half."
    )
    absence = _(
        "A member who is asked at a table and never answers scores nothing there, and counts as "
        "beaten."
    )
    order = _(
        "If scores are equal, more tables played come first, and then fewer points. Those with no "
        "table, and those who have withdrawn, come last and cannot win."
    )
    letter.add(Text(f"{how} {absence} {order}", small=True))
    _link_to_league(letter, league)


def _link_to_league(letter: Letter, league: Summary) -> None:
    _ = letter.words
    _link(
        letter, _("The league's page"), f"leagues/{league['id']}", league["visibility"] == "public"
    )


def _row(_: Words, row: Standing, is_own: bool) -> Row:
    tables = _.ngettext("%(n)d table", "%(n)d tables", row["tables"])
    score = format_decimal(row["score"], "0.000", locale=_.locale)
    name = f"#{row['rank']} {player_name(_.locale, row['name'])}"
    details = [tables, _.points(row["points"])]
    if missed := row["missed"]:
        details.append(
            _.ngettext("never answered at %(n)d table", "never answered at %(n)d tables", missed)
        )
    if row["withdrawn"]:
        details.append(_("withdrawn"))
    return Row(name, " · ".join(details), score, is_own)


def _link(letter: Letter, label: str, path: str, is_public: bool) -> None:
    """Someone with no password is led by way of their invitation's page, which mails a sign-in."""
    site = letter.site
    if not site.settings.mail_links:
        return
    if is_public or people.get(site.db, str(letter.to.player_id)).password_hash:
        letter.add(Link(label, f"{mail_tokens.base_url(site)}/{path}"))
    else:
        mail_token = MailToken(letter.to.player_id, address=letter.to.address, next_page=f"/{path}")
        mail_token = mail_token._replace(league_id=letter.job.data["league"])
        letter.add(Link(label, letter.link(LeagueTarget.purpose, mail_token)))
