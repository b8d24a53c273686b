"""The narration as parts of a mail: talk, endings, the standing and the last moves."""

from collections.abc import Sequence
from itertools import takewhile

from lamapost_service.games import views
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Board, Table
from lamapost_service.notifications.narration import Narrator
from lamapost_service.notifications.outgoing_mail.writing.blocks import Block, Bullet, Lines, Text
from lamapost_service.notifications.outgoing_mail.writing.words import Words
from lamapost_service.notifications.story import Ending, Standing
from lamapost_service.notifications.story_news import News, Said

MOST_MESSAGES = 10
# Of all the messages together, since ten long ones would fill most of a mail's 100 kB.
_MOST_CHARACTERS = 2000


def talk(_: Words, said: Sequence[Said]) -> list[Block]:
    """The newest of these messages."""
    lines = [
        f"{each.name}: " + _("“%(text)s”", text=" ".join(each.text.split()))
        for each in said[-MOST_MESSAGES:]
    ]
    while len(lines) > 1 and sum(map(len, lines)) > _MOST_CHARACTERS:
        del lines[0]
    if len(lines) < len(said):
        lines.insert(0, _("Earlier messages are left out."))
    return [Lines(_("Table talk"), lines)] if lines else []


def endings(_: Words, ended: Sequence[Ending]) -> list[Block]:
    blocks: list[Block] = []
    for each in ended:
        costs = ", ".join(f"{hand.name} {hand.points}" for hand in each.hands if hand.cards)
        cost = _("Points for those cards: %(costs)s.", costs=costs)
        told = [*(hand.sentence for hand in each.hands), cost, each.lead]
        blocks.append(Bullet(each.headline, _.joined(told), box=True))
    return blocks


def for_you(_: Words, table: Table, news: News) -> Bullet:
    labels = [board.label for board in table.boards if board.number in news.for_you_on]
    where = _.ngettext(
        "In round %(labels)s:", "In rounds %(labels)s:", len(labels), labels=", ".join(labels)
    )
    return Bullet(where if table.match_id else "", news.for_you)


def standing(_: Words, standing: Standing) -> Text:
    mark = _("leading") if standing.lead else _("winner")
    places = [
        f"{place.name} {place.points}" + f" ({mark})" * place.leads for place in standing.places
    ]
    return Text(f"{standing.heading}: {', '.join(places)}")


def last_moves(_: Words, board: Board, reader: Seat) -> list[Block]:
    """What the others have done in this round since the reader's seat last moved."""
    narrator = Narrator(_.locale, views.render(board, reader))
    since = list(takewhile(lambda move: move.seat != reader.seat, reversed(board.started.history)))
    told = [narrator.move(move.seen_by(reader.seat, False).to_json()) for move in since[::-1]]
    return [Bullet("", _.joined(told))] if told else []
