"""The API and the pages, for any WSGI server: `gunicorn lamapost_workers.wsgi:app`."""

import logging

from lamapost_workers.background import broker
from lamapost_workers.process import startup

# A fault in the set-up is left to rise. gunicorn stops for that, but restarts a worker that exits.
app, site = startup.load()
startup.connect(site)

if site.settings.broker_url:
    broker.connect(site)
else:
    logging.getLogger(__name__).warning(
        "LAMAPOST_BROKER_URL is not set, so bots and mail wait for a `lamapost serve` to sweep"
    )
# A server may fork after loading this, and a connection cannot be shared.
site.db.engine.dispose()
