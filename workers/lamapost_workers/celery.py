"""Where `celery -A lamapost_workers` finds its app."""

import logging
from contextlib import ExitStack

from celery import signals

from lamapost_workers.background import tasks
from lamapost_workers.mail import inbox
from lamapost_workers.process import logs, startup

with startup.exiting_with_cause():
    _, site = startup.load()
    startup.require_broker(site)

app = tasks.create_app(site)
_until_exit = ExitStack()


@signals.setup_logging.connect
def _keep_our_logging(loglevel: int, logfile: str | None, **_: object) -> None:
    """Celery's own handlers would not hide tokens."""
    logging.getLogger("celery").setLevel(loglevel)
    if logfile:
        logs.write_to_file(site.settings, logfile)


@signals.worker_init.connect
def _check_site(**_: object) -> None:
    with startup.exiting_with_cause():
        startup.require_maildir(startup.connect(site))


@signals.beat_init.connect
def _read_mailbox(**_: object) -> None:
    # Under `worker --beat` this is a forked process, which must not use its parent's connections.
    site.db.engine.dispose(close=False)
    with startup.exiting_with_cause():
        startup.connect(site)
    _until_exit.enter_context(inbox.polling(site))
