"""Writing to the operators: the contact page, to which each Report button leads too."""

from flask import flash, request, url_for
from marshmallow import ValidationError
from werkzeug import Response
from werkzeug.exceptions import NotFound

from lamapost_service.accounts import tokens
from lamapost_service.i18n.languages import N_
from lamapost_service.inputs.reports import ReportTopic, StrangersWords, Words
from lamapost_service.moderation import operators, reports
from lamapost_service.web.forms import Forms, see, typed
from lamapost_service.web.rendering import page
from lamapost_service.web.routes import GET_AND_POST, public
from lamapost_service.web.visits import Visit, this_visit

forms = Forms()


@public.route("/contact", methods=GET_AND_POST)
def contact() -> Response:
    """It needs no sign-in, since those who cannot sign in need it most."""
    visit = this_visit()
    about = _topic(visit) if visit.signed_in else reports.Topic()
    return forms.submit(visit, about) or page(
        "contact", about=about, is_read=operators.exist(visit.site), longest=reports.LONGEST
    )


@forms
def write(visit: Visit, about: reports.Topic) -> Response:
    site, now = visit.site, visit.now
    if visit.signed_in:
        text = Words().load(typed("text"))["text"]
        with tokens.acting_as(site, visit.caller):
            reports.send(
                site, visit.player, "report" if any(about) else "contact", text, about, now
            )
    else:
        given = StrangersWords().load(typed("text", "email"))
        reports.send_as_stranger(site, "contact", given["email"], given["text"], visit.client, now)
    flash(N_("Thank you. Your message is in the operator's inbox."))
    if about.game_id:
        return see(url_for("private.table", game_id=about.game_id))
    return see(url_for("public.home"))


def _topic(visit: Visit) -> reports.Topic:
    schema = ReportTopic()
    try:
        named = schema.load({name: request.args.get(name) or None for name in schema.fields})
    except ValidationError:
        raise NotFound from None
    return reports.topic(visit.site, visit.player, **named)
