"""The one place where a change to a game becomes work for the channels."""

from collections.abc import Mapping

from lamapost_service.games.table import Table
from lamapost_service.jobs.job import AnyJob, Job
from lamapost_service.jobs.payloads import FeedSpan
from lamapost_service.notifications.mail import scheduling
from lamapost_service.notifications.push import scheduling as push
from lamapost_service.site import Site


def jobs_for(site: Site, table: Table, news: Mapping[str, FeedSpan], now: float) -> list[AnyJob]:
    """`news` is what the change has added to each player's feed."""
    hooked = [player_id for player_id, person in table.followers.items() if person.hooked]
    return [
        *scheduling.jobs_for(site, table, now),
        *push.jobs_for(site, table, now),
        *(Job("fan_out", now, player_id=each, data=news[each]) for each in hooked if each in news),
    ]
