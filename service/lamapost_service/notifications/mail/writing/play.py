"""Mail about a game that is being played. Each gives None if it is no longer worth sending."""

from collections.abc import Iterable, Iterator

from lamapost_service.accounts import tickets
from lamapost_service.games import event_log, listings, matches, tables, timekeeping, views
from lamapost_service.games.view_types import View, own_seat_in
from lamapost_service.jobs.job import MailJob
from lamapost_service.notifications.mail import recipients
from lamapost_service.notifications.mail.writing import match, orders, position
from lamapost_service.notifications.mail.writing.blocks import Block, Link, Notice, Text, size
from lamapost_service.notifications.mail.writing.letter import Letter
from lamapost_service.notifications.mail.writing.opening import (
    Opened,
)
from lamapost_service.notifications.mail.writing.story import Story
from lamapost_service.notifications.narration import Narrator
from lamapost_service.site import Site
from lamapost_service.times import rfc3339

# Gmail clips a mail at about 100 kB. The rest is for the transfer encoding, headers and footer.
_MOST_LIST_BYTES = 64_000


def turn(opened: Opened) -> Letter:
    letter = opened.letter
    _ = letter.words
    letter.heading = _("Your turn")
    if opened.match and (rounds := len(match.waiting_rounds(opened.match))) > 1:
        letter.heading = _("Your turn in %(count)d rounds", count=rounds)
    return _ask(opened)


def reminder(opened: Opened) -> Letter:
    letter, _ = opened.letter, opened.letter.words
    letter.heading = _("The table is waiting for you")
    letter.add(Text(_("If you have not moved by the deadline, a stand-in will."), small=True))
    return _ask(opened)


def _also_missed(letter: Letter, rounds: list[View]) -> Iterator[Notice]:
    """A match's other deadlines that have passed since, which bring no mail of their own."""
    _, job = letter.words, letter.job
    for view in rounds:
        moves = [
            event["action"]
            for event in event_log.since_last_turn(letter.site, str(job.player_id), view["id"])
            if event["type"] == "action"
            and event["at"] >= rfc3339(job.created_at)
            and (event["action"]["seat"], event["action"]["by"]) == (job.data["seat"], "stand_in")
        ]
        if moves:
            also = _("It also ran out in round %(label)s.", label=position.label_in(view))
            yield Notice(_.joined([also, Narrator(_.locale, view).move(moves[0])]))


def _handed_over(opened: Opened) -> Letter | None:
    letter, _ = opened.letter, opened.letter.words
    if not (opened.table.running and opened.seat.stand_in):
        return None
    letter.heading = _("A stand-in has your seat")
    if opened.match:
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
    site, job = opened.letter.site, opened.letter.job
    if job.data.get("handed_over"):
        return _handed_over(opened)
    letter, whole = opened.letter, opened.match
    _, view = letter.words, letter.game
    rounds = whole["games"] if whole else [view]
    running = (whole or view)["status"] == "active"
    kept = job.data["kept"] and own_seat_in(view)["stand_in"] and running
    letter.heading = _("A stand-in has your seat") if kept else _("A stand-in played for you")
    if not whole:
        letter.take_replies(turn=job.turn)
    elif kept:
        letter.take_replies(turns={})
    missed = next(each for each in rounds if each["id"] == job.game_id)
    taken = event_log.recent_move(site, str(job.player_id), missed["id"], job.turn)
    move = Narrator(_.locale, missed).move(taken) if taken else ""
    if whole:
        ran_out = _(
            "Your time ran out in round %(label)s. A stand-in takes each turn whose deadline "
            "passes, and the match goes on.",
            label=position.label_in(missed),
        )
    else:
        ran_out = _("Your time ran out, so a stand-in took that turn and the game went on.")
    letter.add(Notice(_.joined([ran_out, move])))
    if not job.data["kept"]:
        letter.add(*_also_missed(letter, [each for each in rounds if each is not missed]))
    if kept:
        letter.add(Text(_("That was the second time in a row, so it now plays all your turns.")))
        offer_seat_back(letter)
        if any(each["asleep"] for each in rounds):
            asleep = _(
                "Nobody is left at the table, so the game sleeps. It wakes when one of you is "
                "back, and after 30 days the stand-ins finish it."
            )
            letter.add(Text(asleep))
    elif running:
        letter.add(Text(_("The seat is still yours, and the next turn is yours to play.")))
    if whole:
        match.show(letter, whole)
    else:
        letter.add((position.standings if view["winners"] else position.scores)(_, view))
    letter.offer_unsubscribe()
    return letter


def digest(site: Site, job: MailJob, now: float) -> Letter | None:
    if not (to := recipients.player(site, str(job.player_id))):
        return None
    waiting = listings.waiting_for(site, str(job.player_id))
    choices = [views.private(site, str(job.player_id), v["id"]).mail or to.mail for v in waiting]
    if job.attempts > 1:
        for view in waiting:
            timekeeping.use_expected_deadlines(site, table := tables.look_at(site, view["id"]), now)
            view["deadline"] = rfc3339(table.board(view["id"]).deadline)
    letter = Letter(site, job, to, now)
    _ = letter.words
    letter.heading = _("Games that wait for you")
    letter.take_replies()
    list_games(letter, [v for v, choice in zip(waiting, choices, strict=True) if choice != "none"])
    letter.offer_unsubscribe()
    return letter


def list_games(letter: Letter, waiting: Iterable[View]) -> None:
    """As many as fit in a mail. A match stands once, whichever of its rounds are given."""
    _, site = letter.words, letter.site
    once = {view["match"]["id"] if view["match"] else view["id"]: view for view in waiting}
    room = _MOST_LIST_BYTES - size(letter.blocks)
    for shown, view in enumerate(once.values()):
        entry = _match_entry(letter, view) if view["match"] else _game_entry(letter, view)
        if (room := room - size(entry)) < 0 and shown:
            more = _(
                "More games wait than fit in one mail. These were the most urgent: answer them, "
                "then reply %(games)s for the next.",
                games=_.typed("games"),
            )
            letter.add(Notice(more))
            if site.settings.mail_links:
                letter.add(Link(_("All your games"), f"{tickets.base_url(site)}/"))
            return
        letter.add(*entry)


def offer_seat_back(letter: Letter) -> None:
    _ = letter.words
    letter.add(Text(_("To take your seat back, reply %(back)s.", back=_.typed("back"))))
    letter.offer("back", back=_("Take my seat back"))


def _game_entry(letter: Letter, view: View) -> list[Block]:
    """One mail has one Reply-To, so each entry has an address of its own."""
    _, story, page = letter.words, Story(letter, view), position.turn_page(letter, view)
    ticket = letter.ticket._replace(game_id=view["id"], turn=view["turn"], turns=None)
    address, moves = letter.address("reply", ticket), position.typed_moves(_, view)
    how = _("By mail, send %(moves)s to %(address)s", moves=moves, address=address)
    return [
        Notice(f"• {view['name']} · {position.deadline(_, view)}"),
        *position.cards(_, view),
        position.choices(letter, view, page, address),
        Text(how, small=True),
        Text(position.opponents(_, view), small=True),
        *story.results(),
        *story.talk(),
        *story.moves(_("Since your last turn")),
    ]


def _match_entry(letter: Letter, view: View) -> list[Block]:
    _, whole = letter.words, matches.of(letter.site, str(letter.to.player_id), view)
    assert whole is not None
    if not (rounds := match.waiting_rounds(whole)):
        return []
    first, turns = whole["games"][0], match.turns_of(rounds)
    ticket = letter.ticket._replace(game_id=first["id"], turn=None, turns=turns)
    address = letter.address("reply", ticket)
    how = _(
        "By mail, send a line for each round (%(lines)s) to %(address)s",
        lines=match.line_openings(_, rounds),
        address=address,
    )
    blocks: list[Block] = [Notice(f"• {whole['name']}")]
    for each in rounds:
        blocks += [*match.choice(letter, each, address), Text(position.opponents(_, each), True)]
    stories = [Story(letter, each) for each in whole["games"]]
    return [*blocks, Text(how, small=True), match.standing(_, whole), *match.new_talk(stories)]


def _ask(opened: Opened) -> Letter:
    letter = opened.letter
    _ = letter.words
    if opened.match:
        match.show(letter, opened.match)
    else:
        _ask_in_game(letter, views.private_of(opened.table.first, opened.seat))
    letter.footer.append(
        Text(_("For the rules, reply %(help)s.", help=_.typed("help")), small=True)
    )
    letter.offer_unsubscribe()
    return letter


def _ask_in_game(letter: Letter, private: views.Private) -> None:
    _, view = letter.words, letter.game
    letter.take_replies(turn=view["turn"])
    story, page = Story(letter, view), position.ask_for_move(letter, view)
    if why := orders.why_asked(_, private, story.made_for_reader()):
        letter.add(Notice(why))
    letter.add(*story.results(), position.scores(_, view), *story.talk())
    letter.add(*story.moves(_("Since your last turn")), *story.the_rest(page))
    letter.add(orders.about_routine(_, orders.is_routine(private.orders)))
    position.offer_auto(letter, page)
