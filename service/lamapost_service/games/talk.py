"""Table talk."""

import re

import sqlalchemy as sa

from lamapost_service.errors import ServiceError
from lamapost_service.games import event_log, seats, tables, views
from lamapost_service.games.model.events import Event
from lamapost_service.games.model.table import Table
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import idempotency
from lamapost_service.store.database import new_id
from lamapost_service.store.models import EventRow, MessageRow


def say(
    site: Site, player_id: str, game_id: str, text: str, now: float, key: str | None = None
) -> tuple[Event, bool]:
    """Gives the event, and whether this idempotency key had been seen before."""
    with tables.change(site, game_id, now) as table:
        seat = tables.own_seat(table, player_id)
        seats.require_not_removed(seat)
        board = table.board(game_id)
        tables.require_status(board, "waiting", "active", "finished")
        if seat.state != "joined":
            raise ServiceError("forbidden", N_("Join the game before you talk at its table."))
        if key is not None:
            expiry, before = (
                now + idempotency.REQUEST_KEYS_LAST,
                f"{game_id}-{board.last_event | 1}",
            )
            request = repr((game_id, text))
            if after := idempotency.claim(site.db, (player_id, key), expiry, request, before):
                return _said_after(site, player_id, game_id, after), True
        site.limits.spend("messages", player_id)
        message: Event = {
            "type": "message",
            "seat": seat.seat,
            "text": text,
            "player_id": player_id,
        }
        message_id = new_id()
        site.db.execute(sa.insert(MessageRow).values(id=message_id, text=text))
        said = [each.emit(message, now, None, each is board, message_id) for each in table.boards]
    shown = event_log.show(board, said[board.number], seat.seat)
    shown["name"] = views.seat_name(table, seat)
    return shown, False


def delete(
    site: Site, player_id: str | None, game_id: str, event_id: str, now: float
) -> tuple[list[str], float]:
    """Gives the ids that the message had, one for each board, and when it was said.

    With no player, it is an operator who deletes it.
    """
    with tables.change(site, game_id, now) as table:
        if player_id is not None:
            tables.reader(table, player_id)
        said = find(site, table, event_id)
        if player_id not in (None, table.organiser_id, said.player_id):
            raise ServiceError(
                "forbidden", N_("Only its author and the organiser can delete a message.")
            )
        site.db.execute(sa.delete(MessageRow).filter_by(id=said.message_id))
        gone = []
        for board in table.boards:
            its = sa.select(EventRow.seq).filter_by(game_id=board.id, message_id=said.message_id)
            if seq := site.db.first(its):
                site.db.execute(sa.delete(EventRow).filter_by(game_id=board.id, seq=seq))
                gone.append(f"{board.id}-{seq}")
                board.emit({"type": "message_deleted", "message": gone[-1]}, now)
    return gone, said.at


def find(site: Site, table: Table, event_id: str) -> EventRow:
    of, _, seq = event_id.rpartition("-")
    if re.fullmatch("[0-9]{1,9}", seq) and any(each.id == of for each in table.boards):
        query = sa.select(EventRow).filter_by(game_id=of, seq=int(seq), type="message")
        if found := site.db.first(query):
            return found
    raise _no_such_message()


def _said_after(site: Site, player_id: str, game_id: str, cursor: str) -> Event:
    """A message takes the number after the cursor that was the end of the list."""
    event_id = f"{game_id}-{int(cursor.rpartition('-')[2]) + 1}"
    for event in event_log.of_game(site, player_id, game_id, cursor, 1)["items"]:
        if event["id"] == event_id:
            return event
    raise _no_such_message()


def _no_such_message() -> ServiceError:
    return ServiceError("not_found", N_("There is no such message, or it has been deleted."))
