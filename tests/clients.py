"""A player who calls the API, in this process or over HTTP. Every answer is held to the spec."""

from urllib.parse import urlsplit

from tests import spec_check

PASSWORD = "a long password"
_QUIT = {"type": "quit"}


class Client:
    """`http` is an httpx client. Calls give the JSON body, and assert `status` (or any success)."""

    def __init__(self, http, token=None):
        self.http, self.token = http, token

    def send(self, method, path, body=None, headers=None, **options):
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        url = f"/api/v1{path}"
        response = self.http.request(
            method, url, json=body, headers=bearer | (headers or {}), **options
        )
        answer = response.json() if response.content else None
        kind = response.headers.get("Content-Type")
        spec_check.check(method, urlsplit(url).path, response.status_code, kind, answer)
        return response

    def call(self, method, path, body=None, status=None, **options):
        response = self.send(method, path, body, **options)
        assert response.status_code == status if status else response.is_success, response.text
        return response.json() if response.content else None

    def get(self, path, status=None, **params):
        return self.call("GET", path, status=status, params=params or None)

    def post(self, path, body=None, status=None, **options):
        return self.call("POST", path, body, status, **options)

    def put(self, path, body=None, status=None):
        return self.call("PUT", path, body, status)

    def patch(self, path, body=None, status=None):
        return self.call("PATCH", path, body, status)

    def delete(self, path, status=None):
        return self.call("DELETE", path, status=status)

    def sign_up(self, name, **more):
        made = self.post("/players", {"name": name, "password": PASSWORD, **more}, 201)
        self.token, self.name, self.id = made["token"], name, made["player"]["id"]
        self.email = more.get("email")
        return self

    def create(self, *opponents, **more):
        """Gives the game's id. An opponent is a Client, a bot's level, or as the API takes it."""
        seats = [
            {"player": o.name} if isinstance(o, Client) else {"bot": o} if isinstance(o, str) else o
            for o in opponents
        ]
        return self.post("/games", {"opponents": seats, **more}, 201)["id"]

    def view(self, game):
        return self.get(f"/games/{game}")

    def events(self, game, kind=None):
        found, page = [], {"next": ""}
        while (page := self.get(f"/games/{game}/events", after=page["next"]))["items"]:
            found += page["items"]
        return [event for event in found if kind in (None, event["type"])]

    def move(self, game, action=None, status=None, quitting=False):
        """Take `action`, or else the first legal one, or quit. Gives None if there is none."""
        view = self.view(game)
        if action is None:
            if not (legal := view["you"]["legal_actions"]):
                return None
            action = _QUIT if quitting and _QUIT in legal else legal[0]
        return self.post(f"/games/{game}/actions", {"turn": view["turn"], **action}, status)
