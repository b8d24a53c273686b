import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from lamapost_engine import replay
from lamapost_service.backups import save_and_restore
from lamapost_service.config.settings import SetupError
from lamapost_service.maintenance import setup
from lamapost_service.store import migrations
from lamapost_service.store.models import metadata
from tests.clients import PASSWORD
from tests.fixtures import make, stored
from tests.receivers import LOOPBACK, Receiver


@pytest.fixture
def site_on_each(make_world, each_database):
    return make_world(database_url=each_database, secret_key=make.KEY, webhook_allow=LOOPBACK)


def described(connection):
    """Unlike Alembic's comparison, this has primary keys and the conditions of indexes."""
    found = sa.inspect(connection)
    return {
        name: (
            found.get_pk_constraint(name),
            found.get_table_options(name),
            [
                (i["name"], {k: str(v) for k, v in i.get("dialect_options", {}).items()})
                for i in found.get_indexes(name)
            ],
        )
        for name in metadata.tables
    }


def test_the_migrations_give_exactly_the_schema(site_on_each):
    with site_on_each.site.db.write() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        migrated = described(connection)
        metadata.drop_all(connection)
        metadata.create_all(connection)
        assert migrated == described(connection)


def test_a_database_from_a_newer_version_is_refused(world):
    with world.site.db.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'later'")
    with pytest.raises(SetupError, match="newer lamapost"):
        setup.open_database(world.site, migrate=True)


def without_additions(new, old):
    """A later version may add fields to what it shows, and change none."""
    if isinstance(new, dict) and isinstance(old, dict):
        return {key: without_additions(new[key], old[key]) for key in old if key in new}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_additions, new, old))
    return new


@pytest.mark.parametrize("version", stored.RELEASES)
def test_every_released_database_opens_with_every_view_equal(site_on_each, tmp_path, version):
    world, backup = site_on_each, tmp_path / "backup"
    backup.write_bytes(stored.read(f"{version}.backup.gz"))
    then = stored.read_json(f"{version}.json.gz")
    world.now = then["now"]
    _, same_key = save_and_restore.restore(world.site, backup, replace=False)
    assert same_key and migrations.is_current(world.site.db)
    assert without_additions(make.views(world), then["views"]) == then["views"]

    logins = ({"login": name, "password": PASSWORD} for name in make.NAMES[:2])
    anna, hide = (world.client(world.anyone.post("/tokens", each)["token"]) for each in logins)
    games = {view["name"]: view for view in anna.get("/games")["items"]}
    statuses = {view["status"] for view in games.values()}
    assert statuses == {"waiting", "active", "finished", "cancelled"}
    with Receiver() as receiver:
        stored.redirect(world.site, receiver)
        assert world.finish(games["running"]["id"], anna, hide)["winners"]


def test_no_release_has_lost_its_fixtures():
    assert {"1.0.0", "1.1.0", "1.2.0"} <= set(stored.RELEASES)


@pytest.mark.parametrize("version", stored.RELEASES)
def test_every_released_record_replays_to_its_points(version):
    records = stored.read_json(f"{version}.records.json.gz")
    assert records
    for record in records:
        assert list(replay(record)[-1].points) == record["rounds"][-1]["points"]
