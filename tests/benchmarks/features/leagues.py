"""A league's mail, its page and its lists."""

from tests.service.web.surfing import Surfer

from . import feature, fetching


def _club(world, size):
    return [world.player(f"member{n}", mail=True) for n in range(size)]


def _league(organiser, club, **more):
    members = [{"player_id": each.id} for each in club]
    body = {"name": "Winter", "visibility": "public", "members": members, **more}
    path = f"/leagues/{organiser.post('/leagues', body)['id']}"
    for each in club:
        each.http.post(f"/api/v1{path}/join", headers={"Authorization": f"Bearer {each.token}"})
    return path


@feature("a league of {}: a stage starts, with its mail", 40, growth=12)
def stage_mail(world, size):
    organiser, club = world.player("organiser"), _club(world, size)
    while True:
        path = _league(organiser, club)
        world.work()
        yield lambda path=path: (organiser.post(f"{path}/start"), world.work())
        organiser.post(f"{path}/cancel")
        world.now += 3600


@feature("a league of {}: its public page in stage 3", 40, same_statements=True)
def page(world, size):
    organiser, club = world.player("organiser"), _club(world, size)
    for each in club:
        each.patch("/me", {"mail": "none"})
    path = _league(organiser, club, stage_days=1, game={"rounds_at_once": 1})
    organiser.post(f"{path}/start")
    world.wait(2.5 * 24 * 3600)
    while True:
        yield fetching(Surfer(world).http, path)


@feature("a list of {} leagues", 20, same_statements=True)
def listing(world, size):
    organiser, club = world.player("organiser"), _club(world, 4)
    for _ in range(size):
        _league(organiser, club)
    while True:
        yield fetching(world.http, "/api/v1/leagues?limit=200", organiser.token)
