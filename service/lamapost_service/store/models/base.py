"""What every model is built on."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import orjson
import sqlalchemy as sa
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy.orm import DeclarativeBase, registry

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
    }
)
# For tables of small rows that are found by their key: SQLite then keeps one tree, not two.
NO_ROWID = {"sqlite_with_rowid": False}


class Json(sa.TypeDecorator[Any]):
    """JSON kept as text, the same on both databases. No query parses it."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> str | None:
        return None if value is None else orjson.dumps(value).decode()

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> Any:
        return None if value is None else orjson.loads(value)


class Base(DeclarativeBase):
    __table__: ClassVar[sa.Table]
    registry = registry(
        metadata=metadata, type_annotation_map={str: sa.Text, float: sa.Double, Literal: sa.Text}
    )

    @classmethod
    def columns(cls, names: Iterable[str]) -> list[sa.Column[Any]]:
        """For a query whose rows fill a class that has fields of the same names."""
        return [cls.__table__.c[name] for name in names]


orm = SQLAlchemy(model_class=Base)

# mypy cannot follow a class that is made at run time.
if TYPE_CHECKING:
    Model = Base
else:
    Model = orm.Model


def partial_index(name: str | None, column: str, where: str, unique: bool = False) -> sa.Index:
    condition = sa.text(where)
    return sa.Index(name, column, unique=unique, sqlite_where=condition, postgresql_where=condition)
