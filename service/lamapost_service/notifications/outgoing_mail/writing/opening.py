"""Beginning a mail about a game: who reads it, and what they see."""

from typing import NamedTuple

from lamapost_service.games import tables, views
from lamapost_service.games.model.seat import Seat
from lamapost_service.games.model.table import Table
from lamapost_service.jobs.job import MailJob
from lamapost_service.notifications.outgoing_mail import recipients
from lamapost_service.notifications.outgoing_mail.writing.letter import Letter
from lamapost_service.site import Site


class Opened(NamedTuple):
    """The letter's game is the table's first board."""

    letter: Letter
    table: Table
    seat: Seat


def about_game(site: Site, job: MailJob, now: float, table: Table | None = None) -> Opened | None:
    """With an empty letter, if the player still has a seat in the game and wants mail about it."""
    if not (to := recipients.player(site, str(job.player_id))):
        return None
    table = table or tables.look_at(site, str(job.game_id))
    seat = table.seat_of(str(job.player_id))
    if seat is None or seat.state == "left" or (choice := seat.mail or to.mail) == "none":
        return None
    view = views.render(table.first, seat)
    return Opened(Letter(site, job, to._replace(mail=choice), now, view), table, seat)
