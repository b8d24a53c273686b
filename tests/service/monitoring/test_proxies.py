import pytest
from flask import request


@pytest.mark.parametrize(
    ("settings", "peer", "seen"),
    [
        ({"base_url": "https://lamapost.test"}, "127.0.0.1", "192.0.2.2"),
        ({"base_url": "https://lamapost.test"}, "::ffff:127.0.0.1", "192.0.2.2"),
        ({"base_url": "https://lamapost.test"}, "192.0.2.7", "192.0.2.7"),
        ({"base_url": "https://lamapost.test", "proxies": 0}, "127.0.0.1", "127.0.0.1"),
        ({}, "127.0.0.1", "127.0.0.1"),
    ],
)
def test_an_https_site_believes_a_proxy_on_its_own_machine(make_world, settings, peer, seen):
    app = make_world(**settings).app
    app.add_url_rule("/seen", "seen", lambda: request.remote_addr)
    sent = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": "192.0.2.1, 192.0.2.2"}
    assert app.test_client().get("/seen", environ_base=sent).text == seen
