"""A site in which every kind of page has something to show."""

import sqlalchemy as sa

from lamapost_service.results import reviews
from lamapost_service.store.models import WebhookRow
from tests.oauth_apps import App
from tests.service.web.surfing import Surfer, link
from tests.world import BASE_URL

MARKUP = "<img src=x onerror=alert(1)>\"'&"


def quit_to_the_end(world, game, *players):
    """The shortest whole game. Gives the first player's last view."""
    while (view := players[0].view(game))["status"] == "active":
        players[view["to_move"]].move(game, {"type": "quit"})
    world.work()
    return view


def match_of(player, game):
    return player.get(f"/matches/{player.view(game)['match']['id']}")


def tour(world, anna, hide):
    """The address of each page, by name, for anna. Those of links need no sign-in."""
    marta = world.player("Marta")
    finished = world.game(anna, hide, marta, name="Winter cup", rated=True)
    quit_to_the_end(world, finished, anna, hide, marta)

    running = world.game(anna, hide, "easy", "steady", name="Friday llamas")
    while not (view := anna.view(running))["rounds"] or not view["you"]["legal_actions"]:
        action = {"type": "draw" if view["rounds"] else "quit"}
        (anna, hide)[view["to_move"]].move(running, action)
        world.work()
    hide.post(f"/games/{running}/messages", {"text": "Who has all the llamas?"})
    handed = world.game(anna, hide, marta, "easy", "easy", "steady", name="Six at the table")
    anna.put(f"/games/{handed}/stand-in", {"active": True})
    world.work()

    playing = world.game(anna, hide, marta, name="Five at once", rounds_at_once=5, routine=True)
    match = match_of(anna, playing)
    quit_to_the_end(world, playing, anna, hide, marta)
    ended = match_of(anna, world.game(anna, hide, rounds_at_once=2, rated=True))
    for each in ended["games"]:
        quit_to_the_end(world, each["id"], anna, hide)
        _reviewed(world, anna, each["id"])

    guest = "guest@example.org"
    waiting = anna.create({"email": guest}, {"open": True}, hide, name="Cousins")
    club = anna.post("/leagues", {"name": "Club nights", "members": [{"email": guest}]})
    anna.post("/tokens", {"label": "my client"})
    app = App(world.http, client_name="A chat bot with a long name for Friday llamas")
    app.link(Surfer(world).sign_in(anna), "play account")
    # It is off, so that nothing is sent.
    hook = {"id": "hook", "player_id": anna.id, "url": "", "format": "json", "created_at": 0}
    world.site.db.execute(sa.insert(WebhookRow).values(disabled_at=1, **hook))
    of_game = {"game_id": running, "turn": view["turn"]}
    return {
        "home": "/",
        "table": f"/games/{running}",
        "handed": f"/games/{handed}",
        "waiting": f"/games/{waiting}",
        "organising": f"/games/{world.game(anna, hide, marta, seated=False)}",
        "invited": f"/games/{hide.create(anna, name='Rainy Sunday')}",
        "lobby": f"/games/{marta.create({'open': True}, visibility='public')}",
        "watching": f"/games/{world.game(hide, marta, visibility='public')}",
        "cancelling": f"/games/{waiting}/cancel",
        "finished": f"/games/{finished}",
        "replay": f"/games/{finished}/replay?turn=5",
        "review": _reviewed(world, anna, finished),
        "history": f"/games/{finished}/history?round=1",
        "deal": f"/games/{finished}/deal",
        "match": f"/matches/{match['id']}",
        "round": f"/games/{match['games'][1]['id']}",
        "round over": f"/games/{playing}",
        "deals": f"/games/{playing}/deal",
        "match over": f"/matches/{ended['id']}",
        "match review": f"/matches/{ended['id']}/review",
        "new": "/games/new",
        "live table": f"/games/{anna.create({'open': True}, 'easy', live=True)}",
        "daily": "/daily",
        "own page": f"/players/{anna.id}",
        **_leagues(world, anna, hide, marta),
        "players": "/players",
        "search": "/players?q=a",
        "player": f"/players/{hide.id}",
        "settings": "/settings",
        "notifications": "/settings/notifications",
        **{part: f"/settings/{part}" for part in ("mail", "away", "programs", "account")},
        **{name: f"/{name}" for name in ("rules", "login", "sign-up", "forgot")},
        "webhook": "/settings/programs/webhooks/hook",
        "consent": app.consent_url("play account").removeprefix(BASE_URL),
        "device": "/device",
        "device consent": app.start_device()["verification_uri_complete"].removeprefix(BASE_URL),
        "turn": link(world, "turn", anna, **of_game) + "?action=draw",
        "passed": link(world, "turn", anna, game_id=finished, turn=1),
        "back": link(world, "back", anna, game_id=handed),
        "invitation": link(world, "invitation", game_id=waiting, address=guest),
        "invitation, signed in": link(
            world, "invitation", game_id=hide.create({"email": guest}), address=guest
        ),
        "league invitation": link(world, "league-invitation", league_id=club["id"], address=guest),
        "unsubscribe": link(world, "unsubscribe", anna, **of_game),
        "welcome": link(world, "welcome", address=guest),
        **{
            purpose: link(world, purpose, anna, address=anna.email)
            for purpose in ("confirm", "add-address", "sign-in", "reset", "delete")
        },
    }


def _leagues(world, anna, hide, marta):
    people = [{"player_id": each.id} for each in (anna, hide, marta)]
    plan = {"visibility": "public", "game": {"rounds_at_once": 1}}
    plan["members"] = [*people, {"email": "nuria@example.org", "name": "Núria"}]
    league = "/leagues/" + anna.post("/leagues", {"name": "Winter league", **plan}, 201)["id"]
    for member in (hide, marta):
        member.post(f"{league}/join")
    (table,) = anna.post(f"{league}/start")["tables"]
    by_id = {each.id: each for each in (anna, hide, marta)}
    quit_to_the_end(world, table["game"], *map(by_id.get, table["players"]))
    invited = hide.post("/leagues", {"name": "Spring league", **plan}, 201)["id"]
    return {
        "leagues": "/leagues",
        "new league": "/leagues/new",
        "league": league,
        "members": f"{league}/members",
        "invited to a league": f"/leagues/{invited}",
    }


def _reviewed(world, player, game):
    reviews.make(world.site, game, player.view(game)["you"]["seat"])
    return f"/games/{game}/review"
