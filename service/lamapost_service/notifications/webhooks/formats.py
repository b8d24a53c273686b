"""The request that carries a delivery: its body in the webhook's format, and its signature."""

import base64
import hmac
import html
import re
from typing import NamedTuple

import orjson

from lamapost_service.accounts import mail_tokens
from lamapost_service.errors import ServiceError
from lamapost_service.games import tables, views
from lamapost_service.i18n.languages import N_
from lamapost_service.notifications.narration import Narrator, say
from lamapost_service.notifications.story import Story
from lamapost_service.notifications.webhooks import deliveries, subscriptions
from lamapost_service.notifications.webhooks.deliveries import Sendable
from lamapost_service.site import Site

_JSON = {"Content-Type": "application/json"}
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]")
_DISCORD_NO_PREVIEWS = 1 << 2
# Escaping can double it, and Discord takes 2,000 characters. ntfy takes 4,096 bytes.
_MOST_CHARACTERS = 900
_SAID_ONCE = ("your_turn", "reminder")


class Request(NamedTuple):
    headers: dict[str, str]
    body: bytes
    # The ids of other deliveries that it carries too.
    along: list[str]


def request(site: Site, delivery: Sendable, now: float) -> Request:
    along: list[Sendable] = []
    if delivery.format == "json":
        owner = {"id": delivery.owner_id, "name": delivery.owner_name}
        headers, body = _JSON, orjson.dumps({**delivery.event, "owner": owner})
    else:
        text, along = _with_backlog(site, delivery, now)
        page, *others = {_page(site, each) for each in (delivery, *along)}
        link = mail_tokens.base_url(site) + ("/" if others else page)
        headers, body = _CHATS[delivery.format](text, link)
    # As the Standard Webhooks specification has it.
    content = f"{delivery.id}.{int(now)}.".encode() + body
    signature = hmac.digest(subscriptions.key(site, delivery.webhook_id), content, "sha256")
    signed = {
        **headers,
        "User-Agent": "lamapost",
        "webhook-id": delivery.id,
        "webhook-timestamp": str(int(now)),
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    return Request(signed, body, [each.id for each in along])


def _page(site: Site, delivery: Sendable) -> str:
    game = delivery.event["game"]
    if game and delivery.event.get("match_label"):
        return f"/matches/{tables.look_at(site, game).match_id}"
    return f"/games/{game}" if game else "/"


def url(delivery: Sendable) -> str:
    """With no version Discord answers as its sixth, whose `Retry-After` is in milliseconds."""
    if delivery.format != "discord":
        return delivery.url
    return re.sub(r"^(\w+://[^/?#]+/api)(/v[67])?/webhooks/", r"\1/v10/webhooks/", delivery.url)


def _with_backlog(site: Site, delivery: Sendable, now: float) -> tuple[str, list[Sendable]]:
    """Chats count messages, so a backlog sent one by one would run into their limit again."""
    lines, along = [_sentence(site, delivery)], []
    for late in deliveries.backlog(site, delivery, now):
        line = _sentence(site, late)
        if line not in lines or late.event["type"] not in _SAID_ONCE:
            if len("\n".join([*lines, line])) > _MOST_CHARACTERS:
                break
            lines.append(line)
        along.append(late)
    return "\n".join(lines), along


def _sentence(site: Site, delivery: Sendable) -> str:
    """Others may read it, so it shows no held card."""
    event = delivery.event
    if event["type"] == "test":
        return say(delivery.locale, N_("This webhook works."))
    try:
        view = views.get(site, delivery.owner_id, event["game"])
    except ServiceError:
        # The game is private, and the owner has given up their seat.
        return Narrator(delivery.locale, None).event(event)
    narrator = Narrator(delivery.locale, view, personal=False)
    text = narrator.event(event)
    if view["match"] and event["type"] == "your_turn":
        table = tables.look_at(site, view["id"])
        waiting = table.waiting_for(delivery.owner_id) or [table.board(view["id"])]
        text = narrator.rounds_wait([each.label for each in waiting])
    elif event["type"] == "round_ended":
        story = Story(delivery.locale, tables.look_at(site, view["id"]), None)
        its = (view["id"], event["result"]["round"])
        text = next(each.text for each in story.endings() if (each.board.id, each.round) == its)
    elif event["type"] == ("match_finished" if view["match"] else "game_finished"):
        result = Story(delivery.locale, tables.look_at(site, view["id"]), None).result()
        text = result.text if result else text
    elif view["match"] and event["type"] == "action":
        text = f"[{view['match']['label']}] {text}"
    return f"{view['name']}: {text}"


def _no_mentions(text: str) -> str:
    return text.replace("@", "@\N{ZERO WIDTH SPACE}")


def _discord(text: str, link: str) -> tuple[dict[str, str], bytes]:
    plain = _DISCORD_MARKUP.sub(r"\\\g<0>", _no_mentions(text))
    quiet = {"allowed_mentions": {"parse": []}, "flags": _DISCORD_NO_PREVIEWS}
    return _JSON, orjson.dumps({"content": f"{plain}\n{link}", **quiet})


def _slack(text: str, link: str) -> tuple[dict[str, str], bytes]:
    plain = html.escape(_no_mentions(text), quote=False)
    quiet = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    return _JSON, orjson.dumps({"text": f"{plain}\n{link}", **quiet})


def _ntfy(text: str, link: str) -> tuple[dict[str, str], bytes]:
    headers = {"Content-Type": "text/plain; charset=utf-8", "Title": "lamapost", "Click": link}
    return headers, text.encode()


_CHATS = {"discord": _discord, "slack": _slack, "ntfy": _ntfy}
