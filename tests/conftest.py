import gc
import os
import shutil
import sys
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests import servers, shortcuts
from tests.processes import Host
from tests.servers import Postgres, Redis, Smtp, program
from tests.world import World

# As in the command: idle BLAS threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Python's container images set this, and then each process would compile lamapost again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

SLOW_FIXTURES = {"make_host", "browser", "postgres", "redis", "dovecot"}


def pytest_addoption(parser):
    parser.addoption("--database", choices=["sqlite", "postgresql"], default="sqlite")


def pytest_itemcollected(item):
    """A test is slow if its fixtures show it. Any other slow test is marked by hand."""
    given = item.callspec.params if hasattr(item, "callspec") else {}
    if SLOW_FIXTURES.intersection(item.fixturenames) or given.get("each_database") == "postgresql":
        item.add_marker("slow")


def _is_quick(item):
    return not item.get_closest_marker("slow") and item.config.getoption("database") == "sqlite"


def pytest_runtest_setup(item):
    servers.in_quick_test = _is_quick(item)


def pytest_collection_modifyitems(config, items):
    # Files that start processes go first, so that short ones can fill the gaps at the end.
    slow = {item.path for item in items if "make_host" in item.fixturenames}
    items.sort(key=lambda item: item.path not in slow)
    if config.getoption("database") == "postgresql":
        config.hook.pytest_deselected(items=[i for i in items if not _takes_either_database(i)])
        items[:] = filter(_takes_either_database, items)


def _takes_either_database(item):
    """A test with no site, or with a PostgreSQL of its own, would only run the same way again."""
    names = item.fixturenames
    return "_make" in names and not any(
        name.endswith(("postgres", "each_database")) for name in names
    )


def pytest_configure():
    gc.set_threshold(100_000, 20)


def pytest_collection_finish():
    # What has been imported stays, so the collector need not walk through it again and again.
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and (os.environ.get("CI") or _is_quick(item)):
        report.outcome, report.longrepr = "failed", f"This may not be skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _shortcuts():
    with pytest.MonkeyPatch.context() as patch:
        shortcuts.hash_passwords_cheaply(patch)
        shortcuts.compile_routes_once(patch)
        shortcuts.migrate_empty_databases_once(patch)
        shortcuts.reflect_each_schema_once(patch)
        shortcuts.compile_statements_once(patch)
        shortcuts.skip_syncing_files(patch)
        shortcuts.parse_mail_headers_once(patch)
        yield


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def each_database(request, tmp_path):
    """The URL of an empty database. The test runs on both kinds, whatever --database says."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture
def smtp():
    with Smtp() as server:
        yield server


@pytest.fixture(scope="module")
def browser(request):
    """Headless Chromium. While Playwright runs, this thread can start no other event loop."""
    from playwright.sync_api import sync_playwright

    path = program(getattr(request.module, "BROWSER", "chromium-headless-shell"))
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    quiet += getattr(request.module, "BROWSER_FLAGS", [])
    with (
        sync_playwright() as driver,
        closing(driver.chromium.launch(executable_path=path, args=quiet)) as started,
    ):
        yield started


@pytest.fixture(scope="session")
def _migrated(request, tmp_path_factory):
    """The settings of an empty site, whose database each World starts from a copy of."""
    given = {}
    if request.config.getoption("database") == "postgresql":
        given["database_url"] = request.getfixturevalue("postgres").new_database()
    with closing(World(tmp_path_factory.mktemp("migrated"), **given)) as world:
        return world.site.settings


@pytest.fixture
def _make(request, tmp_path):
    """Builds on the database that --database names, unless the settings name one."""
    numbers = count()
    with ExitStack() as stack:

        def make(kind, given, like=None):
            folder = tmp_path / f"site{next(numbers)}"
            if "database_url" in given:
                pass
            elif request.config.getoption("database") == "postgresql":
                postgres = request.getfixturevalue("postgres")
                given["database_url"] = postgres.new_database(like and like.database_url)
                stack.callback(postgres.drop_database, given["database_url"])
            elif like:
                folder.mkdir(mode=0o700)
                shutil.copy(like.data_dir / "lamapost.sqlite3", folder)
            return stack.enter_context(kind(folder, **given))

        yield make


@pytest.fixture
def make_world(_make, _migrated):
    return lambda **given: _make(lambda *a, **k: closing(World(*a, **k)), given, _migrated)


@pytest.fixture
def make_host(_make):
    return lambda **given: _make(Host, given)


@pytest.fixture
def world(make_world):
    return make_world()


@pytest.fixture
def host(make_host):
    return make_host()


@pytest.fixture
def quick_host(tmp_path):
    """A Host on SQLite that does not make its test slow: for `call`, which starts no process."""
    with Host(tmp_path / "site") as made:
        yield made


@pytest.fixture
def anna(world):
    return world.player("anna", mail=True)


@pytest.fixture
def hide(world):
    return world.player("hide", mail=True)


@pytest.fixture(autouse=True)
def _seeded_deals(request, monkeypatch):
    """A test gets the same deals on every run, in this process and in those that it starts."""
    monkeypatch.setenv("SEED_OF_DEALS", request.node.name)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).with_name("seeded")), prepend=os.pathsep)
    with shortcuts.seeded_deals(request.node.name):
        yield
