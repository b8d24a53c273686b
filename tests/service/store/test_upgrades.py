"""Released databases, upgraded where they lie.

The `in-flight` fixture was made by 1.0.0 with its workers stopped: it has jobs of every kind,
requests that carried an Idempotency-Key, and the token of a mail that was sent.
"""

import json
import math

import pytest
import sqlalchemy as sa
from alembic import op
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext

from lamapost_service.config.settings import SetupError
from lamapost_service.games import feed
from lamapost_service.incoming_mail.receiving import receive
from lamapost_service.maintenance import game_checks, setup
from lamapost_service.store import migrations
from lamapost_service.store.models import (
    DeliveryRow,
    EventRow,
    GameRow,
    JobRow,
    PlayerRow,
    WebhookRow,
)
from tests.fixtures import make, stored
from tests.receivers import Receiver
from tests.service.store.test_migrations import without_additions

IN_FLIGHT = "in-flight-1.0.0.sqlite3.gz"
DATABASES = [f"{v}.{kind}.gz" for v in stored.RELEASES for kind in ("backup", "sqlite3")]
BEFORE_BOARDS = [IN_FLIGHT, *(name for name in DATABASES if name.startswith(("1.0.", "1.1.")))]
# The tests of views hold what these tables mean. Here their rows are counted.
RESHAPED = ("games", "seats", "matches", "events", "rating_changes", "jobs")
RESHAPED += ("league_members", "site_invitations")
NOW_CHANNELS = ("hooked", "has_push")
SAME_COUNTS = {
    "players WHERE hooked": "players WHERE CAST(channels AS TEXT) LIKE '%webhook%'",
    "games": "boards",
    "seats": "seats JOIN boards ON table_id = game_id",
    "events": "events",
    "seats WHERE state = 'invited'": "invitations WHERE game_id IS NOT NULL AND state = 'sent'",
    "rating_changes": "rating_changes JOIN boards ON table_id = game_id",
    "jobs WHERE kind <> 'tick'": "jobs WHERE kind <> 'tick'",
}
THEN = json.loads((stored.FOLDER / "in-flight-1.0.0.json").read_text())


@pytest.fixture
def old_site(make_world, tmp_path):
    """Gives a world whose database holds a fixture as its release left it."""

    def old_site(fixture, **settings):
        world = make_world(secret_key=make.KEY, webhook_allow="127.0.0.0/8", **settings)
        stored.install(fixture, world.site, tmp_path)
        return world

    return old_site


@pytest.fixture
def on_sqlite(old_site, tmp_path):
    return old_site(IN_FLIGHT, database_url=f"sqlite:///{tmp_path}/site.sqlite3")


def every_row(world, like=None):
    """By table. With `like`, only the tables and columns that it has."""
    tables = sa.MetaData()
    with world.site.db.read() as connection:
        tables.reflect(connection)
        columns = {name: table.c.keys() for name, table in tables.tables.items()}
        columns["players"] = [name for name in columns["players"] if name not in NOW_CHANNELS]
        columns = {name: rows[0] for name, rows in like.items()} if like else columns
        return {
            name: (
                names,
                sorted(map(repr, connection.execute(sa.select(*tables.tables[name].c[*names])))),
            )
            for name, names in columns.items()
            if name != "alembic_version"
        }


@pytest.mark.parametrize("fixture", [name for name in DATABASES if name not in BEFORE_BOARDS])
def test_a_database_with_boards_opens_with_every_row(old_site, fixture):
    world = old_site(fixture)
    before = every_row(world)
    setup.open_database(world.site, migrate=True)
    assert list(game_checks.faults(world.site, now=math.inf)) == []
    assert every_row(world, like=before) == before


@pytest.mark.parametrize("fixture", BEFORE_BOARDS)
def test_an_upgrade_keeps_every_row_of_every_table(old_site, fixture):
    world = old_site(fixture)
    # An upgrade takes players' names out of deliveries, and must keep all the rest of them.
    for row in world.rows(sa.select(DeliveryRow.id, DeliveryRow.event)):
        nameless = feed.without_names(row.event)
        world.site.db.execute(sa.update(DeliveryRow).filter_by(id=row.id).values(event=nameless))
    before = {name: rows for name, rows in every_row(world).items() if name not in RESHAPED}
    counts = [world.rows(sa.text(f"SELECT count(*) FROM {old}")) for old in SAME_COUNTS]
    setup.open_database(world.site, migrate=True)
    assert migrations.is_current(world.site.db)
    after = [world.rows(sa.text(f"SELECT count(*) FROM {new}")) for new in SAME_COUNTS.values()]
    assert after == counts
    assert list(game_checks.faults(world.site, now=math.inf)) == []
    assert every_row(world, like=before) == before


@pytest.mark.parametrize("version", stored.RELEASES)
def test_an_upgrade_keeps_every_view(old_site, version):
    world, then = old_site(f"{version}.backup.gz"), stored.read_json(f"{version}.json.gz")
    world.now = then["now"]
    setup.open_database(world.site, migrate=True)
    assert without_additions(make.views(world), then["views"]) == then["views"]


@pytest.mark.parametrize("fixture", ["1.1.0.backup.gz", "1.1.0.sqlite3.gz"])
def test_an_upgrade_keeps_every_member_and_whom_each_invitation_names(old_site, fixture):
    world = old_site(fixture)

    def rows(sql):
        return [tuple(row) for row in world.rows(sa.text(sql))]

    listed = "SELECT id, league_id, position, state, player_id FROM league_members ORDER BY id"
    members = rows(listed)
    guests = rows("SELECT guest FROM seats UNION ALL SELECT guest FROM league_members")
    given = [json.loads(guest) for (guest,) in guests if guest]
    asked = {(each["email"], each.get("name"), each["locale"]) for each in given}
    asked |= set(rows("SELECT address, name, locale FROM site_invitations"))
    setup.open_database(world.site, migrate=True)
    assert members and rows(listed) == members
    assert asked and asked <= set(rows("SELECT email, name, locale FROM invitations"))


def test_an_upgrade_makes_seat_0_the_organiser(old_site):
    world = old_site(IN_FLIGHT)
    setup.open_database(world.site, migrate=True)
    games = world.client(THEN["token"]).get("/games")["items"]
    assert games and all(view["organiser"] == view["seats"][0]["player_id"] for view in games)


def test_what_was_under_way_goes_on_after_an_upgrade(old_site):
    world, mailed = old_site(IN_FLIGHT), THEN["mailed"]
    setup.open_database(world.site, migrate=True)
    world.now, anna = THEN["now"], world.client(THEN["token"])

    for sent in THEN["requests"]:
        again = anna.send("POST", sent["path"], sent["body"], {"Idempotency-Key": sent["key"]})
        assert (again.json()["id"], again.headers["Idempotent-Replayed"]) == (sent["id"], "true")

    with Receiver() as receiver:
        world.site.db.execute(sa.update(WebhookRow).values(url=receiver.url))
        world.work()
    assert sorted(each.json["type"] for each in receiver.got) == ["message", "test"]
    assert not world.rows(sa.select(JobRow).where(JobRow.attempts > 0))
    assert {mail["X-Lamapost-Kind"] for mail in world.mails()} >= {"invitation", "result", "answer"}
    assert len(anna.get("/leaderboard")["items"]) == 2
    assert anna.view(THEN["bot_to_move"])["history"][-1]["by"] == "bot"

    reply = f"From: {mailed['to']}\nTo: {mailed['reply_to']}\nMessage-ID: <1@example.org>\n\ndraw\n"
    receive(world.site, reply.encode(), world.now)
    assert [move["type"] for move in anna.view(mailed["game"])["history"]] == ["draw"]


def test_an_upgrade_that_fails_halfway_leaves_the_database_as_it_was(old_site, monkeypatch):
    world = old_site(IN_FLIGHT)
    before = every_row(world)
    monkeypatch.setattr(op, "create_table", lambda *_, **__: op.execute("SELECT no_such_thing"))
    with pytest.raises(SetupError, match="no_such_thing"):
        setup.open_database(world.site, migrate=True)
    assert every_row(world) == before
    monkeypatch.undo()
    setup.open_database(world.site, migrate=True)
    assert migrations.is_current(world.site.db)


def test_rebuilding_a_table_on_sqlite_keeps_the_rows_that_point_at_it(on_sqlite):
    setup.open_database(on_sqlite.site, migrate=True)
    with migrations.changing_tables(on_sqlite.site.db) as connection:
        changes = Operations(MigrationContext.configure(connection))
        with changes.batch_alter_table("webhooks", recreate="always"):
            pass
    assert len(on_sqlite.rows(sa.select(DeliveryRow))) == 1
    # Foreign keys hold again afterwards.
    on_sqlite.site.db.execute(sa.delete(WebhookRow))
    assert on_sqlite.rows(sa.select(DeliveryRow)) == []


def test_a_change_that_leaves_rows_pointing_at_nothing_is_undone(on_sqlite):
    setup.open_database(on_sqlite.site, migrate=True)
    with (
        pytest.raises(SetupError, match=r"a row of (seats|boards) points at no row of games"),
        migrations.changing_tables(on_sqlite.site.db) as connection,
    ):
        connection.execute(sa.delete(GameRow))
    assert on_sqlite.rows(sa.select(GameRow))


def test_an_upgrade_finds_who_said_a_message_though_their_seat_has_changed_hands(old_site):
    world = old_site(IN_FLIGHT)
    said = "SELECT game_id, data FROM events WHERE type = 'message'"
    [(game, data)] = world.rows(sa.text(said))
    seat = {"game": game, "seat": json.loads(data)["seat"]}
    its = "WHERE game_id = :game AND seat = :seat"
    [(speaker,)] = world.rows(sa.text(f"SELECT player_id FROM seats {its}"), **seat)
    with world.site.db.write() as connection:
        other = "(SELECT max(id) FROM players WHERE id <> seats.player_id)"
        connection.execute(sa.text(f"UPDATE seats SET player_id = {other} {its}"), seat)
    setup.open_database(world.site, migrate=True)
    assert world.rows(sa.select(EventRow.player_id).filter_by(type="message")) == [(speaker,)]


def test_stored_look_alikes_stay_and_their_names_are_guarded(on_sqlite):
    with on_sqlite.site.db.write() as connection:
        twin = "UPDATE players SET name = 'аnnа', name_key = 'аnnа' WHERE name = 'hide'"
        assert connection.exec_driver_sql(twin).rowcount == 1
    setup.open_database(on_sqlite.site, migrate=True)
    assert {"anna", "аnnа"} <= {row.name for row in on_sqlite.rows(sa.select(PlayerRow.name))}
    on_sqlite.anyone.post("/players", {"name": "annа", "password": "a long password"}, 409)
