"""Lists that come a page at a time."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, Protocol, TypedDict, TypeVar

import sqlalchemy as sa
from sqlalchemy.orm import QueryableAttribute

from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_

DEFAULT = 50
MOST = 200


class _Dated(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def created_at(self) -> float: ...


Item = TypeVar("Item")
Row = TypeVar("Row", bound=_Dated)
Query = TypeVar("Query", bound=sa.Select[*tuple[Any, ...]])


class Page(TypedDict, Generic[Item]):
    """A page of a list."""

    items: list[Item]
    next: str | None


def bad_cursor() -> InvalidField:
    return InvalidField("after", N_("This is not a cursor that this list gave."))


def position(after: str | None) -> int:
    """Read a cursor that is a count."""
    if after and not re.fullmatch(r"[0-9]{1,9}", after):
        raise bad_cursor()
    return int(after or 0)


def newest_first(
    query: Query,
    created_at: sa.SQLColumnExpression[float] | sa.SQLColumnExpression[float | None],
    id: QueryableAttribute[str],
    after: str | None,
    limit: int,
) -> Query:
    """Order by these two columns, and ask for one row too many, which `page` looks for."""
    if after:
        if not (parts := re.fullmatch(r"([0-9]{1,11}\.[0-9]{1,20})_([0-9a-f]+)", after)):
            raise bad_cursor()
        query = query.where(sa.tuple_(created_at, id) < (float(parts[1]), parts[2]))
    return query.order_by(created_at.desc(), id.desc()).limit(limit + 1)


def page(rows: Sequence[Row], limit: int, show: Callable[[Row], Item]) -> Page[Item]:
    last = rows[limit - 1] if len(rows) > limit else None
    cursor = None if last is None else f"{float(last.created_at)!r}_{last.id}"
    return {"items": [show(row) for row in rows[:limit]], "next": cursor}


def counted(items: Sequence[Item], start: int, limit: int) -> Page[Item]:
    """A page of a list that was read from the offset `start`, with one item too many."""
    return {"items": list(items[:limit]), "next": str(start + limit) if items[limit:] else None}


def everything(read: Callable[..., Page[Item]]) -> list[Item]:
    return list(walk(read))


def walk(read: Callable[..., Page[Item]]) -> Iterator[Item]:
    """The items of every page, with one page in memory. `read` takes `after` and `limit`."""
    found = read(limit=MOST)
    yield from found["items"]
    while found["items"] and found["next"]:
        found = read(after=found["next"], limit=MOST)
        yield from found["items"]
