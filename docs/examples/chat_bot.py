"""A chat bot through which a room plays. Usage: chat_bot.py SITE PORT WEBHOOK_URL

The room is the terminal: type `anna: link`, `anna: play 4`, `anna: draw` or `anna: quit`.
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

SITE, PORT, WEBHOOK_URL = sys.argv[1:]
GRANT = "urn:ietf:params:oauth:grant-type:device_code"
server = httpx.get(f"{SITE}/.well-known/oauth-authorization-server").json()
about = {"client_name": "Llama chat", "grant_types": [GRANT]}
app = {"client_id": httpx.post(server["registration_endpoint"], json=about).json()["client_id"]}
apis, hooks, turns, seen = {}, {}, {}, set()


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
    wanted = {"url": f"{WEBHOOK_URL}/{key}", "events": ["your_turn", "message"]}
    hook = apis[user].post("/webhooks", json=wanted).json()
    if "secret" not in hook:
        return say(f"{user} gets no news: {hook['detail']}")
    hooks[key] = user, Webhook(hook["secret"])
    return say(f"{user} is linked.")


def move(user, action):
    event = turns[user]
    body = {"turn": event["turn"], **dict(zip(("type", "card"), action.split(), strict=False))}
    answer = apis[user].post(f"/games/{event['game']}/actions", json=body)
    say(f"{user}: done." if answer.is_success else f"{user}: {answer.json()['detail']}")


def announce(user, event):
    if event["type"] == "message":
        say(f"{event['game_name']}: {event['name']} says {event['text']!r}")
    else:
        turns[user] = event
        say(f"{event['game_name']}: {user}, it is your turn.")


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        try:
            user, webhook = hooks[self.path.rpartition("/")[2]]
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            event = webhook.verify(body, dict(self.headers))
        except (KeyError, ValueError, WebhookVerificationError):
            return self.send_error(404)
        # A delivery can come twice, and a message comes once for each linked player.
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
    elif user in turns:
        move(user, words)
