"""What one running lamapost is made of. Every use case is handed it."""

import hmac
import time
from collections.abc import Callable
from dataclasses import dataclass

from flask import current_app

from lamapost_service.common.limits import Limits
from lamapost_service.common.values import JobKind
from lamapost_service.config.settings import Settings
from lamapost_service.store.database import Database
from lamapost_service.store.feed_watcher import FeedWatcher


@dataclass(eq=False)
class Site:
    settings: Settings
    db: Database
    feed_watcher: FeedWatcher
    limits: Limits
    # `dispatch.store_notices`. It is handed in, since games know of no channel.
    store_notices: Callable[..., None]
    # Tells a broker of a due job, by kind and id. Where none is set, the sweep finds the job.
    send_to_workers: Callable[[JobKind, str], None] = lambda kind, job_id: None
    # The same after so many seconds, for a job that should not wait for the next sweep.
    send_when_due: Callable[[JobKind, str, float], None] = lambda kind, job_id, seconds: None
    # Requests and jobs ask this for the time, and pass it on.
    now: Callable[[], float] = time.time
    # When this process last looked whether the system's clock had stepped back.
    clock_checked_at: float = 0

    def sign(self, *parts: str) -> bytes:
        """An HMAC under the secret key. The first part names the purpose."""
        key = self.settings.secret_key.encode(errors="surrogateescape")
        return hmac.digest(key, "\n".join(parts).encode(), "sha256")


def current_site() -> Site:
    site: Site = current_app.extensions["lamapost"]
    return site
