"""Statements that are compiled once behave as SQLAlchemy's own do, on both databases."""

import pytest
import sqlalchemy as sa

from lamapost_service.store import facts, libpq
from lamapost_service.store.database import AWAY
from lamapost_service.store.models import FactRow
from lamapost_service.store.prepared import Prepared, listed

AWKWARD = ["it's", '"', "a\\b", "100%", ":name", "$1", "?", "12", "null", "[1]", "🦙"]
NAMES = sa.select(FactRow.name)


@pytest.fixture
def db(world):
    for name in AWKWARD:
        facts.put(world.site.db, name, 1)
    return world.site.db


@pytest.mark.parametrize("name", AWKWARD)
def test_a_text_stays_text_whether_it_is_built_in_given_or_listed(db, name):
    assert db.rows(Prepared(NAMES.filter_by(name=name))) == [[name]]
    assert db.rows(Prepared(NAMES.filter_by(name=sa.bindparam("it"))), it=name) == [[name]]
    among = Prepared(NAMES.where(FactRow.name.in_(listed("all"))))
    assert db.rows(among, all=[name, "unknown"]) == [[name]]
    assert db.rows(among, all=[]) == []


def test_a_time_comes_back_to_the_last_digit(db):
    moment = 1799064000.1234567
    assert db.value(Prepared(sa.select(sa.bindparam("at", type_=sa.Double))), at=moment) == moment
    assert db.value(Prepared(sa.select(sa.literal(moment, sa.Double)))) == moment


def test_a_broken_constraint_is_an_integrity_error_and_undoes_its_transaction(db):
    insert = Prepared(FactRow.__table__.insert(), ["name", "value"])
    with pytest.raises(sa.exc.IntegrityError), db.write():
        for name in ("new", AWKWARD[0]):
            db.rows(insert, name=name, value=2)
    assert facts.get(db, "new") is None


def test_a_connection_runs_more_statements_than_it_keeps(db, monkeypatch):
    monkeypatch.setattr(libpq, "_MOST_PREPARED", 40)
    with db.keeping():
        for number in [*range(100), *range(100)]:
            assert db.value(Prepared(sa.select(sa.literal(number)))) == number


def test_a_connection_that_the_server_ends_is_replaced(make_world, postgres):
    db = make_world(database_url=postgres.new_database()).site.db
    facts.put(db, "kept", 1)
    with pytest.raises(AWAY), db.keeping():
        db.rows(Prepared(sa.text("SELECT pg_terminate_backend(pg_backend_pid())")))
    assert facts.get(db, "kept") == 1
