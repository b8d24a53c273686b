"""Everything that talks to Redis, against a real one with TLS and a private authority."""

import logging

import pytest
import trustme
from kombu.exceptions import OperationalError

from lamapost_service.common import limits
from lamapost_workers.background import broker
from lamapost_workers.doctor import processes
from tests.servers import Redis, eventually

pytestmark = pytest.mark.slow

AUTHORITY = trustme.CA()


@pytest.fixture
def roots(tmp_path):
    AUTHORITY.cert_pem.write_to_path(tmp_path / "roots.pem")
    return tmp_path / "roots.pem"


@pytest.fixture
def make_redis(tmp_path):
    def make(name="127.0.0.1"):
        AUTHORITY.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(tmp_path / "own")
        return Redis(tmp_path / "own")

    return make


@pytest.fixture(autouse=True)
def no_rest(monkeypatch):
    monkeypatch.setattr(limits, "_REDIS_REST_SECONDS", 0)


def counts_in_redis(site):
    site.limits.spend("requests", "anna")
    return not site.limits.fallen_back


def findings(site):
    return [" ".join(map(str, each)) for each in processes.broker(site)]


@pytest.mark.parametrize(
    ("name", "query", "cause"),
    [
        ("127.0.0.1", "", "unable to get local issuer"),
        ("127.0.0.1", "?ssl_cert_reqs=optional", "unable to get local issuer"),
        ("redis.example.org", "?ssl_ca_certs={}", "address mismatch"),
    ],
)
def test_a_stranger_or_another_name_is_refused_everywhere(
    make_world, make_redis, roots, caplog, name, query, cause
):
    with make_redis(name) as redis:
        site = make_world(broker_url=redis.url + query.format(roots), rate_limits="on").site
        with broker.connect(site) as app, pytest.raises(OperationalError, match=cause):
            broker.send(app, "tick", "id")
        (found,) = findings(site)
        assert cause in found and "ssl_ca_certs" in found
        assert not counts_in_redis(site)
        assert "rate limits fall back" in caplog.text


@pytest.mark.parametrize(
    "query",
    ["", "?ssl_ca_certs={}", "?ssl_cert_reqs=CERT_REQUIRED&ssl_ca_certs={}", "?ssl_cert_reqs=none"],
)
def test_a_private_authority_is_named_once_for_all(
    make_world, make_redis, roots, monkeypatch, query
):
    if not query:
        monkeypatch.setenv("SSL_CERT_FILE", str(roots))
    with make_redis() as redis:
        site = make_world(broker_url=redis.url + query.format(roots), rate_limits="on").site
        with broker.connect(site) as app:
            broker.send(app, "tick", "id")
        answers, *warnings = findings(site)
        assert "Redis answers" in answers and len(warnings) == ("none" in query)
        eventually(lambda: counts_in_redis(site), about="counting in Redis")


def test_the_limiter_says_once_that_it_has_fallen_back_and_once_that_it_is_back(
    make_world, make_redis, roots, caplog
):
    redis = make_redis()
    url = f"{redis.url}?ssl_ca_certs={roots}"
    world = make_world(broker_url=url, rate_limits="on", metrics_token="t")

    def metrics():
        return world.app.test_client().get("/metrics", headers={"Authorization": "Bearer t"}).text

    with caplog.at_level(logging.INFO, limits.__name__):
        assert not any(counts_in_redis(world.site) for _ in range(3))
        assert "lamapost_rate_limits_fallen_back 1" in metrics()
        with redis:
            eventually(lambda: counts_in_redis(world.site), about="counting in Redis")
    assert "lamapost_rate_limits_fallen_back 0" in metrics()
    fell, back = (each.getMessage() for each in caplog.records if each.name == limits.__name__)
    assert "fall back" in fell and "Connection refused" in fell and "in Redis again" in back


def test_a_worker_and_beat_run_over_tls_and_say_why_when_they_cannot(make_host, make_redis, roots):
    with make_redis() as redis:
        host = make_host(broker_url=f"{redis.url}?ssl_ca_certs={roots}")
        host.serve()
        eventually(lambda: host.http.get("/readyz").is_success, about="the sweep")
        assert "the broker is away" not in host.log()
        host.start("worker", broker_url=redis.url)
        eventually(lambda: "certificate verify failed" in host.log(), about="the refusal")
