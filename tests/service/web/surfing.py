"""A browser with no script: it keeps cookies, and sends a form by pressing one of its buttons."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

import httpx

from lamapost_service.accounts import mail_tokens
from tests.clients import PASSWORD
from tests.world import BASE_URL


@dataclass
class Button:
    form: dict
    attributes: dict
    text: str = ""


@dataclass
class Page(HTMLParser):
    response: httpx.Response
    text: str = ""
    buttons: list = field(default_factory=list)
    links: list = field(default_factory=list)
    tags: list = field(default_factory=list)

    def __post_init__(self):
        super().__init__()
        self.status, self.path = self.response.status_code, self.response.url.path
        self.html = self.response.text
        self._form = self._button = self._select = None
        self.feed(self.html)
        self.text = " ".join(self.text.split())

    @property
    def actions(self):
        named = (each.attributes for each in self.buttons)
        return [each["value"] for each in named if each.get("name") == "action"]

    def find(self, tag, **wanted):
        return [has for name, has in self.tags if name == tag and wanted.items() <= has.items()]

    def handle_starttag(self, tag, attrs):
        has = dict(attrs)
        self.tags.append((tag, has))
        if tag == "form":
            self._form = {"action": has.get("action", ""), "fields": {}}
        elif tag == "a":
            self.links.append(has["href"])
        elif tag == "button":
            self.buttons.append(Button(self._form, has))
            self._button = self.buttons[-1]
        elif tag == "select":
            self._select = has["name"]
        elif tag == "option" and ("selected" in has or self._select not in self._form["fields"]):
            self._form["fields"][self._select] = has["value"]
        elif tag == "input" and "name" in has:
            if has.get("type") in ("checkbox", "radio") and "checked" not in has:
                return
            self._form["fields"][has["name"]] = has.get("value", "")

    def handle_endtag(self, tag):
        if tag == "button":
            self._button = None

    def handle_data(self, data):
        self.text += data
        if self._button:
            self._button.text += data


class Surfer:
    def __init__(self, world, base_url=BASE_URL):
        """With no `world`, `base_url` is that of a real server."""
        transport = httpx.WSGITransport(world.app) if world else httpx.HTTPTransport()
        self.http = httpx.Client(
            transport=transport, base_url=base_url, follow_redirects=True, timeout=90
        )

    def open(self, address, status=200, **options):
        return self._arrive(self.http.get(address, **options), status)

    def press(self, label, status=200, on=None, **typed):
        """`label` is a button's text or value. `on` is a page that was opened earlier."""
        page = on or self.page
        button = next(
            each
            for each in page.buttons
            if label in (each.text.strip(), each.attributes.get("value"))
        )
        own = (
            {button.attributes["name"]: button.attributes.get("value", "")}
            if "name" in button.attributes
            else {}
        )
        sent = button.form["fields"] | own | typed
        address = page.response.url.join(button.form["action"])
        return self._arrive(self.http.post(address, data=sent), status)

    def sign_in(self, player):
        self.open("/login?lang=en")
        self.press("Sign in", login=player.name, password=PASSWORD)
        return self

    def _arrive(self, response, status):
        self.page = Page(response)
        assert status in (None, response.status_code), f"{response.status_code} {self.page.text}"
        return self.page


def link(world, purpose, player=None, **about):
    mail_token = mail_tokens.MailToken(player and player.id, **about)
    return f"/{purpose}/{mail_tokens.issue(world.site, purpose, mail_token, 'a mail', world.now)}"
