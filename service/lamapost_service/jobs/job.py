"""Work that must follow a change. It is written in the same transaction as the change."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Generic, TypeAlias, TypeVar

from lamapost_service.common.values import JobKind
from lamapost_service.jobs.payloads import MailPayload, NoPayload
from lamapost_service.store.database import new_id

Payload = TypeVar("Payload", bound=Mapping[str, object], covariant=True)


@dataclass(frozen=True)
class Job(Generic[Payload]):
    kind: JobKind
    due_at: float
    game_id: str | None = None
    turn: int | None = None
    player_id: str | None = None
    data: Payload = field(default_factory=dict)  # type: ignore[assignment]
    # A job with a chosen id replaces an earlier one with that id.
    id: str = field(default_factory=new_id)
    created_at: float = 0
    attempts: int = 0
    lease: str | None = None
    error: str | None = None
    notice_id: str | None = None


AnyJob: TypeAlias = Job[Mapping[str, object]]
PlainJob: TypeAlias = Job[NoPayload]
MailJob: TypeAlias = Job[MailPayload]

FIELDS = [each.name for each in fields(Job)]
