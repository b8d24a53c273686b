"""The operator's first page: how the site is doing, and its backup."""

from flask import send_file
from werkzeug import Response

from lamapost_service.health import overview, probes
from lamapost_service.i18n.languages import N_
from lamapost_service.jobs import set_aside
from lamapost_service.moderation import roster
from lamapost_service.web.admin.access import admin_page, require_fresh
from lamapost_service.web.forms import Forms
from lamapost_service.web.routes import GET_AND_POST, private
from lamapost_service.web.visits import Visit, this_visit

forms = Forms()


@private.route("/admin/", methods=GET_AND_POST)
@private.route("/admin", methods=GET_AND_POST)
def admin_health() -> Response:
    visit = this_visit()
    site, now = visit.site, visit.now
    return forms.submit(visit) or admin_page(
        "health", health=overview.read(site, now), waiting=roster.needing_help(site, now)
    )


@forms
def check_again(visit: Visit) -> str:
    probes.ask_again(visit.site, visit.now)
    return N_("The site checks everything again. Look here in a minute or two.")


@forms
def retry_jobs(visit: Visit) -> str:
    set_aside.retry(visit.site, None, visit.now)
    return N_("The site tries that work again.")


@forms
def download_backup(visit: Visit) -> Response:
    require_fresh(visit)
    file = overview.take_backup(visit.site, visit.player, visit.now)
    name = f"lamapost-{file.name}"
    return send_file(file.absolute(), "application/octet-stream", True, name, conditional=False)
