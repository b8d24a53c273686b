"""The operators' inbox, and the log of what they have done."""

from flask import flash, request, url_for
from werkzeug import Response

from lamapost_service.i18n.languages import N_
from lamapost_service.moderation import inbox, operator_log
from lamapost_service.web.admin.access import admin_page, require_fresh
from lamapost_service.web.forms import Forms, see, switched_on
from lamapost_service.web.routes import GET_AND_POST, private
from lamapost_service.web.visits import Visit, this_visit

forms = Forms()


@private.get("/admin/inbox")
def admin_inbox() -> Response:
    closed = "closed" in request.args
    found = inbox.listing(this_visit().site, closed, request.args.get("after"))
    return admin_page("inbox", found=found, closed=closed)


@private.route("/admin/inbox/<report_id>", methods=GET_AND_POST)
def admin_report(report_id: str) -> Response:
    visit = this_visit()
    item = inbox.get(visit.site, report_id)
    return forms.submit(visit, report_id) or admin_page(
        "report", item=item, talk=inbox.talk_before(visit.site, item)
    )


@private.get("/admin/log")
def admin_log() -> Response:
    found = operator_log.listing(this_visit().site, after=request.args.get("after"))
    return admin_page("log", found=found)


@forms
def close_report(visit: Visit, report_id: str) -> Response:
    inbox.set_closed(visit.site, report_id, switched_on(), visit.now)
    flash(N_("Saved."))
    return see(url_for("private.admin_inbox"))


@forms
def remove_reported(visit: Visit, report_id: str) -> str:
    require_fresh(visit)
    inbox.remove_message(visit.site, report_id, request.form.get("event"), visit.now, visit.player)
    return N_("The message is removed.")
