import threading
from contextlib import ExitStack

import pytest
from werkzeug.serving import make_server

from tests.service.web.surfing import Surfer

PHONE = {"viewport": {"width": 360, "height": 720}, "reduced_motion": "reduce"}


@pytest.fixture
def address(world):
    """The world, served on loopback, so that its pages can be set up with no waiting."""
    server = make_server("127.0.0.1", 0, world.app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture
def phone(world, browser, address):
    """Opens a page of the world on a player's phone. A script error or a dialog fails the test."""
    faults = []
    with ExitStack() as stack:

        def open_page(player, path, **options):
            context = stack.enter_context(browser.new_context(base_url=address, **PHONE | options))
            context.set_default_timeout(90_000)
            cookie = Surfer(world).sign_in(player).http.cookies["lamapost"]
            context.add_cookies([{"name": "lamapost", "value": cookie, "url": address}])
            page = context.new_page()
            page.on("pageerror", faults.append)
            page.on("dialog", faults.append)
            page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
            page.goto(path)
            return page

        yield open_page
    assert not faults
