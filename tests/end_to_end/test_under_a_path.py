"""A site under /llama, behind Debian's Caddy, which passes the path on or strips it."""

import re
import subprocess
from contextlib import ExitStack, closing
from urllib.parse import parse_qs, urljoin, urlsplit

import httpx
import pytest
import yaml

from tests.clients import PASSWORD, Client
from tests.end_to_end.test_deploy import OLD_CADDY
from tests.end_to_end.test_linked_apps import running
from tests.end_to_end.test_readme import blocks
from tests.oauth_apps import App
from tests.processes import LAMAPOST, end
from tests.servers import accepts, eventually, free_port, program
from tests.service.web.surfing import Page, Surfer
from tests.service.web.tour import tour
from tests.world import BASE_URL

(PASSING,) = blocks("docs/large-sites.md", "caddyfile")
STRIPPING = PASSING.replace("\treverse_proxy", "\turi strip_prefix /llama\n\treverse_proxy")
DISCOVERY = "/.well-known/oauth-authorization-server"


@pytest.fixture
def proxy(tmp_path):
    """Starts Caddy with a site's block, and gives its origin. Outside /llama it answers 418."""
    with ExitStack() as stack:

        def start(block, upstream):
            port = free_port()
            block = block.replace("example.org {", f"http://127.0.0.1:{port} {{\nbind 127.0.0.1")
            block = block.replace("127.0.0.1:8000", urlsplit(upstream).netloc)
            # In a route, directives run in the order written.
            head, matcher, rest = re.split(r"(\t@lamapost .*\n)", block)
            inside = rest.replace("@lamapost ", "")
            text = f"{head}{matcher}route @lamapost {{\n{inside}\nroute {{\nrespond 418\n}}\n}}\n"
            (tmp_path / "Caddyfile").write_text("{\nadmin off\n}\n" + text)
            command = [program(OLD_CADDY), "run"]
            caddy = subprocess.Popen(command, cwd=tmp_path, env={"HOME": tmp_path})
            stack.callback(end, caddy)
            eventually(lambda: accepts(port) or caddy.poll() is not None)
            origin = f"http://127.0.0.1:{port}"
            assert httpx.get(f"{origin}/login", trust_env=False, timeout=90).status_code == 418
            return origin

        yield start


@pytest.fixture
def world(make_world):
    return make_world(base_url=f"{BASE_URL}/llama")


def addresses_in(page):
    """Each that a browser may fetch, and whether it does so by GET with no more to it."""
    for _, attributes in page.tags:
        for name, value in attributes.items():
            if name in ("href", "src") or (value or "").startswith("/"):
                yield urljoin(str(page.response.url), value), name in ("href", "src")


def is_inside(address, base):
    onward = parse_qs(urlsplit(address).query).get("next", [])
    return address.startswith(f"{base}/") and all(each.startswith("/llama/") for each in onward)


def links_in(mail):
    parts = [part.get_content() for part in mail.walk() if part.get_content_maintype() == "text"]
    text = " ".join([*parts, str(mail["List-Unsubscribe"])])
    return set(re.findall(r"""https?://[^\s"<>]+""", text))


@pytest.mark.slow
def test_no_page_or_mail_leads_outside_the_path(world, anna, hide, address, proxy):
    paths = [path.removeprefix("/llama") for path in tour(world, anna, hide).values()]
    world.wait(600)
    mailed = {link for mail in world.mails() for link in links_in(mail)}
    assert mailed and all(is_inside(link, f"{BASE_URL}/llama") for link in mailed), mailed
    paths += [link.removeprefix(f"{BASE_URL}/llama") for link in sorted(mailed)]

    base = proxy(STRIPPING, address) + "/llama"
    for surfer in (Surfer(None, base).sign_in(anna), Surfer(None, base)):
        waiting, seen = [base + path for path in [*paths, "/docs"]], set()
        while waiting:
            asked = waiting.pop()
            # One of each kind is enough.
            if (kind := re.sub(r"=[^&]*|#.*", "", asked)) in seen:
                continue
            seen.add(kind)
            answer = surfer.http.get(asked)
            assert answer.status_code not in (404, 418, 500), asked
            assert all(is_inside(str(each.url), base) for each in (*answer.history, answer))
            if answer.headers["Content-Type"].startswith("text/html"):
                for found, is_link in addresses_in(Page(answer)):
                    assert is_inside(found, base), f"{found} on {asked}"
                    waiting += [found] * is_link
        assert f"{base}/static/style.css?v" in seen
        assert [cookie.path for cookie in surfer.http.cookies.jar] == ["/llama"]


def test_programs_mail_and_browsers_work_under_the_path(host, proxy, browser):
    origin = proxy(PASSING, host.url)
    base = f"{origin}/llama"
    host.settings |= {"base_url": f"{base}/", "proxies": 1}
    host.serve()
    eventually(lambda: f"Play:  {host.url}/llama/\n" in host.log())
    assert f"{base} reaches this site." in host.call("doctor").stdout

    surfer = Surfer(None, base)
    with closing(surfer.http) as http:
        spec = yaml.load(http.get("/openapi.yaml").text, yaml.CSafeLoader)
        assert urljoin(f"{base}/openapi.yaml", spec["servers"][0]["url"]) == base
        anna = Client(http).sign_up("anna", email="anna@example.org")
        game = play_by_the_links_in_mail(host, anna, base)

        app = App(http)
        assert app.server["issuer"] == base
        assert http.get(f"{origin}{DISCOVERY}/llama").json() == app.server
        surfer.open(app.consent_url())
        assert surfer.press("Sign in", login="anna", password=PASSWORD).actions == ["allow", "deny"]
        form = surfer.page.buttons[0].form
        sent = form["fields"] | {"action": "allow"}
        allowed = http.post(origin + form["action"], data=sent, follow_redirects=False)
        token = app.exchange(app.code_in(allowed.headers["Location"]))["access_token"]
        assert Client(http, token).get("/me")["name"] == "anna"

        use_a_browser(browser, base, anna, game)
        connect_a_bot(surfer, base)
    assert "Traceback" not in host.log()


def test_the_application_answers_with_the_path_and_without(world):
    for path in ("/llama/settings", "/settings"):
        assert world.http.get(path).headers["Location"] == "/llama/login?next=/llama/settings"


def play_by_the_links_in_mail(host, anna, base):
    def link_to(kind, part):
        mail = eventually(lambda: host.mails(kind))[0]
        assert all(is_inside(link, base) for link in links_in(mail))
        return min(link for link in links_in(mail) if part in link)

    reader = Surfer(None, base)
    reader.press(reader.open(link_to("confirm", "/confirm/")).buttons[0].text.strip())
    game = anna.create("steady")
    reader.open(link_to("turn", "action=quit"))
    turn = anna.view(game)["turn"]
    assert reader.press("quit").path.startswith("/llama/")
    assert anna.view(game)["turn"] > turn
    once = {"List-Unsubscribe": "One-Click"}
    assert reader.http.post(link_to("turn", "/unsubscribe/"), data=once).is_success
    return game


def use_a_browser(browser, base, anna, game):
    asked, faults = [], []
    # Against bots, the talk shows only once something has been said.
    anna.post(f"/games/{game}/messages", {"text": "Hello"})
    with browser.new_context() as context:
        context.set_default_timeout(90_000)
        context.on("request", lambda request: asked.append(request.url))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.goto(f"{base}/games/{game}")
        scope = page.evaluate("async () => (await navigator.serviceWorker.ready).scope")
        manifest = context.request.get(f"{base}/manifest.webmanifest").json()
        assert scope == urljoin(base, manifest["scope"]) == urljoin(base, manifest["start_url"])
        assert scope == f"{base}/"
        eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))

        page.fill("[name=login]", anna.name)
        page.fill("[name=password]", PASSWORD)
        page.press("[name=password]", "Enter")
        page.wait_for_url(f"{base}/games/{game}")
        page.get_by_label("Your message").fill("By the form")
        page.get_by_role("button", name="Say").click()
        page.get_by_text("By the form").first.wait_for()
        anna.post(f"/games/{game}/messages", {"text": "By the feed"})
        page.get_by_text("By the feed").first.wait_for()

        page.goto(f"{base}/docs")
        page.get_by_role("button", name="Authorize", exact=True).wait_for()
    assert not faults
    assert [url for url in asked if url.startswith("http") and not is_inside(url, base)] == []


def connect_a_bot(surfer, base):
    with running(LAMAPOST, "connect", "--url", base, "easy") as bot:
        surfer.open(bot.hear(rf"{base}/device\?user_code=\S+"))
        surfer.press("allow")
        bot.hear("Playing as anna")
