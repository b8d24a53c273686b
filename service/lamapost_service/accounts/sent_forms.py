"""The forms that browsers have sent, each with its answer, for when it is sent again.

An answer may hold a sign-in or a new token. So it is encrypted with a key that cannot be made
without the form's content, which is not stored.
"""

import base64
import time
import zlib
from contextlib import suppress

from lamapost_service.errors import ServiceError
from lamapost_service.i18n.languages import N_
from lamapost_service.site import Site
from lamapost_service.store import idempotency
from lamapost_service.store.database import AWAY

ANSWER_LASTS = 15 * 60
_WAIT_SECONDS = 20
_LOOK_SECONDS = 0.1


class SentForm:
    def __init__(self, site: Site, content: str, now: float) -> None:
        # Not loaded at the start, so that workers and commands do without its memory.
        from cryptography.fernet import Fernet

        self._db, self._now = site.db, now
        self._key = "form", site.sign("form receipt", content).hex()
        self._cipher = Fernet(base64.urlsafe_b64encode(site.sign("form answer", content)))

    def claim(self) -> bool:
        """Whether this sending is the one that may act. It must then `finish`."""
        return (
            idempotency.claim(self._db, self._key, self._now + idempotency.REQUEST_KEYS_LAST)
            is None
        )

    def finish(self, answer: str | None) -> None:
        """With no answer the form is forgotten, and will be judged anew."""
        # What was done stays done, so the browser needs its answer more than word of the database.
        with suppress(*AWAY):
            if answer is None:
                idempotency.release(self._db, self._key)
            else:
                kept = self._cipher.encrypt_at_time(zlib.compress(answer.encode()), int(self._now))
                idempotency.set_result(self._db, self._key, kept.decode())

    def earlier_answer(self) -> str | None:
        """Waits while an earlier sending is at work, which may be in another process."""
        from cryptography.fernet import InvalidToken

        give_up = time.monotonic() + _WAIT_SECONDS
        while (kept := idempotency.result_of(self._db, self._key)) == "":
            if time.monotonic() > give_up:
                raise sent_before()
            time.sleep(_LOOK_SECONDS)
        if kept is None:
            return None
        try:
            packed = self._cipher.decrypt_at_time(kept, ANSWER_LASTS, int(self._now))
        except InvalidToken:
            raise sent_before() from None
        return zlib.decompress(packed).decode()


def sent_before() -> ServiceError:
    return ServiceError(
        "stale_turn", N_("That form had already been sent, so nothing new was done.")
    )
