"""Why a use case said no. The API, pages and mail each show it in their own way."""

from typing import Any

STATUS = {
    "malformed_request": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "stale_turn": 409,
    "not_your_turn": 409,
    "game_not_active": 409,
    "game_not_finished": 409,
    "no_free_seat": 409,
    "name_taken": 409,
    "email_taken": 409,
    "unreachable": 409,
    "too_large": 413,
    "invalid_request": 422,
    "illegal_action": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "unavailable": 503,
}


class ServiceError(Exception):
    """`message` is a catalogue entry, and `facts` fill its %(placeholders)s."""

    def __init__(self, code: str, message: str, **facts: Any) -> None:
        super().__init__(message % facts if facts else message)
        self.code = code
        self.message = message
        self.facts = facts


class InvalidField(ServiceError):
    """A refusal that is about one field of the input."""

    def __init__(self, field: str, message: str, **facts: Any) -> None:
        super().__init__("invalid_request", message, **facts)
        self.field = field
        # Where the field is a list: the entry that is at fault, if one is.
        self.index: int | None = None
