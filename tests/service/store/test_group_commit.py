"""Short transactions that queue on SQLite share a commit."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa
from flask import Flask

from lamapost_service.store import database
from lamapost_service.store.database import Database
from lamapost_service.store.prepared import Prepared
from tests.servers import eventually


@pytest.fixture
def db(tmp_path):
    made = Database(Flask(__name__), f"sqlite:///{tmp_path}/db")
    with made.write() as connection:
        connection.exec_driver_sql("CREATE TABLE rows (name)")
    yield made
    made.engine.dispose()


@pytest.fixture
def commits(db, monkeypatch):
    found, run = [], Prepared.run

    def counting(statement, *given):
        found.extend([statement] * (statement is database._COMMIT))
        return run(statement, *given)

    monkeypatch.setattr(Prepared, "run", counting)
    return found


def stored(db):
    with closing(sqlite3.connect(db.engine.url.database)) as other:
        return {name for (name,) in other.execute("SELECT name FROM rows")}


def queue_up(db, **steps):
    """Each adds its name and takes its step. `first` begins, and waits until the rest queue."""
    begun, after_commit = threading.Event(), {}

    def write(name):
        with db.write(short=True) as connection:
            connection.exec_driver_sql("INSERT INTO rows VALUES (?)", (name,))
            db.after_commit(lambda: after_commit.update({name: name in stored(db)}))
            if name == "first":
                begun.set()
                eventually(lambda: len(db._writers._queued) == len(steps) - 1, about="the queue")
            steps[name](connection)

    with ThreadPoolExecutor(len(steps)) as pool:
        outcomes = {"first": pool.submit(write, "first")}
        begun.wait(30)
        outcomes |= {name: pool.submit(write, name) for name in steps if name != "first"}
    failed = {name for name, outcome in outcomes.items() if outcome.exception()}
    assert after_commit == dict.fromkeys(steps.keys() - failed, True)
    assert stored(db) == steps.keys() - failed and not db.engine.pool.checkedout()
    return failed


def fine(connection):
    pass


def refuse(connection):
    raise ValueError


def test_they_share_one_commit_and_none_goes_on_before_it(db, commits):
    assert queue_up(db, first=fine, second=fine, third=fine) == set()
    assert len(commits) == 1


@pytest.mark.parametrize("name", ["first", "second"])
def test_a_fault_undoes_only_its_own_transaction(db, name):
    steps = dict.fromkeys(["first", "second", "third"], fine) | {name: refuse}
    assert queue_up(db, **steps) == {name}


def test_all_hear_of_a_commit_that_fails(db, monkeypatch):
    monkeypatch.setattr(database, "_COMMIT", Prepared(sa.text("COMMIT nothing")))
    assert queue_up(db, first=fine, second=fine) == {"first", "second"}


def test_all_hear_of_a_fault_that_rolls_everything_back_as_a_full_disk_does(db):
    def lose_all(connection):
        connection.exec_driver_sql("ROLLBACK")
        raise ValueError

    assert queue_up(db, first=fine, second=lose_all) == {"first", "second"}


def test_a_long_transaction_commits_the_open_group_before_it_begins(db):
    db._writers._queued.add("someone further back")

    def write():
        with db.write(short=True) as connection:
            connection.exec_driver_sql("INSERT INTO rows VALUES ('short')")

    with ThreadPoolExecutor(1) as pool:
        short = pool.submit(write)
        eventually(lambda: db._writers._group, about="the group")
        with db.write():
            short.result(30)
            assert stored(db) == {"short"}
