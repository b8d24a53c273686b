"""What is done for each kind of job."""

from lamapost_service.common.values import JobKind
from lamapost_service.jobs.queue import Handler
from lamapost_service.leagues import stages
from lamapost_service.lobby import waiting
from lamapost_service.notifications import dispatch
from lamapost_service.notifications.webhooks import jobs as webhooks
from lamapost_service.results import reviews, totals

HANDLERS: dict[JobKind, Handler] = {
    "tick": waiting.tick,
    "league": stages.run_job,
    "rating": totals.run_job,
    "review": reviews.run_job,
    "mail": dispatch.run,
    "invitation_mail": dispatch.run,
    "push": dispatch.run,
    "fan_out": dispatch.run,
    "webhook": webhooks.deliver,
}
