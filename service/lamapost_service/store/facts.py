"""Single named values about the whole site."""

from typing import Any

import sqlalchemy as sa

from lamapost_service.store.database import Database, once_per_dialect
from lamapost_service.store.models import FactRow
from lamapost_service.store.prepared import Prepared

_GET = Prepared(sa.select(FactRow.value).where(FactRow.name == sa.bindparam("name")))


def get(db: Database, name: str) -> Any:
    return db.value(_GET, name=name)


def put(db: Database, name: str, value: Any, replace: bool = True) -> None:
    with db.write() as connection:
        (_replace if replace else _add)(db).run(connection, {"name": name, "value": value})


@once_per_dialect
def _add(db: Database) -> Prepared:
    return Prepared(db.upsert(FactRow).on_conflict_do_nothing(), ["name", "value"])


@once_per_dialect
def _replace(db: Database) -> Prepared:
    insert = db.upsert(FactRow)
    fresh = {"value": insert.excluded.value}
    return Prepared(
        insert.on_conflict_do_update(index_elements=["name"], set_=fresh), ["name", "value"]
    )
