"""A chat bot through which a room plays. Usage: chat_bot.py SITE PORT WEBHOOK_URL

The room is the terminal: type `anna: link`, and then moves such as `anna: I'll play the 4`.
For a real one, replace `say` and the loop at the end. WEBHOOK_URL must lead to PORT.
It needs `pip install httpx standardwebhooks`.
"""

import sys
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
from standardwebhooks import Webhook, WebhookVerificationError

if len(sys.argv) != 4:
    sys.exit(__doc__)
SITE, PORT, WEBHOOK_URL = sys.argv[1:]
GRANT = "urn:ietf:params:oauth:grant-type:device_code"
server = httpx.get(f"{SITE}/.well-known/oauth-authorization-server").json()
about = {"client_name": "Llama chat", "grant_types": [GRANT]}
app = {"client_id": httpx.post(server["registration_endpoint"], json=about).json()["client_id"]}
apis, hooks, turns, asked, seen = {}, {}, {}, {}, set()
lock = threading.Lock()


def say(text):
    print(f"{text}\n", end="", flush=True)


def link(user):
    device = httpx.post(
        server["device_authorization_endpoint"], data=app | {"scope": "play"}
    ).json()
    # In a real room, send this to the user alone: whoever opens it links their own account.
    say(f"{user}, open {device['verification_uri_complete']}")
    form = app | {"grant_type": GRANT, "device_code": device["device_code"]}
    answer = {"error": "authorization_pending"}
    while answer.get("error") in ("authorization_pending", "slow_down"):
        device["interval"] += 5 if answer["error"] == "slow_down" else 0
        time.sleep(device["interval"])
        answer = httpx.post(server["token_endpoint"], data=form).json()
    if "error" in answer:
        return say(f"{user} is not linked: {answer['error']}")
    bearer = {"Authorization": f"Bearer {answer['access_token']}"}
    apis[user], key = httpx.Client(base_url=f"{SITE}/api/v1", headers=bearer), uuid.uuid4().hex
    wanted = {"url": f"{WEBHOOK_URL}/{key}", "events": ["your_turn", "message", "match_finished"]}
    hook = apis[user].post("/webhooks", json=wanted).json()
    if "secret" not in hook:
        return say(f"{user} gets no news: {hook['detail']}")
    hooks[key] = user, Webhook(hook["secret"])
    say(f"{user} is linked.")
    # A webhook tells only of the turns that come after it is made.
    for view in apis[user].get("/games", params={"turn": "mine"}).json()["items"]:
        queue(user, view["id"], view["match"])
    return None


def queue(user, game, match):
    with lock:
        turns.setdefault(user, {})[game] = match
        ask(user)


def ask(user):
    """Name the turn that has waited longest, which the user's next words are for."""
    before = asked.pop(user, None)
    for game, match in list(turns[user].items()):
        view = apis[user].get(f"/games/{game}").json()
        # The turn may have been taken since, here or on the site.
        if not (view.get("you") and view["you"]["legal_actions"]):
            del turns[user][game]
            continue
        asked[user] = game, view["turn"]
        if asked[user] != before:
            where = f" in round {match['label']}" if match else ""
            # The whole room reads this, so the hand stays behind a link.
            cards = f"Top card: {view['top_card']}. Your hand: {SITE}/games/{game}"
            say(f"{view['name']}: {user}, it is your turn{where}. {cards}")
        return


def move(user, words):
    api, (game, turn), text = apis[user], asked[user], {"text": words}
    meant = api.post(f"/games/{game}/interpret", json=text).json()
    act(user, api.get(f"/games/{game}").json() | {"turn": turn}, meant)
    # Words such as "A: draw, B: quit" have moves for several rounds of a match.
    for other in meant.get("other_games", []):
        view = api.get(f"/games/{other}").json()
        act(user, view, api.post(f"/games/{other}/interpret", json=text).json())
    ask(user)


def act(user, view, meant):
    if not (action := meant.get("action")):
        return
    letter = f"{view['match']['label']}: " if view["match"] else ""
    words = letter + " ".join(action.values())
    if not meant["sure"]:
        say(f"{user}, to make that move say: {words}")
        return
    answer = apis[user].post(f"/games/{view['id']}/actions", json=action | {"turn": view["turn"]})
    outcome = "done." if answer.is_success else answer.json()["detail"]
    say(f"{user}: {outcome} ({words})")


def sum_up(user, event):
    api, path = apis[user], f"/matches/{event['match']}"
    record = api.get(f"{path}/record").json()
    names = [seat["name"] for seat in record["rounds"][0]["seats"]]
    points = ", ".join(f"{name} {n}" for name, n in zip(names, record["points"], strict=True))
    say(f"{event['game_name']}: {' and '.join(event['winner_names'])} won. Points: {points}.")
    for ended in api.get(f"{path}/events", params={"types": "round_ended"}).json()["items"]:
        if (seat := ended["result"]["went_out"]) is not None:
            say(f"{names[seat]} went out in round {ended['match_label']}.")
    while (review := api.get(f"{path}/review", timeout=30)).status_code == 202:
        time.sleep(int(review.headers["Retry-After"]))
    if worst := max(review.json()["items"], key=lambda each: each["cost"], default=None):
        say(f"{user}, a lesson from round {worst['match_label']}: {worst['why']}")


def announce(user, event):
    if event["type"] == "message":
        say(f"{event['game_name']}: {event['name']} says {event['text']!r}")
    elif event["type"] == "match_finished":
        threading.Thread(target=sum_up, args=[user, event], daemon=True).start()
    else:
        queue(user, event["game"], event["match"])


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        try:
            user, webhook = hooks[self.path.rpartition("/")[2]]
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            event = webhook.verify(body, dict(self.headers))
        except (KeyError, ValueError, WebhookVerificationError):
            return self.send_error(404)
        # A delivery can come twice, and the table's news comes once for each linked player.
        if event["id"] not in seen:
            seen.add(event["id"])
            announce(user, event)
        self.send_response(204)
        return self.end_headers()


receiver = ThreadingHTTPServer(("127.0.0.1", int(PORT)), Receiver)
threading.Thread(target=receiver.serve_forever, daemon=True).start()
for line in sys.stdin:
    user, _, words = (part.strip() for part in line.partition(":"))
    if words == "link":
        threading.Thread(target=link, args=[user], daemon=True).start()
        continue
    with lock:
        if user in asked:
            move(user, words)
