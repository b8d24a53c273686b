"""Prometheus metrics: this process's requests, and the whole site's figures."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Histogram, Metric, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.registry import Collector

from lamapost_service.maintenance import statistics
from lamapost_service.site import Site
from lamapost_service.wsgi.error_handling import as_refusal

FORMAT = CONTENT_TYPE_PLAIN_0_0_4
_BUCKETS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_GAUGES = {
    "sweep_age_seconds": "Since the sweep last ran.",
    "mail_trouble_seconds": "Since the SMTP server began to fail or we were blocked, or 0.",
    "unreached_players": "Players whose latest mail did not arrive.",
    "mailbox_age_seconds": "Since the IMAP mailbox was last read to its end.",
    "unfetched_messages": "Messages that the IMAP server would not hand over.",
}
_OF_JOBS = {
    "due": (GaugeMetricFamily, "jobs_due", "Jobs that are due and not done."),
    "oldest_due_seconds": (GaugeMetricFamily, "oldest_due_job_seconds", "The longest wait."),
    "set_aside": (GaugeMetricFamily, "jobs_set_aside", "Jobs that failed too often."),
    "failures": (CounterMetricFamily, "job_failures", "Tries that failed."),
}


class Metrics(Collector):
    def __init__(self, site: Site) -> None:
        self._site, self._registry = site, CollectorRegistry()
        self._latency = Histogram(
            "lamapost_request_seconds",
            "How long this process took to answer.",
            ["method", "route", "status"],
            buckets=_BUCKETS,
            registry=self._registry,
        )
        ProcessCollector(registry=self._registry)
        self._registry.register(self)

    def observe(self, method: str, route: str, status: str, seconds: float) -> None:
        self._latency.labels(method, route, status).observe(seconds)

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        yield GaugeMetricFamily(
            "lamapost_rate_limits_fallen_back",
            "1 while this process counts alone because Redis failed.",
            self._site.limits.fallen_back,
        )
        try:
            site = statistics.read(self._site, self._site.now())
        except Exception as fault:
            if as_refusal(fault).code != "unavailable":
                raise
            site = None
        yield GaugeMetricFamily("lamapost_database_up", "1 if it answers.", site is not None)
        if site is None:
            return
        yield CounterMetricFamily("lamapost_moves", "Actions by people and bots.", site.moves)
        yield CounterMetricFamily(
            "lamapost_mail_failures", "Tries to send that failed.", site.jobs["mail"].failures
        )
        yield CounterMetricFamily("lamapost_bounces", "Mails that came back.", site.bounces)
        yield GaugeMetricFamily(
            "lamapost_bounced_addresses", "Addresses that get no mail.", site.bounced_addresses
        )
        for name, meaning in _GAUGES.items():
            if (value := getattr(site, name)) is not None:
                yield GaugeMetricFamily(f"lamapost_{name}", meaning, value)
        for field, (family, name, meaning) in _OF_JOBS.items():
            metric = family(f"lamapost_{name}", meaning, labels=["kind"])
            for kind, of_kind in site.jobs.items():
                metric.add_metric([kind], getattr(of_kind, field))
            yield metric
