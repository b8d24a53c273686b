"""What a way of reaching people has to provide."""

from collections.abc import Callable
from typing import NamedTuple

from lamapost_service.games.model.seat import Person, Seat
from lamapost_service.games.model.table import Table
from lamapost_service.jobs.job import MailJob
from lamapost_service.jobs.notices import Outcome
from lamapost_service.site import Site


class Sent(NamedTuple):
    outcome: Outcome
    # Stores what else the channel keeps of it, in the transaction that stores the outcome.
    note: Callable[[], None] = lambda: None


class Channel(NamedTuple):
    name: str
    # Whether it has a way to tell this person a kind of notice. It must run no statement.
    reaches: Callable[[str, Person, Seat | None], bool]
    # Words and delivers a notice, or raises `Retry`. The table comes with a notice about one.
    send: Callable[[Site, MailJob, Table | None, float], Sent]
    # Called once a notice that was late or tried again has its outcome, whether or not it went.
    ended_late: Callable[[Site, MailJob, float], object] = lambda site, job, now: None
    # An inbox follows the player's choice between every turn, a digest and nothing.
    inbox: bool = False
