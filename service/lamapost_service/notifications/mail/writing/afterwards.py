"""Mail about a game that is over: its result, and what is said at its table afterwards."""

from lamapost_engine.json_types import RemarkJson
from lamapost_service.games import event_log, storage
from lamapost_service.games.view_types import View
from lamapost_service.notifications.mail.writing import match, position, story
from lamapost_service.notifications.mail.writing.blocks import (
    Block,
    Cards,
    Link,
    Notice,
    Rows,
    Text,
)
from lamapost_service.notifications.mail.writing.letter import Letter
from lamapost_service.notifications.mail.writing.opening import Opened
from lamapost_service.notifications.mail.writing.story import Story
from lamapost_service.notifications.mail.writing.words import Words
from lamapost_service.results import reviews


def result(opened: Opened) -> Letter:
    letter, whole = opened.letter, opened.match
    _, view = letter.words, letter.game
    winners = (whole or view)["winners"]
    names = _.listed([position.name_of(_, view, seat) for seat in winners])
    letter.take_replies()
    if whole:
        letter.heading = _("The match is over")
        thanks = _("The match goes to %(winners)s. Thank you for playing!", winners=names)
        letter.add(Text(thanks), match.standing(_, whole), *_ratings(_, view))
        _name_costliest_decision(opened)
        letter.add(*match.new_talk(Story(letter, each) for each in whole["games"]))
        if page := story.page_of(letter, view):
            letter.add(Link(_("The whole match"), page))
    else:
        letter.heading = _("The game is over")
        thanks = _("The game goes to %(winners)s. Thank you for playing!", winners=names)
        letter.add(Text(thanks), position.standings(_, view), *_ratings(_, view))
        _name_costliest_decision(opened)
        story.tell(letter, view, _("How it ended"))
    if opened.seat.seat in winners:
        letter.heading = _("You won")
    _offer_more(letter)
    return letter


def talk(opened: Opened) -> Letter | None:
    letter, job = opened.letter, opened.letter.job
    _, view, player_id = letter.words, letter.game, str(job.player_id)
    new = [
        event
        for event in event_log.talk(letter.site, player_id, view["id"])
        if event["type"] == "message" and f"talk.{player_id}.{event['id']}" in job.data["batch"]
    ]
    if not new:
        return None
    letter.heading = _("A word after the game")
    letter.take_replies()
    letter.add(*story.talk(letter, view, new))
    _offer_more(letter)
    return letter


def _ratings(_: Words, view: View) -> list[Block]:
    if view["over_rating_limit"]:
        return [
            Text(_("This game is not rated: at most five a week count between the same people."))
        ]
    rows = [
        position.row(_, view, seat, _("newcomer") * seat["newcomer"], f"{change:+d}")
        for seat in view["seats"]
        if (change := seat["rating_change"]) is not None
    ]
    blocks: list[Block] = [Rows(_("Changes in rating"), rows)] if rows else []
    if any(seat["newcomer"] for seat in view["seats"]):
        why = _(
            "A newcomer's rating starts low and moves in large steps until their strength is "
            "known, so it can rise even without a win."
        )
        blocks.append(Text(why, small=True))
    return blocks


def _offer_more(letter: Letter) -> None:
    _ = letter.words
    more = _(
        "For another game with the same players, reply %(rematch)s. To write to them, begin a "
        "line with %(say)s.",
        rematch=_.typed("rematch"),
        say=_.typed("say", "…"),
    )
    letter.add(Text(more, small=True))
    letter.offer_unsubscribe()


def _name_costliest_decision(opened: Opened) -> None:
    """A review judges the moves of orders too, but those were not the reader's decisions."""
    letter, seat = opened.letter, opened.seat.seat
    _, site = letter.words, letter.site
    remarks: list[tuple[RemarkJson, str | None]] = []
    decided = False
    for board in opened.table.boards:
        moves = storage.moves(site.db, board.id)
        if own := {move.turn for move in moves if (move.seat, move.by) == (seat, "player")}:
            decided, review = True, reviews.make(site, board.id, seat)
            remarks += [(each, board.label) for each in review if each["turn"] in own]
    if not decided:
        letter.add(Text(_("All your turns were played for you, so there is nothing to review.")))
        return
    if not remarks:
        letter.add(Text(_("The expert went over your decisions, and found no costly one.")))
        return
    worst, label = max(remarks, key=lambda each: each[0]["cost"])
    decision = _(
        "Your costliest decision was on turn %(turn)d, in round %(round)s, with a %(top)s on top. "
        "You chose “%(played)s”, where the expert prefers “%(expert)s”.",
        turn=worst["turn"],
        round=label or worst["round"],
        top=_.card(worst["top_card"]),
        played=position.label_of(_, worst["played"]),
        expert=position.label_of(_, worst["expert"]),
    )
    cost = _.ngettext(
        "That cost about %(n)d percentage point of your chance to win.",
        "That cost about %(n)d percentage points of your chance to win.",
        max(1, round(100 * worst["cost"])),
    )
    names = [_.card(card) for card in worst["hand"]]
    letter.add(Notice(_.joined([decision, cost])))
    letter.add(Cards(_("Your hand then"), worst["hand"], names, lit=()))
