"""Mail about a game that is over: its result, and what is said at its table afterwards."""

from lamapost_service.accounts import mail_tokens
from lamapost_service.games.model.view_types import View
from lamapost_service.notifications.outgoing_mail.writing import news, position
from lamapost_service.notifications.outgoing_mail.writing.blocks import (
    Block,
    Bullet,
    Link,
    Row,
    Rows,
    Text,
)
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.notifications.outgoing_mail.writing.opening import Opened
from lamapost_service.notifications.outgoing_mail.writing.table_mail import TableMail
from lamapost_service.notifications.outgoing_mail.writing.words import Words


def result(opened: Opened) -> Letter:
    (letter, table, seat), told = opened, TableMail(*opened)
    _, outcome, standing = letter.words, told.story.result(), told.story.standing()
    assert outcome is not None and standing is not None
    letter.heading = _("The match is over") if table.match_id else _("The game is over")
    if seat.seat in outcome.winners:
        letter.heading = _("You won")
    letter.take_replies()
    letter.add(*news.talk(_, told.news.said), *news.endings(_, told.endings))
    letter.add(Bullet(outcome.headline, _.joined([*outcome.how, told.story.tally(letter.site)])))
    rows = [
        Row(each.name, _("winner") * each.leads, _.points(each.points), strong=each.leads)
        for each in standing.places
    ]
    letter.add(Rows(standing.heading, rows), *_ratings(_, letter.game))
    if letter.site.settings.mail_links:
        path = f"matches/{table.match_id}" if table.match_id else f"games/{table.id}"
        if letter.to.via_guardian:
            path = f"children/{letter.to.player_id}/{path}"
        letter.add(
            Link(_("Review your moves"), f"{mail_tokens.base_url(letter.site)}/{path}/review")
        )
    letter.marks.append(told.mark)
    _offer_more(letter)
    return letter


def talk(opened: Opened) -> Letter | None:
    """The endings are left to the result."""
    letter, job, _ = opened.letter, opened.letter.job, opened.letter.words
    said = [
        each
        for each in TableMail(*opened).news.said
        if f"talk.{job.player_id}.{each.event['id']}" in job.data["batch"]
    ]
    if not said:
        return None
    letter.heading = _("A word after the game")
    letter.take_replies()
    letter.add(*news.talk(_, said))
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
    if any(seat["rating_change"] == 0 for seat in view["seats"]):
        why = _(
            "A rating does not move after a result that was expected. It cannot rise for "
            "someone who left most choices to routine or the stand-in."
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
    if not letter.to.via_guardian:
        letter.add(Text(more, small=True))
    letter.offer_unsubscribe()
