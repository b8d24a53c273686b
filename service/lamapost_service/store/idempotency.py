"""Doing a thing once, however often its request or its mail arrives."""

import hashlib

import sqlalchemy as sa

from lamapost_service.common.times import DAY
from lamapost_service.errors import InvalidField
from lamapost_service.i18n.languages import N_
from lamapost_service.store.database import Database, once_per_dialect
from lamapost_service.store.models import IdempotencyKeyRow
from lamapost_service.store.prepared import Prepared

REQUEST_KEYS_LAST = 7 * DAY


def claim(
    db: Database, key: tuple[str, ...], expires_at: float, request: str = "None", result: str = ""
) -> str | None:
    """Call this in the transaction that acts. Gives the earlier result, or None the first time.

    `request` is what was asked, spelt as every earlier version spelt it, so that a request which
    is sent again after an upgrade is still known.
    """
    digest, fingerprint = _digest(ascii(key)), _digest(request)
    row = {"key": digest, "fingerprint": fingerprint, "result": result, "expires_at": expires_at}
    with db.write() as connection:
        if _claim(db).run(connection, row):
            return None
        (earlier,) = db.all(sa.select(IdempotencyKeyRow).where(IdempotencyKeyRow.key == digest))
    if earlier.fingerprint != fingerprint:
        raise InvalidField(
            "Idempotency-Key", N_("This key was already used for a different request.")
        )
    return earlier.result


@once_per_dialect
def _claim(db: Database) -> Prepared:
    insert = db.upsert(IdempotencyKeyRow).on_conflict_do_nothing().returning(IdempotencyKeyRow.key)
    return Prepared(insert, ["key", "fingerprint", "result", "expires_at"])


def result_of(db: Database, key: tuple[str, ...]) -> str | None:
    return db.first(
        sa.select(IdempotencyKeyRow.result).where(IdempotencyKeyRow.key == _digest(ascii(key)))
    )


def set_result(db: Database, key: tuple[str, ...], result: str) -> None:
    """For work that is claimed first, because it is too slow to share the claim's transaction."""
    db.execute(
        sa.update(IdempotencyKeyRow).filter_by(key=_digest(ascii(key))).values(result=result)
    )


def release(db: Database, key: tuple[str, ...]) -> None:
    db.execute(sa.delete(IdempotencyKeyRow).where(IdempotencyKeyRow.key == _digest(ascii(key))))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("ascii", "backslashreplace")).hexdigest()
