"""What grows with a player's games, through the API, a page or a command."""

from functools import partial
from itertools import repeat

from tests.service.web.surfing import Surfer
from tests.workers.running import lamapost

from . import feature, fetching


def _played(world, count):
    """A player whose games of one round are over. The stand-in has played them."""
    anna = world.player("anna")
    for _ in range(count):
        game = anna.create("steady", "easy", rounds_at_once=1)
        anna.put(f"/games/{game}/stand-in", {"active": True})
    world.work()
    return anna


def _api(world, size, path):
    return repeat(fetching(world.http, f"/api/v1{path}", _played(world, size).token))


@feature("the API's list of {} games", 20, same_statements=True)
def games(world, size):
    return _api(world, size, "/games?limit=200")


@feature("the API's list of {} matches", 20, same_statements=True)
def matches(world, size):
    return _api(world, size, "/matches?limit=200")


@feature("200 events of the feed, after {} games", 20, same_statements=True)
def feed(world, size):
    return _api(world, size, "/events?limit=200")


@feature("an export of {} games", 20, same_statements=True)
def export(world, size):
    return _api(world, size, "/me/export")


@feature("a player's page, after {} games", 20, same_statements=True)
def player(world, size):
    anna = _played(world, size)
    return repeat(fetching(Surfer(world).sign_in(anna).http, f"/players/{anna.id}"))


@feature("`lamapost check` on {} games", 20)
def check(world, size):
    _played(world, size)
    return repeat(partial(lamapost, world, "check"))


@feature("`lamapost backup` of {} games", 20)
def backup(world, size):
    _played(world, size)
    folder = world.site.settings.data_dir
    for n in range(1000):
        yield partial(lamapost, world, "backup", folder / f"{n}.backup")
