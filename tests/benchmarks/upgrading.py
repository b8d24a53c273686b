"""A large database of release 1.1.0, made by copying its fixture's rows in SQL, and its upgrade."""

from math import ceil

import psutil
import sqlalchemy as sa

from lamapost_service.store import migrations
from tests.benchmarks.copying import peak_until
from tests.benchmarks.parts.stage import Stage, databases
from tests.fixtures import make, stored

_TABLES = (
    "leagues",
    "league_members",
    "matches",
    "games",
    "league_tables",
    "seats",
    "actions",
    "events",
    "rating_changes",
    "reviews",
    "jobs",
)
_OWN_TO_A_COPY = ("id", "game_id", "match_id", "league_id")


def run(report):
    """`lamapost migrate` on two sizes of a site that ran 1.1.0."""
    for name, postgres in databases():
        sizes = (1000, 10_000) if postgres else (10_000, 100_000)
        small, large = (
            _migrate(report, name, postgres, games) for games in report.size(sizes, (50, 100))
        )
        report.figure(f"{name}: memory, larger to smaller", large / small, "times", most=1.2)


def _migrate(report, name, postgres, games):
    with Stage(postgres) as stage:
        fill(stage.site, games, stage.host.folder)
        process = psutil.Process((started := stage.host.start("migrate", secret_key=make.KEY)).pid)
        peak = peak_until(started, lambda: process.status() == psutil.STATUS_ZOMBIE)
        seconds = sum(process.cpu_times()[:2])
        assert started.wait() == 0, stage.host.log()
    report.figure(f"{name}, {games:,} games: processor time", seconds, "s")
    report.figure(f"{name}, {games:,} games: the most memory", peak, "MB", most=250)
    return peak


def fill(site, games, scratch):
    """At least this many games. Half are rounds of matches, and two thirds have not ended."""
    stored.install("1.1.0.sqlite3.gz", site, scratch)
    with migrations.changing_tables(site.db) as connection:
        (found := sa.MetaData()).reflect(connection)
        originals = connection.scalar(sa.text("SELECT count(*) FROM games"))
        copies = sa.Table("copies", found, sa.Column("mark", sa.Text, primary_key=True))
        copies.create(connection)
        marks = [{"mark": f"{number:08x}"} for number in range(1, ceil(games / originals))]
        connection.execute(copies.insert(), marks)
        for table in map(found.tables.get, _TABLES):
            rows = sa.select(*(_copied(column, copies.c.mark) for column in table.c))
            rows = rows.select_from(copies.join(table, sa.true())).order_by(copies.c.mark)
            if table.name == "jobs":
                rows = rows.where(table.c.kind == "tick")
            connection.execute(table.insert().from_select(table.c.keys(), rows))
        copies.drop(connection)
    with site.db.read() as connection:
        chore = "PRAGMA wal_checkpoint(TRUNCATE)" if site.db.is_sqlite else "ANALYZE"
        connection.exec_driver_sql(chore)


def _copied(column, mark):
    if (column.table.name, column.name) == ("jobs", "id"):
        return "tick." + _copied(column.table.c.game_id, mark)
    if column.name in _OWN_TO_A_COPY:
        return mark + sa.func.substr(column, 9, type_=sa.Text)
    return column
