"""A view as parts of a mail: the cards, the choices and the scores."""

from urllib.parse import quote_plus

from lamapost_engine import Action, parse_action
from lamapost_engine.json_types import ActionJson
from lamapost_service.games.model.view_types import SeatView, View, you_in
from lamapost_service.i18n.languages import N_
from lamapost_service.notifications.narration import Narrator
from lamapost_service.notifications.outgoing_mail.writing.blocks import (
    Block,
    Button,
    Buttons,
    Cards,
    Heading,
    Link,
    Position,
    Row,
    Rows,
    Text,
)
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.notifications.outgoing_mail.writing.words import Words

_LABELS = {"play": N_("Play %(card)s"), "draw": N_("Draw"), "quit": N_("Quit the round")}
_MOST_WORDS_ON_OTHERS = 7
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


def cards(_: Words, view: View) -> Position:
    you, top = you_in(view), str(view["top_card"])
    fitting = [action["card"] for action in you["legal_actions"] if "card" in action]
    worth = _("Hand (%(points)s)", points=_.points(you["hand_points"]))
    seats = view["seats"][you["seat"] + 1 :] + view["seats"][: you["seat"]]
    held = [_("quit") if seat["quit"] else str(seat["cards"]) for seat in seats]
    named = [f"{name_of(_, view, seat['seat'])} {n}" for seat, n in zip(seats, held, strict=True)]
    others = _("Cards: %(hands)s, pile %(pile)d", hands=", ".join(named), pile=view["draw_pile"])
    counted = _("Others' cards: %(counts)s", counts=", ".join(held))
    return Position(
        Cards(_("Top card"), [top], [_.card(top)]),
        Cards(worth, you["hand"], [_.card(card) for card in you["hand"]], fitting),
        others,
        others if len(others.split()) <= _MOST_WORDS_ON_OTHERS else counted,
    )


def decision(letter: Letter, view: View, among: int, address: str | None = None) -> list[Block]:
    """One of `among` rounds that wait. The plain text has the choices to type."""
    _, buttons = letter.words, choices(letter, view, turn_page(letter, view), address)
    typed = [_.typed(str(parse_action(action))) for action in you_in(view)["legal_actions"]]
    moves = _.listed(typed, either=True)
    title = [Heading(_("Round %(label)s", label=label_in(view)))] if label_in(view) else []
    if among > 1:
        lines = [_("Your choices: %(moves)s.", moves=moves), *buttons.lines]
        return [*title, cards(_, view), buttons._replace(lines=lines)]
    how = Text(_("Reply with one line: %(moves)s.", moves=moves), small=True)
    return [*title, cards(_, view), buttons, how]


def choices(letter: Letter, view: View, page: str | None, address: str | None = None) -> Buttons:
    """A button for each legal action. With no page it writes to `address`, or to Reply-To."""
    _, legal = letter.words, you_in(view)["legal_actions"]
    moves = [str(parse_action(action)) for action in legal]
    urls = [_url_of(letter, view, move, page, address) for move in moves]
    lines = [Link(_("Web"), page).plain()] if page else []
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


def seating(_: Words, view: View) -> Rows:
    rows = [row(_, view, seat, "", _(_STATES[seat["state"]])) for seat in view["seats"]]
    return Rows(_("At the table"), rows)


def row(_: Words, view: View, seat: SeatView, about: str, figure: str) -> Row:
    mine = bool(view["you"]) and you_in(view)["seat"] == seat["seat"]
    return Row(name_of(_, view, seat["seat"]), about, figure, strong=mine)


def turn_page(letter: Letter, view: View) -> str | None:
    """None with links off."""
    mail_token = letter.mail_token._replace(
        game_id=view["id"], turn=view["turn"], turns=None, pending=None
    )
    return letter.link("turn", mail_token) if letter.site.settings.mail_links else None
