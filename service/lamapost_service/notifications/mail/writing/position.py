"""A view as parts of a mail: the cards, the choices and the scores."""

from urllib.parse import quote_plus

from lamapost_engine import Action, parse_action
from lamapost_engine.json_types import ActionJson
from lamapost_service.games.view_types import SeatView, View, you_in
from lamapost_service.languages import N_
from lamapost_service.notifications.mail.writing.blocks import (
    Block,
    Button,
    Buttons,
    Cards,
    Link,
    Row,
    Rows,
    Text,
)
from lamapost_service.notifications.mail.writing.letter import Letter
from lamapost_service.notifications.mail.writing.words import Words
from lamapost_service.notifications.narration import Narrator

_LABELS = {"play": N_("Play %(card)s"), "draw": N_("Draw"), "quit": N_("Quit the round")}
_STATES = {"open": N_("free"), "invited": N_("invited"), "joined": N_("has joined")}


def is_my_turn(view: View) -> bool:
    return bool(you_in(view)["legal_actions"])


def label_in(view: View) -> str:
    """A round's letter in its match. Any other game has none."""
    return view["match"]["label"] if view["match"] else ""


def name_of(_: Words, view: View, seat: int | None) -> str:
    return Narrator(_.locale, view).name(seat)


def label_of(_: Words, action: ActionJson) -> str:
    return _(_LABELS[action["type"]], card=_.card(action.get("card", "")))


def cards(_: Words, view: View) -> list[Block]:
    you, top = you_in(view), str(view["top_card"])
    fitting = [action["card"] for action in you["legal_actions"] if "card" in action]
    worth = _("Your hand (%(points)s)", points=_.points(you["hand_points"]))
    return [
        Cards(_("Top card"), [top], [_.card(top)]),
        Cards(worth, you["hand"], [_.card(card) for card in you["hand"]], fitting),
    ]


def choices(letter: Letter, view: View, page: str | None, address: str | None = None) -> Buttons:
    """A button for each legal action. With no page it writes to `address`, or to Reply-To."""
    _, legal = letter.words, you_in(view)["legal_actions"]
    moves = [str(parse_action(action)) for action in legal]
    urls = [_url_of(letter, view, move, page, address) for move in moves]
    lines = [Link(_("Choose on the web"), page).plain()] if page else []
    buttons = [
        Button(label_of(_, action), url, main=action["type"] in ("play", legal[0]["type"]))
        for action, url in zip(legal, urls, strict=True)
    ]
    return Buttons(buttons, lines)


def button_for(letter: Letter, view: View, action: Action) -> Button:
    """The button of one move, apart from its round's others."""
    label = ": ".join(filter(None, (label_in(view), label_of(letter.words, action.to_json()))))
    return Button(label, _url_of(letter, view, str(action), turn_page(letter, view), None))


def _url_of(letter: Letter, view: View, move: str, page: str | None, address: str | None) -> str:
    if page:
        return f"{page}?action={quote_plus(move)}"
    return letter.mailto(move, address, label_in(view))


def typed_choices(_: Words, view: View) -> list[str]:
    legal = you_in(view)["legal_actions"]
    return [_.typed(str(parse_action(action)), label=label_in(view)) for action in legal]


def typed_moves(_: Words, view: View) -> str:
    return _.listed(typed_choices(_, view), either=True)


def deadline(_: Words, view: View) -> str:
    return _("Deadline: %(time)s.", time=_.moment(str(view["deadline"])))


def ask_for_move(letter: Letter, view: View) -> str | None:
    """Gives the page that the buttons open."""
    _, page = letter.words, turn_page(letter, view)
    how = _("Reply with one line: %(moves)s.", moves=typed_moves(_, view))
    letter.add(*cards(_, view), choices(letter, view, page), Text(how))
    if view["deadline"]:
        letter.add(Text(deadline(_, view), small=True))
    return page


def offer_auto(letter: Letter, page: str | None) -> None:
    _ = letter.words
    sentence = _(
        "Short of time? Reply %(auto)s and the rest of this round is played for you: a card "
        "when one fits. When none does, you quit with 4 points or less, and draw with more.",
        auto=_.typed("auto"),
    )
    url = f"{page}?action=auto" if page else letter.mailto("auto")
    letter.add(Text(sentence, small=True), Buttons([Button(_("Auto this round"), url, False)], []))


def scores(_: Words, view: View) -> Rows:
    label = _(
        "Round %(round)d · %(pile)d in the draw pile", round=view["round"], pile=view["draw_pile"]
    )
    rows = [
        row(_, view, seat, " · ".join(_notes(_, seat)), _.points(seat["points"]))
        for seat in view["seats"]
    ]
    return Rows(label, rows)


def opponents(_: Words, view: View) -> str:
    """In one line, what a choice depends on beside the reader's own cards."""
    others = [
        f"{name_of(_, view, seat['seat'])} ({', '.join(_notes(_, seat))})"
        for seat in view["seats"]
        if seat["seat"] != you_in(view)["seat"]
    ]
    return " · ".join([_("%(pile)d in the draw pile", pile=view["draw_pile"]), *others])


def _notes(_: Words, seat: SeatView) -> list[str]:
    cards = _.ngettext("%(n)d card", "%(n)d cards", seat["cards"])
    return [cards] + [_("has quit")] * seat["quit"] + [_("stand-in")] * seat["stand_in"]


def standings(_: Words, view: View) -> Rows:
    ranked = sorted(view["seats"], key=lambda seat: seat["points"])
    rows = [
        row(
            _, view, seat, _("winner") * (seat["seat"] in view["winners"]), _.points(seat["points"])
        )
        for seat in ranked
    ]
    return Rows(_("Final scores"), rows)


def seating(_: Words, view: View) -> Rows:
    rows = [row(_, view, seat, "", _(_STATES[seat["state"]])) for seat in view["seats"]]
    return Rows(_("At the table"), rows)


def row(_: Words, view: View, seat: SeatView, about: str, figure: str) -> Row:
    mine = bool(view["you"]) and you_in(view)["seat"] == seat["seat"]
    return Row(name_of(_, view, seat["seat"]), about, figure, strong=mine)


def turn_page(letter: Letter, view: View) -> str | None:
    """None with links off."""
    ticket = letter.ticket._replace(game_id=view["id"], turn=view["turn"], turns=None)
    return letter.link("turn", ticket) if letter.site.settings.mail_links else None
