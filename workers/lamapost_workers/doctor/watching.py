"""The doctor's slow checks, as a worker runs them for the operator's pages and mail."""

import os
from collections.abc import Iterable

from lamapost_service.common.times import DAY, HOUR
from lamapost_service.health import alerts, storage
from lamapost_service.health.findings import Finding
from lamapost_service.health.probes import Probe
from lamapost_service.site import Site
from lamapost_workers.doctor import configuration, connections


def _broker(site: Site) -> Iterable[Finding]:
    if not site.settings.broker_url:
        return []
    # Imported late: a site with no Redis should not keep its client in memory.
    from lamapost_workers.doctor import processes

    return processes.broker(site)


PROBES = {
    "settings": Probe(lambda site: configuration.examine(os.environ, site.settings), HOUR),
    # It reads every page of the file.
    "database": Probe(lambda site: [storage.database(site)], DAY),
    "Redis": Probe(_broker, HOUR / 4),
    "base URL": Probe(connections.base_url, HOUR / 4),
    # Mail that fails shows sooner. These find a changed password on a quiet day.
    "SMTP": Probe(connections.smtp, HOUR),
    "IMAP": Probe(connections.imap, HOUR),
}


def watch(site: Site) -> None:
    alerts.watch(site, PROBES, site.now())
