"""Playing: actions, standing orders, absence and talk."""

from typing import TypedDict

from marshmallow import Schema

from lamapost_engine.json_types import ActionJson, OrdersJson
from lamapost_service.accounts import profiles
from lamapost_service.api import queries
from lamapost_service.api.games import at_table, seat_number, seated
from lamapost_service.api.operations import Answer, Call, Operation, once
from lamapost_service.common.paging import Page
from lamapost_service.common.times import rfc3339
from lamapost_service.common.values import OrdersStop, StandInReason
from lamapost_service.games import (
    absence,
    event_log,
    matches,
    moves,
    orders,
    questions,
    talk,
    views,
)
from lamapost_service.games.model.events import Event, MessageEvent
from lamapost_service.games.model.view_types import View
from lamapost_service.grammar.interpreting import interpret
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.fields import Flag, Paragraph, choice
from lamapost_service.inputs.play import NewMessage, OrdersInput, QuestionAnswer, TurnAction
from lamapost_service.moderation import messages

_ON = {"active": True}


class QuestionAhead(TypedDict):
    """The question is null when there is nothing to answer."""

    question: questions.Question | None


class Words(Schema):
    text = Paragraph(1, 2000, N_("A text has 1 to 2,000 characters."), required=True)


class Interpretation(TypedDict):
    """The move in some words. With `sure` a reply would make it, and otherwise it is offered."""

    action: ActionJson | None
    sure: bool
    other_games: list[str]


class Switch(Schema):
    active = Flag(required=True)


class MailChoice(Schema):
    mail = choice(
        profiles.MAIL_CHOICES, "Null follows your account.", required=True, allow_none=True
    )


class GameMail(TypedDict):
    """How one game mails you."""

    mail: str | None


class OwnSeat(TypedDict):
    """Why your orders last left a turn to you, and why the stand-in has your seat.
    `lapsed_orders` are those that last ran out, to be set again. `missed_at` is your latest missed
    deadline, until you next move."""

    orders_stopped: OrdersStop | None
    stand_in: StandInReason | None
    lapsed_orders: OrdersJson | None
    missed_at: str | None
    holiday_overruled: bool


@at_table(
    "POST",
    "actions",
    {200: View},
    "game_not_active",
    "stale_turn",
    "not_your_turn",
    "illegal_action",
    body=TurnAction(),
    example={"turn": 17, "type": "play", "card": "4"},
    headers=["Idempotent-Replayed"],
    # A move makes nothing that could outlive its token, and need not wait for one in another game.
    locks_account=False,
)
def take_action(call: Call, id: str) -> Answer:
    """Take your turn.

    Sending the same action for the same turn again is safe: it answers with the current view and
    `Idempotent-Replayed: true`. Otherwise the checks run in the order `game_not_active`,
    `stale_turn`, `not_your_turn`, `illegal_action`. A move resumes a paused game.
    """
    return once(*moves.act(call.site, call.player, id, now=call.now, **call.body))


@Operation(
    "POST",
    "/games/{id}/interpret",
    {200: Interpretation},
    ("read",),
    body=Words(),
    example={"text": "Nothing fits, so I'll draw."},
    guard=seated,
    locks_account=False,
)
def interpret_text(call: Call, id: str) -> Interpretation:
    """Find the move in a player's own words, as a reply by mail is read.

    It changes nothing, and does not ask whether the move is legal. Your own language is tried
    first, and a line may begin as a chat's `/command`. In a match, a move with another round's
    letter is not the `action`: send the text to each of `other_games` as well.
    """
    me, view = profiles.me(call.site, call.player, call.now), views.get(call.site, call.player, id)
    label = view["match"]["label"] if view["match"] else None
    action, sure, others = interpret(call.body["text"], me["name"], me["locale"], label)
    match = matches.of(call.site, call.player, view) if others else None
    rounds = match["games"] if match else []
    named = [each["id"] for each in rounds if each["match"] and each["match"]["label"] in others]
    return {"action": action.to_json() if action else None, "sure": sure, "other_games": named}


@at_table(
    "PUT",
    "orders",
    {200: OrdersJson},
    "game_not_active",
    "stale_turn",
    body=OrdersInput(),
    example={"on": {"6": {"type": "draw"}}, "play": "same_first", "quit_at": 4, "stuck": "draw"},
)
def set_orders(call: Call, id: str) -> OrdersJson:
    """Leave standing orders.

    On your turn, now or later, `on` comes first. When a card fits, `ask_many_at` and
    `ask_last_copy_at` come next, and then `play`. When none does, the first of `quit_at`,
    `draw_above` and `stuck` that applies decides. For routine, send `play: same_first`,
    `ask_many_at: 8`, `ask_last_copy_at: 5`, `draw_above: 9` and `until: game`.
    """
    return orders.put(call.site, call.player, id, call.body.orders, call.now, call.body.round)


@Operation("GET", "/games/{id}/orders", {200: OrdersJson}, ("read",))
def get_orders(call: Call, id: str) -> OrdersJson:
    """Read your standing orders.

    404 when you have none, or they have lapsed.
    """
    return orders.get(call.site, call.player, id)


@at_table("DELETE", "orders", {204: None})
def clear_orders(call: Call, id: str) -> None:
    """Clear your standing orders.

    This clears your answer to a question ahead too. Default orders, if you have any, are armed
    again at the next round.
    """
    orders.clear(call.site, call.player, id, call.now)


@Operation("GET", "/games/{id}/question", {200: QuestionAhead}, ("read",))
def get_question(call: Call, id: str) -> QuestionAhead:
    """Read what routine is likeliest to ask you next in this round.

    It is judged from your own view. There is none on your own turn, or without routine.
    """
    return {"question": questions.get(call.site, call.player, id)}


@at_table(
    "PUT",
    "question",
    {204: None},
    "game_not_active",
    "stale_turn",
    "illegal_action",
    body=QuestionAnswer(),
    example={"id": "9f2c41d07be35a68", "action": {"type": "play", "card": "4"}},
)
def answer_question(call: Call, id: str) -> None:
    """Answer a question ahead, so that nobody waits for you when it comes up.

    The round keeps one answer, until you give another or move there. It comes before your orders.
    `stale_turn` means that your hand has changed since the question was asked.
    """
    questions.answer(call.site, call.player, id, call.body["id"], call.body["action"], call.now)


@at_table("PUT", "stand-in", {200: View}, "game_not_active", body=Switch(), example=_ON)
def set_stand_in(call: Call, id: str) -> View:
    """Hand your seat to the stand-in, or take it back.

    `GET /games/{id}/recent` says what was played meanwhile.
    """
    return absence.set_stand_in(call.site, call.player, id, call.body["active"], call.now)


@at_table("PUT", "seats/{seat}/stand-in", {200: View}, "game_not_active")
def hand_seat_over(call: Call, id: str, seat: str) -> View:
    """Let the stand-in play for someone whose holiday holds a public game up.

    Any other player can, once a turn has waited three days: from the view's `hand_over_at`. Before
    that it is a 403. The player is told, and gets the seat back when the holiday ends or when they
    ask. The game waits for no further holiday of theirs.
    """
    return absence.hand_over(call.site, call.player, id, seat_number(seat), call.now)


@at_table("PUT", "pause", {200: View}, "game_not_active", body=Switch(), example=_ON)
def set_pause(call: Call, id: str) -> View:
    """Ask for a pause, or end one.

    The pause begins when everyone who plays their own seat has asked. `false` from anyone
    resumes the game, and so do 30 days.
    """
    return absence.set_pause(call.site, call.player, id, call.body["active"], call.now)


@at_table("POST", "leave", {200: View}, "game_not_active")
def leave_game(call: Call, id: str) -> View:
    """Leave a running game for good.

    The stand-in finishes it for you. You can still look at it.
    """
    return absence.leave(call.site, call.player, id, call.now)


@at_table(
    "POST",
    "messages",
    {201: MessageEvent},
    "game_not_active",
    body=NewMessage(),
    example={"text": "Nice llama!"},
    headers=["Idempotency-Key", "Idempotent-Replayed"],
)
def send_message(call: Call, id: str) -> Answer:
    """Say something at the table.

    Whoever can see the game can read it, and the next turn mail carries it.
    """
    text, key = call.body["text"], call.idempotency_key
    return once(*talk.say(call.site, call.player, id, text, call.now, key))


@at_table("PUT", "mail", {200: GameMail}, body=MailChoice(), example={"mail": "digest"})
def set_game_mail(call: Call, id: str) -> GameMail:
    """Choose how this game mails you.

    It overrides `mail` in your account.
    """
    profiles.set_game_mail(call.site, call.player, id, call.body["mail"], call.now)
    return {"mail": call.body["mail"]}


@Operation("GET", "/games/{id}/mail", {200: GameMail}, ("read",))
def get_game_mail(call: Call, id: str) -> GameMail:
    """Read how this game mails you.

    Null means that it follows your account.
    """
    return {"mail": views.private(call.site, call.player, id).mail}


@Operation("GET", "/games/{id}/seat", {200: OwnSeat}, ("read",))
def get_own_seat(call: Call, id: str) -> OwnSeat:
    """Read why your orders stopped, and why the stand-in has your seat.

    Only you may know either. It also has the orders that lapsed, and a deadline that you missed.
    """
    own = views.private(call.site, call.player, id)
    return {
        "orders_stopped": own.orders_stopped,
        "stand_in": own.stand_in,
        "lapsed_orders": own.lapsed_orders,
        "missed_at": rfc3339(own.missed_at),
        "holiday_overruled": own.holiday_overruled,
    }


@Operation(
    "GET",
    "/games/{id}/messages",
    {200: Page[MessageEvent]},
    ("read",),
    query=queries.Paged(),
    open_to="watchers",
)
def list_messages(call: Call, id: str) -> Page[Event]:
    """List what was said at the table.

    Newest first. Any round of a match lists the whole match's, as events of round A.
    """
    return event_log.messages(call.site, call.reader, id, **call.query)


@Operation("DELETE", "/games/{id}/messages/{event}", {204: None}, ("play",))
def delete_message(call: Call, id: str, event: str) -> None:
    """Delete a message.

    Its author and the game's organiser can. The text is then gone from every list, page and
    export, though not from mail and webhooks that were already sent.
    """
    messages.remove(call.site, call.player, id, event, call.now)
