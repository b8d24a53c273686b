"""The answer to a reply: what was done or why not and, where it helps, how the game stands."""

from collections.abc import Mapping

from lamapost_engine import Action
from lamapost_service.games import listings, matches, tables
from lamapost_service.games.matches import MatchView
from lamapost_service.games.model.view_types import View, own_seat_in, you_in
from lamapost_service.i18n.command_words import MOVES, QUESTION, TALK
from lamapost_service.invitations.targets import SeatTarget
from lamapost_service.jobs.job import MailJob
from lamapost_service.jobs.payloads import HeldMoves, MailPayload
from lamapost_service.notifications import policy
from lamapost_service.notifications.outgoing_mail import recipients, replies
from lamapost_service.notifications.outgoing_mail.writing import (
    guest_answers,
    guide,
    invitations,
    leagues,
    lobby,
    notes,
    operators,
    play,
    position,
)
from lamapost_service.notifications.outgoing_mail.writing.blocks import Lines, Notice, Text
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.notifications.outgoing_mail.writing.table_mail import TableMail
from lamapost_service.notifications.outgoing_mail.writing.words import Words
from lamapost_service.site import Site

_SOON_SECONDS = 60


def answer(site: Site, job: MailJob, now: float) -> Letter | None:
    data = job.data
    if "purpose" in data:
        return guest_answers.write(site, job, now)
    if not (letter := _with_notes(site, job, now)):
        return None
    _, match = letter.words, _match_of(letter)
    letter.heading, after_notes = _("About your reply"), len(letter.blocks)
    waiting = _still_waiting(letter, match)
    offers = [each for each in notes.offers_in(data) if _can_be_taken(each, waiting)]
    letter.mail_token = letter.mail_token._replace(pending=[*offers, *_left_open(data)] or None)
    if data.get("help"):
        letter.add(guide.commands(_), guide.rules(_, letter.ends_at))
    if data.get("no_games"):
        letter.take_replies()
        letter.add(Text(_("To see your own games, reply %(games)s.", games=_.typed("games"))))
    elif letter.view and not data.get("games"):
        # After a move that went well, the next turn has a mail of its own.
        if data.get("only_talk") and not waiting:
            letter.take_replies()
        else:
            _show_game(letter, match, data.get("brief", False))
    elif letter.league and not data.get("games"):
        letter.take_replies()
        leagues.show(letter)
    else:
        _show_games(letter)
    operators.offer_to_pass_on(letter, after_notes)
    if offers:
        notes.offer(letter, offers, waiting)
    if talk := data.get("talk"):
        notes.offer_talk(letter, talk, after_notes, later=bool(offers))
    hint = _("For all that you can reply, send %(help)s.", help=_.typed("help"))
    letter.footer.append(Text(hint, small=True))
    return letter


def done(site: Site, job: MailJob, now: float) -> Letter | None:
    """All went well. If the turn that was answered still waits, this mail can take its move."""
    if "purpose" in job.data:
        return guest_answers.write(site, job, now)
    if not (letter := _with_notes(site, job, now)):
        return None
    _, match = letter.words, _match_of(letter)
    letter.heading = _("All set")
    letter.mail_token = letter.mail_token._replace(pending=_left_open(job.data) or None)
    if _still_waiting(letter, match):
        after_notes = len(letter.blocks)
        _show_game(letter, match, brief=True)
        due = policy.next_turn_message(site, job, tables.look_at(site, letter.game["id"]))
        if due is not None and due <= now + _SOON_SECONDS:
            # That mail shows the same hands.
            del letter.blocks[after_notes:]
    else:
        letter.take_replies()
    return letter


def _left_open(data: MailPayload) -> list[list[str]]:
    """What a reply to the answer can still settle, as entries of its mail token's `pending`."""
    entries = [[QUESTION, *question]] if (question := data.get("question")) else []
    if talk := data.get("talk"):
        entries.append([TALK, talk["id"], talk["text"], "decides" * talk["decides"]])
    return entries + operators.left_open(data)


def _with_notes(site: Site, job: MailJob, now: float) -> Letter | None:
    player_id, sender = str(job.player_id), job.data["address"]
    own = replies.answerable(site, player_id, sender)
    to = own and recipients.player(site, player_id, own["email"])
    # Rationed, so that a robot which we fail to spot starts no loop.
    if not (own and to and recipients.within_ration(site, job, "answers", sender)):
        return None
    letter = Letter(site, job, to, now, _own_game(site, player_id, job.game_id))
    _ = letter.words
    if "league" in job.data:
        seen = leagues.about(letter)
        if job.data.get("joined") and seen.state == "joined":
            leagues.greet(letter, seen.league)
        if letter.view and seen.state == "joined":
            # This mail is about the table, so a “no, thanks” to it must not leave the league.
            letter.mail_token = letter.mail_token._replace(league_id=None)
    elif job.data.get("joined") and letter.view:
        lobby.greet(letter)
    if held := job.data.get("held_moves"):
        letter.add(Notice(_of_held_moves(_, held)))
    notes.add(letter)
    if own["bounced"]:
        stopped = _(
            "Mail to this address came back, so we send it nothing but answers. If it works "
            "again, reply %(confirm)s.",
            confirm=_.typed("confirm"),
        )
        letter.add(Notice(stopped))
    return letter


def _own_game(site: Site, player_id: str, game_id: str | None) -> View | None:
    """The game in which the reader has a seat. Round A stands for a match."""
    view = replies.game_of(site, player_id, game_id)
    if not (view and view["you"]):
        return None
    match = matches.of(site, player_id, view)
    return match["games"][0] if match else view


def _match_of(letter: Letter) -> MatchView | None:
    return letter.view and matches.of(letter.site, str(letter.to.player_id), letter.view)


def _of_held_moves(_: Words, held: HeldMoves) -> str:
    if not held["missed"]:
        return _("Your address is confirmed, and what you sent from it has been played.")
    if held["made"]:
        return _(
            "Your address is confirmed. Of the moves that you sent from it, only some could "
            "still be made."
        )
    return _(
        "Your address is confirmed. What you sent from it was not played: its turn has passed, "
        "or the rules do not allow it."
    )


def _still_waiting(letter: Letter, match: MatchView | None) -> Mapping[str, View]:
    """The rounds that are still at the turn which the answered mail showed, by label."""
    turns = letter.job.data.get("turns", {})
    rounds = match["games"] if match else [letter.view] if letter.view else []
    by_label = {view["match"]["label"] if view["match"] else "": view for view in rounds}
    return {
        label: view
        for label, view in by_label.items()
        if view["turn"] == turns.get(label) and position.is_my_turn(view)
    }


def _can_be_taken(offer: list[str], waiting: Mapping[str, View]) -> bool:
    """A move is offered only while it can be made, so that `yes` never plays a later turn."""
    name, card, label = offer
    if name not in MOVES:
        return True
    view = waiting.get(label)
    return bool(view and Action(name, card or None).to_json() in you_in(view)["legal_actions"])


def _show_game(letter: Letter, match: MatchView | None, brief: bool) -> None:
    _, view = letter.words, letter.game
    mine = own_seat_in(view)
    if brief and (match or view)["status"] in ("active", "finished"):
        _show_choices(letter, match)
        return
    if (match or view)["status"] in ("active", "finished"):
        _show_table(letter, match["games"] if match else [view])
        return
    letter.take_replies()
    if view["status"] != "waiting":
        letter.add(Text(_("This game was called off. There is nothing to do.")))
    else:
        letter.add(Text(_("The game starts when everyone has joined.")), position.seating(_, view))
        if mine["state"] == "invited":
            invitations.ask_to_join(letter, SeatTarget(letter.site, letter.mail_token))


def _show_choices(letter: Letter, match: MatchView | None) -> None:
    """Only what the reader needs for another try."""
    _, rounds = letter.words, match["games"] if match else [letter.game]
    running = [view for view in rounds if view["status"] == "active"]
    waiting = [view for view in running if position.is_my_turn(view)]
    mine = own_seat_in((running or rounds)[0])
    if match:
        letter.take_replies(
            turns={position.label_in(v): v["turn"] for v in waiting if not mine["stand_in"]}
        )
    else:
        letter.take_replies(turn=letter.game["turn"] if running else None)
    if not running:
        letter.add(Text(_("The game is over.")))
    elif running[0]["paused"] or not waiting:
        letter.add(Text(_state(_, rounds)))
    if running and mine["stand_in"]:
        if mine["state"] != "left":
            play.offer_seat_back(letter)
    elif len(waiting) == 1:
        letter.add(*position.decision(letter, waiting[0], 1))
    else:
        for view in waiting:
            buttons = position.choices(letter, view, position.turn_page(letter, view))
            letter.add(Text(_round_in_a_line(_, view)), buttons._replace(lines=[]))


def _round_in_a_line(_: Words, view: View) -> str:
    return _(
        "Round %(label)s has %(top)s on top, and you hold %(hand)s. Reply %(moves)s.",
        label=position.label_in(view),
        top=_.card(str(view["top_card"])),
        hand=" ".join(map(_.card, you_in(view)["hand"])),
        moves=position.typed_moves(_, view),
    )


def _show_table(letter: Letter, rounds: list[View]) -> None:
    _, table = letter.words, tables.look_at(letter.site, letter.game["id"])
    seat = tables.reader(table, str(letter.to.player_id))
    assert seat is not None
    running = [view for view in rounds if view["status"] == "active"]
    if running and (running[0]["paused"] or running[0]["all_away"]):
        letter.add(Text(_state(_, rounds)))
    (told := TableMail(letter, table, seat)).write()
    if len(running) == 1 and not told.waiting:
        letter.add(position.cards(_, running[0]))
    if running and seat.stand_in and seat.state != "left":
        play.offer_seat_back(letter)


def _show_games(letter: Letter) -> None:
    _, site, player_id = letter.words, letter.site, str(letter.to.player_id)
    letter.take_replies()
    waiting = listings.waiting_for(site, player_id)
    letter.add(Text(_("These games wait for you.") if waiting else _("No game waits for you.")))
    play.list_games(letter, waiting)
    if not letter.job.data.get("games"):
        return
    shown = {view["id"] for view in waiting}
    others = [
        _one_line(_, matches.seen_by(player_id, table)["games"])
        for status in ("active", "waiting")
        for table in listings.tables(site, player_id, status=status)["items"]
        if shown.isdisjoint(board.id for board in table.boards)
    ]
    if others:
        letter.add(Lines(_("Your other games"), others))


def _one_line(_: Words, rounds: list[View]) -> str:
    return _("“%(game)s”: %(state)s", game=rounds[0]["name"], state=_state(_, rounds))


def _state(_: Words, rounds: list[View]) -> str:
    view, running = rounds[0], [each for each in rounds if each["status"] == "active"]
    if own_seat_in(view)["state"] == "invited":
        state = _("You are invited. To join, answer the invitation.")
    elif not running:
        state = _("The game starts when everyone has joined.")
    elif running[0]["paused"]:
        state = _("The game is paused. A move sets it going again.")
    elif running[0]["all_away"]:
        state = _("Everyone is away, so the game waits for the first to come back from a holiday.")
    else:
        names = dict.fromkeys(position.name_of(_, each, each["to_move"]) for each in running)
        state = _("The table is waiting for %(name)s.", name=_.listed(list(names)))
    return state
