"""A mail's one question about a round that waits for someone else."""

from typing import NamedTuple
from urllib.parse import quote_plus

from lamapost_engine import parse_action
from lamapost_engine.questions import LATER_WORTHS, is_about_later
from lamapost_service.games import questions
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board, Table
from lamapost_service.games.questions import Question
from lamapost_service.notifications.narration import a_card
from lamapost_service.notifications.outgoing_mail.writing import position
from lamapost_service.notifications.outgoing_mail.writing.blocks import (
    Block,
    Button,
    Buttons,
    Cards,
    Heading,
)
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter


class Asked(NamedTuple):
    board: Board
    seat: Seat
    question: Question


def choose(table: Table, seat: Seat) -> Asked | None:
    """Of the rounds that have no answer yet, the one in which the reader's turn is nearest."""
    for board in sorted(table.running, key=lambda b: (seat.seat - b.mover.seat) % len(table.seats)):
        if not questions.held_answer(board, seat) and (question := questions.of(board, seat)):
            return Asked(board, seat, question)
    return None


def ask(letter: Letter, asked: Asked, address: str | None) -> list[Block]:
    _, (board, seat, question) = letter.words, asked
    hand = sorted(board.started.hands[seat.seat])
    shown = [Cards(_("Hand"), hand, [_.card(card) for card in hand])]
    if top := question["top_card"]:
        what = _("What if %(card)s comes up?", card=a_card(_.locale, top))
    elif is_about_later(hand):
        what = _(
            "What if nothing fits and your hand is worth %(least)d to %(most)d?",
            least=LATER_WORTHS[0],
            most=LATER_WORTHS[-1],
        )
        # The question is not about the present hand, which would only cost words.
        shown = []
    else:
        what = _("What if nothing fits?")
    title = _("Later in round %(label)s", label=board.label) if board.label else _("Later")
    moves = [str(parse_action(each)) for each in question["choices"]]
    if letter.site.settings.mail_links:
        pending = [["ahead", question["id"], top or ""]]
        mail_token = letter.mail_token._replace(
            game_id=board.id, turn=None, turns=None, pending=pending
        )
        page = letter.link("ahead", mail_token)
        urls = [f"{page}?action={quote_plus(move)}" for move in moves]
    else:
        lines = [_.line(move, label=board.label) for move in moves]
        urls = [letter.mailto("ahead", address, argument=each) for each in lines]
    line = _(
        "Optional: reply %(ahead)s with %(moves)s.",
        ahead=_.typed("ahead", f"{board.label}: …" if board.label else "…"),
        moves=_.listed([_.typed(move) for move in moves], either=True),
    )
    buttons = [
        Button(position.label_of(_, choice), url, main=False)
        for choice, url in zip(question["choices"], urls, strict=True)
    ]
    return [Heading(title, what), *shown, Buttons(buttons, [line])]
