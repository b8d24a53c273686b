"""Writing to the operators: a report, the contact page, or words from a reply."""

import re
from collections.abc import Collection
from typing import NamedTuple, TypedDict

import sqlalchemy as sa

from lamapost_service.accounts import directory
from lamapost_service.common.times import rfc3339
from lamapost_service.common.values import ReportSource
from lamapost_service.errors import InvalidField
from lamapost_service.games import tables, talk
from lamapost_service.i18n.languages import N_
from lamapost_service.moderation import operators
from lamapost_service.site import Site
from lamapost_service.store import people
from lamapost_service.store.database import new_id
from lamapost_service.store.models import MessageRow, ReportRow

LONGEST = 2000
_REPEAT_SECONDS = 600
# An API token, a share link's code, and the token in a mail's link, reply address or Message-ID.
_SECRET = re.compile(
    r"lama_[\w-]{20,}|(?<=invite_code=)[\w-]+"
    r"|(?:(?<=[/+<])|(?<=%2[BF])|\b(?=[a-z]{0,25}[2-7]))[a-z2-7]{26}\b",
    re.ASCII | re.IGNORECASE,
)


class Report(TypedDict):
    """What the site's operators have been told."""

    id: str
    text: str
    game: str | None
    event: str | None
    player_id: str | None
    created_at: str


class Topic(NamedTuple):
    """What a report is about, with the words that describe it to its sender."""

    game_id: str | None = None
    game_name: str | None = None
    event_id: str | None = None
    quote: str | None = None
    player_id: str | None = None
    player_name: str | None = None


def topic(
    site: Site,
    sender_id: str,
    game: str | None = None,
    event: str | None = None,
    player_id: str | None = None,
) -> Topic:
    """Only what the sender can see. A message brings its game and its speaker."""
    found = Topic()
    if player_id and not event:
        name = directory.card(site, player_id, sender_id)["name"]
        found = Topic(player_id=player_id, player_name=name)
    if not (game or event):
        return found
    table = tables.look_at(site, game or str(event).rpartition("-")[0])
    tables.reader(table, sender_id)
    found = found._replace(game_id=game or table.id, game_name=table.name)
    if not event:
        return found
    said = talk.find(site, table, event)
    if player_id not in (None, said.player_id):
        raise InvalidField("player_id", N_("Someone else said that."))
    return found._replace(
        event_id=event,
        quote=site.db.first(sa.select(MessageRow.text).filter_by(id=said.message_id)),
        player_id=said.player_id,
        player_name=said.player_id and people.get(site.db, said.player_id).name,
    )


def send(
    site: Site, sender_id: str, source: ReportSource, text: str, about: Topic, now: float
) -> Report:
    for rate in ("reports", "reports_a_day"):
        site.limits.spend(rate, sender_id)
    return _store(site, source, sender_id, None, text, about, now)


def send_as_stranger(
    site: Site, source: ReportSource, address: str, text: str, client: str, now: float
) -> None:
    """Nothing is mailed to the address, since anyone can type anyone's."""
    for rate in ("reports", "reports_a_day"):
        site.limits.spend(rate, client)
    site.limits.spend("reports_from_strangers", "all")
    _store(site, source, None, address, text, Topic(), now)


def without_secrets(text: str) -> str:
    """People paste the link that does not work, with which an operator could see their hand."""
    return _SECRET.sub("…", text)


def sent_by(site: Site, player_id: str) -> list[Report]:
    query = sa.select(ReportRow).filter_by(sender_id=player_id).order_by(ReportRow.created_at)
    return [_show(row) for row in site.db.all(query)]


def forget(site: Site, player_id: str, addresses: Collection[str]) -> None:
    """What a deleted player wrote, also from these lower-case addresses, and their talk."""
    theirs = (ReportRow.sender_id == player_id) | sa.func.lower(ReportRow.address).in_(addresses)
    site.db.execute(sa.delete(ReportRow).where(theirs))
    site.db.execute(sa.update(ReportRow).filter_by(player_id=player_id).values(quote=None))


def _store(
    site: Site,
    source: ReportSource,
    sender_id: str | None,
    address: str | None,
    text: str,
    about: Topic,
    now: float,
) -> Report:
    values = {
        "id": (report_id := new_id()),
        "source": source,
        "sender_id": sender_id,
        "address": address,
        "text": without_secrets(text),
        "player_id": about.player_id,
        "game_id": about.game_id,
        "event_id": about.event_id,
        "quote": about.quote and without_secrets(about.quote),
        "created_at": now,
    }
    same = {key: value for key, value in values.items() if key not in ("id", "created_at")}
    recent = ReportRow.created_at > now - _REPEAT_SECONDS, ReportRow.closed_at.is_(None)
    with site.db.write():
        # A form that was sent twice.
        if earlier := site.db.first(sa.select(ReportRow).filter_by(**same).where(*recent)):
            return _show(earlier)
        site.db.execute(sa.insert(ReportRow).values(values))
        # Counted apart, so that strangers cannot silence the players.
        if site.limits.allows("report_mails", "players" if sender_id else "strangers"):
            operators.tell(site, {"kind": "report", "report": report_id}, now)
    return _show(ReportRow(**values))


def _show(row: ReportRow) -> Report:
    return {
        "id": row.id,
        "text": row.text,
        "game": row.game_id,
        "event": row.event_id,
        "player_id": row.player_id,
        "created_at": rfc3339(row.created_at),
    }
