"""The pages that a player opens most."""

from itertools import count

from tests.service.web.surfing import Surfer

from . import feature, fetching


def _matches(world, size, turns):
    """Matches of four that the same people play, each some turns into its five rounds."""
    players = [world.player(name) for name in ("anna", "ben", "cleo", "dai")]
    ids = []
    for _ in range(size):
        game = world.game(*players, rounds_at_once=5, routine=True)
        ids.append(players[0].view(game)["match"]["id"])
    for _ in range(turns):
        for each in players:
            for view in each.get("/games?turn=mine&limit=200")["items"]:
                each.move(view["id"])
    return Surfer(world).sign_in(players[0]).http, ids, players


@feature("the home page with {} running matches", 50, share=0.25, same_statements=True)
def home(world, size):
    http, *_ = _matches(world, size, 0)
    while True:
        yield fetching(http, "/")


@feature("a match's page, of {} matches", 5, share=0.5, same_statements=True)
def match(world, size):
    """A page is drawn again after a move, so one round has changed each time."""
    http, ids, players = _matches(world, size, 1)
    for turn in count():
        rounds = players[0].get(f"/matches/{ids[0]}")["games"]
        running = [view["id"] for view in rounds if view["status"] == "active"]
        game = running[turn % len(running)]
        world.mover(game, *players).move(game)
        yield fetching(http, f"/matches/{ids[0]}")
