"""The pages that links about a game open. Only the link of the present turn shows a hand."""

from flask import request
from werkzeug import Response

from lamapost_engine.orders import auto
from lamapost_service.accounts import recovery, rights
from lamapost_service.accounts.mail_tokens import MailToken
from lamapost_service.games import absence, event_log, orders, tables, views
from lamapost_service.games.model.view_types import View
from lamapost_service.web import rounds
from lamapost_service.web.forms import attempt
from lamapost_service.web.play import moving, news, standing_orders, story
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, links, open_link
from lamapost_service.web.visits import Visit, browser_sign_in, this_visit
from lamapost_service.web.wording import gettext


@links.route("/turn/<token>", methods=GET_AND_POST)
def turn(token: str) -> Response:
    visit, mail_token = open_link("turn", token)
    game_id = str(mail_token.game_id)
    if request.method == "POST":
        with attempt():
            visit.notes.append(mail_sign_in(visit, mail_token) or _answer_turn(visit, mail_token))
    view = views.get(visit.site, visit.player, game_id)
    if not _is_current(view, mail_token):
        view = _without_hand(visit, game_id)
    return _show_with_news(visit, "turn", view)


@links.route("/back/<token>", methods=GET_AND_POST)
def back(token: str) -> Response:
    visit, mail_token = open_link("back", token)
    game_id = str(mail_token.game_id)
    if request.method == "POST":
        with attempt():
            if note := mail_sign_in(visit, mail_token):
                visit.notes.append(note)
            else:
                absence.set_stand_in(visit.site, visit.player, game_id, False, visit.now)
    return _show_with_news(visit, "back", leading(visit, game_id))


def _answer_turn(visit: Visit, mail_token: MailToken) -> str:
    site, game_id = visit.site, str(mail_token.game_id)
    if "auto" in (request.form.get("orders"), request.form.get("action")):
        if not _is_current(views.get(site, visit.player, game_id), mail_token):
            return gettext(moving.TOO_LATE)
        orders.put(site, visit.player, game_id, auto(), visit.now)
        return gettext("Routine plays the rest of this round.")
    if note := moving.press(visit, game_id, mail_token.turn):
        return gettext(note)
    # Told as to the player, so that this one answer names the card that a draw brought.
    taken = event_log.recent_move(site, visit.player, game_id, mail_token.turn)
    return moving.in_words(views.get(site, visit.player, game_id), taken) if taken else ""


def _is_current(view: View, mail_token: MailToken) -> bool:
    return view["turn"] == mail_token.turn and bool(view["you"] and view["you"]["legal_actions"])


def mail_sign_in(visit: Visit, mail_token: MailToken) -> str | None:
    """A link may have been forwarded, so the way to the table leads through the mailbox again."""
    if request.form.get("form") != "sign_in" or not visit.me:
        return None
    rights.require(visit.site, visit.player, "account")
    table = rounds.address_of(_without_hand(visit, str(mail_token.game_id)))
    recovery.ask(visit.site, "sign_in", visit.me["name"], visit.client, visit.now, table)
    return sign_in_note(visit)


def sign_in_note(visit: Visit) -> str:
    own = visit.me["addresses"] if visit.me else []
    if any(each["main"] and each["confirmed"] and not each["bounced"] for each in own):
        return gettext("A link that signs you in is on its way. It lasts an hour.")
    return gettext("No link can be sent, because our mail does not reach your main address.")


def _without_hand(visit: Visit, game_id: str) -> View:
    return views.render(tables.look_at_board(visit.site, game_id), None)


def leading(visit: Visit, game_id: str) -> View:
    """For a link that is about the seat, and so about the whole of a match."""
    table = tables.look_at(visit.site, game_id)
    return views.render(table.running[0] if table.running else table.board(game_id), None)


def _show_with_news(visit: Visit, template: str, view: View) -> Response:
    seat = next((s["seat"] for s in view["seats"] if s["player_id"] == visit.player), None)
    board = tables.look_at_board(visit.site, view["id"])
    told = story.shown(visit, board.table, in_private=bool(view["you"]))
    own = standing_orders.shown(board, view)
    lines = news.recent_on(visit, board, view).lines
    return show(template, view, seat, lines, story=told, own=own)


def show(
    template: str, view: View, seat: int | None, told: list[news.Line], **more: object
) -> Response:
    mine = None if seat is None else view["seats"][seat]
    visit = this_visit()
    caller = browser_sign_in(visit)
    # Without a password, the sign-in form on the way to the table would be a dead end.
    can_open = visit.me and (
        visit.me["has_password"] or (caller and caller.player_id == visit.player)
    )
    return page(f"links/{template}", view=view, mine=mine, news=told, can_open=can_open, **more)
