"""The daily deal's page: starting it, and how a day went."""

from contextlib import suppress
from datetime import date, timedelta

from flask import request
from werkzeug import Response

from lamapost_service.lobby import daily
from lamapost_service.results import daily_results
from lamapost_service.web.forms import Forms, see
from lamapost_service.web.play import chart
from lamapost_service.web.rendering import page
from lamapost_service.web.rounds import address_of
from lamapost_service.web.routes import GET_AND_POST, private
from lamapost_service.web.visits import Visit, this_visit

forms = Forms()


@private.route("/daily", methods=GET_AND_POST)
def daily_deal() -> Response:
    visit = this_visit()
    return forms.submit(visit) or _show(visit)


@forms
def play_daily(visit: Visit) -> Response:
    return see(address_of(daily.start(visit.site, visit.player, visit.now)))


def _show(visit: Visit) -> Response:
    day = today = daily_results.today(visit.now)
    with suppress(ValueError):
        day = min(today, date.fromisoformat(request.args.get("date", "")))
    result = daily_results.get(visit.site, visit.player, visit.now, day)
    return page(
        "daily/daily",
        daily=result,
        bars=chart.spread(result),
        is_today=day == today,
        day_before=day > date.min and day - timedelta(1),
    )
