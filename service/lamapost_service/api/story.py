"""A table told in words, as its page tells it, and a whole match's record and review."""

from typing import TypedDict

from lamapost_engine.json_types import MatchRecordJson
from lamapost_service.accounts import profiles
from lamapost_service.api.games import at_table
from lamapost_service.api.operations import Answer, Call, Operation
from lamapost_service.games import event_log, matches, tables
from lamapost_service.games.model.events import Event
from lamapost_service.inputs.seen import Seen
from lamapost_service.notifications import story, story_news
from lamapost_service.results import records, reviews, tallies

_REVIEW_WAIT_SECONDS = 5


class Ending(TypedDict):
    """A round's end in words. Its hands and points are in the view of `game`."""

    game: str
    round: int
    text: str


class Tally(TypedDict):
    """The finished games or matches among these people's rematches, and each seat's wins."""

    played: int
    wins: list[int]


class Story(TypedDict):
    """What is new to you at a table, and how it stands."""

    said: list[Event]
    endings: list[Ending]
    for_you: str | None
    lead: str | None
    result: str | None
    tally: Tally
    seen: str


class MatchReview(reviews.MatchReview):
    """A page of a list."""

    next: str | None


@Operation("GET", "/games/{id}/story", {200: Story}, ("read",), open_to="watchers")
def get_story(call: Call, id: str) -> Story:
    """Read what has happened since you last looked, in your language.

    It covers the whole match, whichever round the call names. Talk, endings and what routine or
    the stand-in did for you stay until you mark them as seen, or answer a later turn in that game.
    Someone with no seat gets every ending.
    """
    table = tables.look_at(call.site, id)
    seat = tables.reader(table, call.reader)
    locale = profiles.me(call.site, call.reader, call.now)["locale"] if call.reader else "en"
    news = story_news.read(call.site, locale, table, seat) if seat else None
    told = story.Story(locale, table, seat)
    standing, result, tally = told.standing(), told.result(), tallies.of(call.site, table)
    return {
        "said": [each.event for each in news.said] if news else [],
        "endings": [
            {"game": each.board.id, "round": each.round, "text": each.text}
            for each in told.endings(news.told if news else None)
        ],
        "for_you": news.for_you or None if news else None,
        "lead": standing.lead or None if standing else None,
        "result": result.text if result else None,
        "tally": {"played": tally.played, "wins": tally.wins},
        "seen": event_log.cursor(table),
    }


@at_table("PUT", "seen", {204: None}, body=Seen(), example={"seen": "41.37"})
def mark_seen(call: Call, id: str) -> None:
    """Mark a story as seen.

    Send its `seen`. Whatever has happened since you read it stays new.
    """
    event_log.mark_seen(call.site, call.player, id, call.body["seen"], call.now)


@Operation(
    "GET",
    "/matches/{id}/record",
    {200: MatchRecordJson},
    ("read",),
    errors=["game_not_finished"],
    open_to="watchers",
)
def get_match_record(call: Call, id: str) -> MatchRecordJson:
    """Read a finished match's record.

    It has the record of each round, in order, and the match's result. `lamapost verify` replays it.
    """
    return records.of_match(call.site, call.reader, id)


@Operation(
    "GET",
    "/matches/{id}/review",
    {200: MatchReview, 202: None},
    ("read",),
    errors=["game_not_finished"],
    headers=["Retry-After"],
)
def get_match_review(call: Call, id: str) -> Answer:
    """Read the expert's review of your decisions in all rounds of a finished match.

    It is as for a game, and each decision also names its round.
    """
    first = matches.table_of(call.site, call.player, id).id
    review = reviews.of_table(call.site, call.player, first, call.now, _REVIEW_WAIT_SECONDS)
    if review is None:
        return Answer(None, 202, {"Retry-After": "2"})
    return Answer(MatchReview(**review, next=None))
