"""What a page tells before it asks: what was said, what happened, and how the table stands."""

from contextlib import suppress
from typing import NamedTuple

from flask import request

from lamapost_service.errors import InvalidField
from lamapost_service.games import event_log
from lamapost_service.games.model.table import Table
from lamapost_service.notifications import story_news
from lamapost_service.notifications.narration import say
from lamapost_service.notifications.story import Ending, Result, Standing, Story, Told, all_told
from lamapost_service.web.visits import Visit


class Shown(NamedTuple):
    said: list[story_news.Said]
    new_endings: list[Ending]
    # What routine is, for a newcomer, and what it or the stand-in did.
    for_you: list[str]
    # Sent back with the reader's next move or button, it marks all this as seen.
    cursor: str
    endings: list[Ending]
    standing: Standing | None
    result: Result | None
    tally: str


def shown(visit: Visit, table: Table, in_private: bool = True) -> Shown:
    """A link whose turn has passed is not `in_private`, and shows no talk and no drawn card."""
    seat = table.seat_of(visit.reader)
    story, said, for_you, cursor = Story(visit.locale, table, seat), [], [], ""
    if seat is None:
        told = _known_to_onlookers(table)
    else:
        news = story_news.read(visit.site, visit.locale, table, seat)
        told = news.told
        if in_private:
            is_new_here = not any(event_log.known_to(table, seat).values())
            if is_new_here and (news.names_routine or (table.routine and table.running)):
                for_you.append(say(visit.locale, story_news.WHAT_ROUTINE_IS))
            if news.for_you and table.running:
                for_you.append(news.for_you)
            said, cursor = news.said, event_log.cursor(table)
    result = story.result()
    return Shown(
        said,
        story.endings(told),
        for_you,
        cursor,
        story.endings(),
        story.standing(),
        result,
        story.tally(visit.site) if result else "",
    )


def mark_seen(visit: Visit, game_id: str) -> None:
    """Only what the form's page showed, since more may have happened while it was open."""
    if cursor := request.form.get("seen"):
        # A page from before a restore has a mark that is too high. Its move has been made.
        with suppress(InvalidField):
            event_log.mark_seen(visit.site, visit.player, game_id, cursor, visit.now)


def _known_to_onlookers(table: Table) -> Told:
    """They have no mark, so a classic game's ending stays until the table has been round once."""
    told, game = all_told(table), table.first.game
    if game and game.rounds and not table.match_id:
        told[0] -= game.finished or len(game.history) <= len(table.seats)
    return told
