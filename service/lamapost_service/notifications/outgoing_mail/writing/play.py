"""Mail about a game that is being played. Each gives None if it is no longer worth sending."""

from collections.abc import Iterable

from lamapost_service.accounts import mail_tokens
from lamapost_service.common import paging
from lamapost_service.common.times import DAY, rfc3339
from lamapost_service.games import event_log, listings, tables, timekeeping, views
from lamapost_service.games.model.view_types import View
from lamapost_service.jobs.job import MailJob
from lamapost_service.notifications.narration import round_name
from lamapost_service.notifications.outgoing_mail import recipients
from lamapost_service.notifications.outgoing_mail.writing import afterwards
from lamapost_service.notifications.outgoing_mail.writing.blocks import Link, Notice, Text, size
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.notifications.outgoing_mail.writing.opening import Opened
from lamapost_service.notifications.outgoing_mail.writing.table_mail import TableMail
from lamapost_service.site import Site

# Gmail clips a mail at about 100 kB. The rest is for the transfer encoding, headers and footer.
_MOST_LIST_BYTES = 64_000


def turn(opened: Opened) -> Letter:
    letter, table = opened.letter, TableMail(*opened)
    _ = letter.words
    letter.heading = _("Your turn")
    if len(table.waiting) > 1:
        letter.heading = _("Your turn in %(count)d rounds", count=len(table.waiting))
    return _finish(letter, table)


def reminder(opened: Opened) -> Letter:
    letter, _ = opened.letter, opened.letter.words
    letter.heading = _("Still your turn")
    letter.footer.append(Text(_("After the deadline, the stand-in moves."), small=True))
    return _finish(letter, TableMail(*opened))


def round_ended(opened: Opened) -> Letter | None:
    letter, table = opened.letter, TableMail(*opened)
    if not table.endings:
        return None
    _ = letter.words
    table.mark.pace("round", DAY, letter.now)
    letter.heading = _.ngettext(
        "%(n)d round has ended", "%(n)d rounds have ended", len(table.endings)
    )
    return _finish(letter, table)


def talk(opened: Opened) -> Letter | None:
    if opened.table.status == "finished":
        return afterwards.talk(opened)
    letter, table = opened.letter, TableMail(*opened)
    if not table.news.said:
        return None
    _ = letter.words
    table.mark.pace("talk", DAY, letter.now)
    letter.heading = _("A word from the table")
    return _finish(letter, table)


def _finish(letter: Letter, table: TableMail) -> Letter:
    # The footer's words count too, and with links off it needs an address to write to.
    if not letter.site.settings.mail_links:
        letter.take_replies()
    letter.offer_unsubscribe()
    table.ask_ahead()
    table.write(introduce=True)
    return letter


def _rounds_missed(opened: Opened) -> list[str]:
    """A match's other deadlines that have passed since bring no mail of their own."""
    job, site = opened.letter.job, opened.letter.site
    return [
        board.label
        for board in opened.table.boards
        if board.id == job.game_id
        or any(
            event["type"] == "action"
            and event["at"] >= rfc3339(job.created_at)
            and (event["action"]["seat"], event["action"]["by"]) == (opened.seat.seat, "stand_in")
            for event in event_log.since_last_turn(site, str(job.player_id), board.id)
        )
    ]


def _handed_over(opened: Opened) -> Letter | None:
    letter, _ = opened.letter, opened.letter.words
    if not (opened.table.running and opened.seat.stand_in):
        return None
    letter.heading = _("A stand-in has your seat")
    if opened.table.match_id:
        letter.take_replies(turns={})
    else:
        letter.take_replies(turn=letter.job.turn)
    why = _(
        "The game had waited three days for your holiday, so another player let the stand-in play "
        "for you. The seat is yours again when your holiday ends."
    )
    cost = _(
        "If you take it back sooner, your clock runs: this game no longer waits for your holidays."
    )
    letter.add(Notice(why), Text(cost))
    offer_seat_back(letter)
    letter.offer_unsubscribe()
    return letter


def stand_in(opened: Opened) -> Letter | None:
    letter, table, seat = opened
    _, job = letter.words, letter.job
    if job.data.get("handed_over"):
        return _handed_over(opened)
    kept = job.data["kept"] and seat.stand_in and table.running
    letter.heading = _("A stand-in has your seat") if kept else _("A stand-in played for you")
    ran_out = [_("Your time ran out, so a stand-in took that turn and the game went on.")]
    if table.match_id:
        rounds = [round_name(_.locale, label) for label in _rounds_missed(opened)]
        ran_out = [_("Your time ran out in %(rounds)s.", rounds=_.listed(rounds))]
    if kept:
        ran_out.append(_("That was the second time in a row, so it now plays all your turns."))
    elif table.running:
        ran_out.append(_("The seat is still yours, and the next turn is yours to play."))
    TableMail(*opened).write()
    letter.blocks.insert(0, Notice(_.joined(ran_out)))
    if kept:
        offer_seat_back(letter)
        if any(views.render(b, seat)["asleep"] for b in table.running):
            asleep = _(
                "Nobody is left at the table, so the game sleeps. It wakes when one of you is "
                "back, and after 30 days the stand-ins finish it."
            )
            letter.add(Text(asleep))
    letter.offer_unsubscribe()
    return letter


def digest(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (to := recipients.player(site, str(job.player_id))):
        return None
    letter, player_id = Letter(site, job, to, now), str(job.player_id)
    _, entries = letter.words, []
    urgent = [board.table for board in listings.waiting_boards(site, player_id)]
    urgent = [table for table in urgent if not (table.live or table.daily)]
    running = listings.tables(site, player_id, status="active", limit=paging.MOST)["items"]
    for table in {each.id: each for each in (*urgent, *running)}.values():
        seat, waits = table.seat_of(player_id), bool(table.waiting_for(player_id))
        if seat is None or seat.state == "left" or (choice := seat.mail or to.mail) == "none":
            continue
        if table.live or table.daily:
            continue
        if job.attempts > 1:
            timekeeping.use_expected_deadlines(site, table, seat, now)
        entry = TableMail(letter, table, seat)
        if waits or (choice == "digest" and (entry.endings or entry.news.said)):
            entries.append((entry, choice))
    if all(choice != "digest" for _entry, choice in entries):
        return None
    letter.heading = _("Games that wait for you") if urgent else _("News of your games")
    letter.take_replies()
    for entry, _choice in entries:
        entry.ask_ahead()
        if entry.question:
            break
    _list(letter, [entry for entry, _choice in entries])
    letter.offer_unsubscribe()
    return letter


def list_games(letter: Letter, waiting: Iterable[View]) -> None:
    """A match stands once, whichever of its rounds are given."""
    once = {view["match"]["id"] if view["match"] else view["id"]: view["id"] for view in waiting}
    found = (tables.look_at(letter.site, game_id) for game_id in once.values())
    player_id = str(letter.to.player_id)
    _list(letter, (TableMail(letter, each, tables.own_seat(each, player_id)) for each in found))


def _list(letter: Letter, entries: Iterable[TableMail]) -> None:
    """As many as fit in a mail."""
    _, site = letter.words, letter.site
    room = _MOST_LIST_BYTES - size(letter.blocks)
    for shown, table in enumerate(entries):
        entry = table.entry()
        if (room := room - size(entry)) < 0 and shown:
            more = _(
                "More games wait than fit in one mail. These were the most urgent: answer them, "
                "then reply %(games)s for the next.",
                games=_.typed("games"),
            )
            letter.add(Notice(more))
            if site.settings.mail_links:
                letter.add(Link(_("All your games"), f"{mail_tokens.base_url(site)}/"))
            return
        letter.add(*entry)
        letter.marks.append(table.mark)


def offer_seat_back(letter: Letter) -> None:
    _ = letter.words
    letter.add(Text(_("To take your seat back, reply %(back)s.", back=_.typed("back"))))
    letter.offer("back", back=_("Take my seat back"))
